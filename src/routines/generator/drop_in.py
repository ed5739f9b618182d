"""The names of LAPACK, LAPACKE, BLAS and CBLAS."""

from collections.abc import Iterator

from c_api import REALS, SCALARS
from table import Argument, Routine, Table, is_complex


def lists(types: list[str], names: list[str]) -> str:
    return f"({', '.join(f'{t} {name}' for t, name in zip(types, names))}), ({', '.join(names)})"


def fortran_names(routine: Routine, precision: str) -> str:
    names = [argument.name for argument in routine.with_workspace(precision)] + ["info"] * routine.is_lapack
    head = f"{routine.spelled(precision)}, {routine.name}, {SCALARS[precision]}"
    return f"TANDEM_FORTRAN_NAMES({head}, {lists(['void*'] * len(names), names)})\n"


def lapacke_type(argument: Argument, precision: str) -> str:
    by_value = {"option": "char", "real": REALS[precision], "scalar": SCALARS[precision]}
    by_value |= dict.fromkeys(("size", "ld", "integer", "last", "lwork", "lrwork", "liwork"), "Index")
    return by_value.get(argument.type, "void*")


def lapacke_names(routine: Routine, precision: str) -> Iterator[str]:
    for suffix, arguments in (("", routine.arguments(precision)), ("_work", routine.with_workspace(precision))):
        head = f"LAPACKE_{routine.spelled(precision)}{suffix}, {routine.name}, {SCALARS[precision]}"
        listed = lists([lapacke_type(a, precision) for a in arguments], [a.name for a in arguments])
        yield f"TANDEM_LAPACKE_NAMES({head}, {'true' if suffix else 'false'}, {listed})\n"


def cblas_type(argument: Argument, precision: str) -> str:
    if argument.type == "option":
        return "Cblas" + ("Trans" if argument.name.startswith("trans") else argument.name.capitalize())
    return "void*" if argument.type == "scalar" and is_complex(precision) else lapacke_type(argument, precision)


def cblas_names(routine: Routine, precision: str) -> str:
    arguments = routine.arguments(precision)
    listed = lists([cblas_type(a, precision) for a in arguments], [a.name for a in arguments])
    return f"TANDEM_CBLAS_NAMES(cblas_{routine.spelled(precision)}, {routine.name}, {SCALARS[precision]}, {listed})\n"


def source(header: str, lines: list[str]) -> str:
    head = f'#include "interfaces/{header}"\n\nusing namespace tandem;\nusing namespace tandem::drop_in;\n\n'
    return head + "// clang-format off\n" + "".join(lines) + "// clang-format on\n"


def files(table: Table) -> Iterator[tuple[str, str]]:
    for library, kinds in (("lapack", ("lapack", "extension")), ("blas", ("blas",))):
        lines = [fortran_names(routine, p) for routine in table.routines(*kinds) for p in routine.precisions]
        yield f"src/interfaces/{library}/generated/fortran_names.cpp", source("drop_in/invocation.hpp", lines)
    lines = [line for r in table.routines("lapack") for p in r.precisions for line in lapacke_names(r, p)]
    yield "src/interfaces/lapack/generated/lapacke_names.cpp", source("lapack/lapacke.hpp", lines)
    lines = [cblas_names(routine, p) for routine in table.routines("blas") for p in routine.precisions]
    yield "src/interfaces/blas/generated/cblas_names.cpp", source("blas/cblas.hpp", lines)
