"""Those of MAGMA's names that have LAPACK's argument list."""

from collections.abc import Iterator

from c_api import REALS, guarded
from table import ARRAYS, PRECISIONS, Argument, Routine, Table

SCALARS = dict(zip(PRECISIONS, ("float", "double", "magmaFloatComplex", "magmaDoubleComplex")))
OPTIONS = {"jobz": "vec"}


def magma_type(argument: Argument, precision: str) -> str:
    if argument.type == "option":
        return f"magma_{OPTIONS.get(argument.name, argument.name)}_t"
    element = dict.fromkeys(("scalar", "matrix", "vector"), SCALARS[precision])
    element |= dict.fromkeys(("real", "reals"), REALS[precision])
    return "const " * argument.const + element.get(argument.type, "magma_int_t") + "*" * (argument.type in ARRAYS)


def function(routine: Routine, precision: str, suffix: str) -> tuple[str, str]:
    """The prototype and the body. Any suffix means device matrices."""
    arguments = routine.arguments(precision)
    names = [argument.gpu_name if suffix else argument.name for argument in arguments]
    listed = ", ".join(f"{magma_type(argument, precision)} {name}" for argument, name in zip(arguments, names))
    name = routine.spelled(precision)
    call = f"{'ON_DEVICE' if suffix else 'ON_HOST'}({name}, {', '.join(names)})"
    return f"magma_int_t magma_{name}{suffix}({listed}, magma_int_t* info)", f"{{ return report(__func__, {call}, info); }}"


def files(table: Table) -> Iterator[tuple[str, str]]:
    functions = [function(r, p, suffix) for r in table.routines("lapack") for suffix in r.magma for p in PRECISIONS]
    declarations = (
        '#include "magma_types.h"\n\n#ifdef __cplusplus\nextern "C" {\n#endif\n#pragma GCC visibility push(default)\n\n'
        + "".join(f"{prototype};\n" for prototype, _ in functions)
        + "\n#pragma GCC visibility pop\n#ifdef __cplusplus\n}\n#endif\n"
    )
    title = "/* Part of magma_v2.h: the routines that have LAPACK's argument list. */\n"
    yield "include/tandem/magma/magma_plain.h", title + guarded("TANDEM_MAGMA_PLAIN_H", declarations)
    head = '#include "../workspace.hpp"\n\nusing namespace tandem::magma;\n\n'
    yield "src/interfaces/magma/generated/plain.cpp", head + "".join(f"{p} {body}\n" for p, body in functions)
