"""The C prototypes, their definitions, and the lists of the C and C++ headers."""

from collections.abc import Iterator

from table import ARRAYS, PRECISIONS, Argument, Family, Routine, Table

SCALARS = dict(zip(PRECISIONS, ("float", "double", "tandem_complex_float", "tandem_complex_double")))
REALS = dict(zip(PRECISIONS, ("float", "double") * 2))


def c_type(argument: Argument, precision: str) -> str:
    scalar, real = SCALARS[precision], REALS[precision]
    element = {
        "option": "char",
        "scalar": scalar,
        "matrix": scalar,
        "vector": scalar,
        "real": real,
        "reals": real,
        "result": real,
        "callback": f"tandem_{precision}select",
    }.get(argument.type, "int32_t" if argument.type in ARRAYS else "int64_t")
    return "const " * argument.const + element + "*" * (argument.type in ARRAYS)


def names(routine: Routine, precision: str, form: str) -> list[str]:
    return [argument.gpu_name if form else argument.name for argument in routine.arguments(precision)]


def prototype(routine: Routine, precision: str, form: str) -> str:
    named = zip(routine.arguments(precision), names(routine, precision, form))
    listed = [f"{c_type(argument, precision)} {name}" for argument, name in named]
    listed = [*listed, "struct CUstream_st* stream"] if form else ["int layout", *listed]
    return f"int tandem_{routine.spelled(precision)}{form}({', '.join(listed)})"


def guarded(name: str, body: str) -> str:
    return f"#ifndef {name}\n#define {name}\n\n{body}\n#endif\n"


def header(family: Family) -> str:
    text = "#include <tandem/c/types.h>\n\nTANDEM_BEGIN_DECLARATIONS\n\n"
    for routine in family.routines:
        result = f"\n * A result i > 0: {routine.info}" if routine.info else ""
        text += f"/* {routine.summary}{result} */\n".replace("`", "")
        text += "".join(f"{prototype(routine, p, form)};\n" for form in routine.forms() for p in routine.precisions)
        text += "\n"
    title = f"/* {family.title}. docs/reference/{family.name}.md describes every argument. */\n"
    return title + guarded(f"TANDEM_C_{family.name.upper()}_H", text + "TANDEM_END_DECLARATIONS\n")


def definition(routine: Routine, precision: str, form: str) -> str:
    arguments = ", ".join(names(routine, precision, form))
    if routine.kind == "kernel":
        call = f"guarded([&] {{ c::{routine.name}({arguments}, stream); }})"
    else:
        caller = "with_device_matrices(stream)" if form else "with_host_matrices(layout)"
        call = f"serve<{routine.description}, {SCALARS[precision]}>({caller}, {arguments})"
    return f"{prototype(routine, precision, form)} {{ return {call}; }}\n"


def definitions(table: Table) -> str:
    served = table.routines("lapack", "extension", "blas")
    includes = ["dispatch/entries.hpp", "dispatch/serve.hpp", "interfaces/c/kernels.hpp"]
    includes += [f"routines/{family.name}.hpp" for family in table.families_of("lapack", "blas")]
    text = "#include <tandem/tandem.h>\n\n" + "".join(f'#include "{name}"\n' for name in includes)
    text += "\nusing namespace tandem;\nusing namespace tandem::dispatch;\nusing namespace tandem::routines;\n\n"
    text += "const RoutineTable dispatch::routine_table{{\n"
    for routine in served:
        text += "{" + ", ".join(f"serve_by_address<{routine.description}, {SCALARS[p]}>" for p in PRECISIONS) + "},\n"
    text += "}};\n"
    for routine in table.routines("lapack", "extension", "kernel"):
        text += "\n" + "".join(definition(routine, p, form) for form in routine.forms() for p in routine.precisions)
    return text


def cpp_list(table: Table) -> str:
    """A name that no wrapper has cannot be used, so a missing wrapper fails to compile."""
    text = "#pragma once\n\n"
    text += "".join(f"#include <tandem/cpp/{family.name}.hpp>\n" for family in table.families_of("lapack", "kernel"))
    wrapped = [name for r in table.routines("lapack", "extension", "kernel") for name in sorted(r.stems())]
    text += "\nnamespace tandem {\ninline namespace v1 {\nnamespace detail::every_routine {\n\n"
    return text + "".join(f"using v1::{name};\n" for name in wrapped) + "\n}\n}\n}\n"


def files(table: Table) -> Iterator[tuple[str, str]]:
    families = table.families_of("lapack", "kernel")
    for family in families:
        yield f"include/tandem/c/{family.name}.h", header(family)
    includes = "".join(f"#include <tandem/c/{family.name}.h>\n" for family in families)
    yield "include/tandem/c/families.h", guarded("TANDEM_C_FAMILIES_H", includes)
    yield "include/tandem/cpp/families.hpp", cpp_list(table)
    yield "src/interfaces/c/generated/functions.cpp", definitions(table)
