"""The Fortran module's generic names, and its interfaces to the C functions."""

import textwrap
from collections.abc import Iterator

from table import Argument, Routine, Table

DECLARATIONS = {
    "option": "character(kind=c_char), value",
    "scalar": "SCALAR, value",
    "real": "real(REAL_KIND), value",
    "matrix": "type(c_ptr), value",
    "vector": "SCALAR",
    "reals": "real(REAL_KIND)",
    "result": "real(REAL_KIND)",
    "integers": "integer(c_int32_t)",
    "pivots": "integer(c_int32_t)",
    "logicals": "integer(c_int32_t)",
    "count": "integer(c_int32_t)",
    "callback": "type(c_funptr), value",
}


def declaration(routine: Routine, argument: Argument) -> tuple[str, str]:
    """The type with its attributes, and the entity. A kernel's arrays are all on the device."""
    declared = DECLARATIONS.get(argument.type, "integer(long), value")
    if declared.endswith("value"):
        return declared, argument.name
    if routine.kind == "kernel":
        return DECLARATIONS["matrix"], argument.name
    extent = "" if argument.type in ("count", "result") else "(*)"
    return f"{declared}, intent({'in' if argument.const else 'inout'})", argument.name + extent


def statement(text: str, indent: int) -> str:
    lines = textwrap.wrap(text, 100, initial_indent=" " * indent, subsequent_indent=" " * (indent + 4))
    return " &\n".join(lines) + "\n"


def interface(routine: Routine, precision: str, form: str) -> str:
    declared = [declaration(routine, argument) for argument in routine.arguments(precision)]
    declared = [*declared, ("type(c_ptr), value", "stream")] if form else [("integer(c_int), value", "layout"), *declared]
    dummies = ", ".join(entity.removesuffix("(*)") for _, entity in declared)
    text = statement(f"integer(c_int) function c_{routine.name}{form}({dummies})", 8).rstrip("\n")
    text += f' &\n            C_NAME("{routine.real}{form}", "{routine.complex}{form}")\n            import\n'
    for kind in dict.fromkeys(kind for kind, _ in declared):
        text += statement(f"{kind} :: {', '.join(entity for other, entity in declared if other == kind)}", 12)
    return text + "        end function\n"


def interface_for_all_kinds(routine: Routine, form: str) -> str:
    real, complex_ = interface(routine, "d", form), interface(routine, "z", form)
    return real if real == complex_ else f"#ifdef IS_COMPLEX\n{complex_}#else\n{real}#endif\n"


def generic(routine: Routine, name: str, form: str) -> str:
    """A routine with right-hand sides also takes one as a host vector."""
    specifics = [routine.name + form]
    if not form and any(argument.name == "nrhs" for argument in routine.fortran_arguments):
        specifics.append(f"{routine.name}_vector")
    line = f"    public :: tandem_{name}{form}\n"
    line += f"    interface tandem_{name}{form}; procedure {', '.join(specifics)}; end interface\n"
    # For a complex matrix, BLAS's symv would be another product.
    is_real_only = routine.kind == "kernel" and name != routine.complex
    return f"#ifndef IS_COMPLEX\n{line}#endif\n" if is_real_only else line


def files(table: Table) -> Iterator[tuple[str, str]]:
    forms = [(routine, form) for routine in table.routines("lapack", "extension", "kernel") for form in routine.forms()]
    generics = "".join(generic(r, name, form) for r, form in forms for name in r.stems())
    interfaces = "".join(interface_for_all_kinds(routine, form) for routine, form in forms)
    procedures = "".join(f'#include "{family.name}.inc"\n' for family in table.families_of("lapack", "kernel"))
    text = f"{generics}\n    interface\n{interfaces}    end interface\n\ncontains\n\n{procedures}"
    yield "include/tandem/fortran/families.inc", text
