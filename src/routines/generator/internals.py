"""The symbols of the host's libraries, and the lists from which the device's table is made."""

from collections.abc import Iterator

from table import ARRAYS, Routine, Table

ROLES = {
    "ld": "leading_dimension",
    "last": "last_index",
    "real": "scalar",
    "callback": "array",
    "rwork": "real_work",
    "iwork": "integer_work",
    "bwork": "logical_work",
    "lwork": "work_length",
    "lrwork": "real_work_length",
    "liwork": "integer_work_length",
} | {array: "array" for array in ARRAYS if array != "count"}


def roles(routine: Routine, precision: str) -> str:
    listed = [ROLES.get(argument.type, argument.type) for argument in routine.with_workspace(precision)]
    return ", ".join(listed + ["info"] * routine.is_lapack)


def symbols(table: Table) -> str:
    routines = [*table.routines("lapack", "extension", "blas"), *table.helpers]
    lists, entries = "", ""
    for index, routine in enumerate(routines):
        real = complex_ = "{}"
        if routine.kind != "helper":
            real = complex_ = f"roles::of_{routine.name}"
            lists += f"inline constexpr std::array of_{routine.name}{{{roles(routine, 'd')}}};\n"
        if roles(routine, "z") != roles(routine, "d"):
            complex_ = f"roles::of_complex_{routine.name}"
            lists += f"inline constexpr std::array of_complex_{routine.name}{{{roles(routine, 'z')}}};\n"
        letters = "".join(argument.letter for argument in routine.fortran_arguments if argument.type == "option")
        sizes = [i for i, argument in enumerate(routine.fortran_arguments) if argument.type == "size"]
        if sizes and sizes[-1] - sizes[0] >= len(sizes):
            raise SystemExit(f"signatures.toml: {routine.name}'s sizes do not follow each other")
        flags = f"{bool(routine.superb)}, {routine.sizes_all}".lower()
        entries += (
            f"inline constexpr Symbol {routine.name}{{{index}, Symbol::Kind::{routine.kind}, "
            f'{{"{routine.real}", {real}}}, {{"{routine.complex}", {complex_}}}, "{letters}", '
            f"{min(sizes, default=0)}, {len(sizes)}, {flags}}};\n"
        )
    everything = ", ".join(f"&{routine.name}" for routine in routines)
    return (
        '#pragma once\n\n#include <array>\n\n#include "core/symbol.hpp"\n\nnamespace tandem::symbols {\n'
        f"namespace roles {{\n\nusing enum Role;\n\n{lists}\n}}\n\n{entries}\n"
        f"inline constexpr std::array all{{{everything}}};\n\n}}\n"
    )


def families(table: Table) -> str:
    served = table.families_of("lapack", "blas")
    text = '#pragma once\n\n#include "routines/device_table.hpp"\n\n'
    for family in served:
        text += f"#define TANDEM_{family.name.upper()}_ROUTINES {', '.join(r.description for r in family.routines)}\n"
    text += "\nnamespace tandem::routines {\n\n"
    text += "".join(f"void add_{family.name}(DeviceTable& table);\n" for family in served)
    calls = "".join(f"add_{family.name}(table);\n" for family in served)
    return text + f"\ninline DeviceTable device_table() {{\nDeviceTable table{{}};\n{calls}return table;\n}}\n\n}}\n"


def files(table: Table) -> Iterator[tuple[str, str]]:
    yield "src/core/generated/symbols.hpp", symbols(table)
    yield "src/routines/generated/families.hpp", families(table)
