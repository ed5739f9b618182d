"""Reads signatures.toml."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

PRECISIONS = "sdcz"
WORKSPACE = ("work", "rwork", "iwork", "bwork", "lwork", "lrwork", "liwork")
ARRAYS = ("matrix", "vector", "reals", "integers", "pivots", "logicals", "count", "result")


def is_complex(precision: str) -> bool:
    return precision in "cz"


@dataclass(frozen=True)
class Argument:
    name: str
    type: str
    const: bool = False
    letter: str = ""
    text: str = ""

    @property
    def gpu_name(self) -> str:
        """A device matrix is da, and its leading dimension ldda."""
        return {"matrix": f"d{self.name}", "ld": f"ld{self.name[1:]}"}.get(self.type, self.name)


@dataclass(frozen=True)
class Routine:
    name: str
    real: str
    complex: str
    kind: str = "helper"
    precisions: str = PRECISIONS
    fortran_arguments: tuple[Argument, ...] = ()
    summary: str = ""
    info: str = ""
    magma: tuple[str, ...] = ()
    superb: str = ""
    sizes_all: bool = False
    real_only: tuple[str, ...] = ()

    def arguments(self, precision: str) -> list[Argument]:
        """Those of the C API, which has no workspace."""
        listed = [argument for argument in self.with_workspace(precision) if argument.type not in WORKSPACE]
        return [*listed, Argument("superb", "reals", text=self.superb)] if self.superb else listed

    @property
    def is_lapack(self) -> bool:
        return self.kind in ("lapack", "extension")

    @property
    def description(self) -> str:
        """The name of its type in src/routines."""
        return self.name.capitalize()

    def with_workspace(self, precision: str) -> list[Argument]:
        absent = (*self.real_only, "wi") if is_complex(precision) else ("rwork", "lrwork")
        listed = [argument for argument in self.fortran_arguments if argument.name not in absent]
        return [replace(a, name="w") if a.name == "wr" and is_complex(precision) else a for a in listed]

    def spelled(self, precision: str) -> str:
        return precision + (self.complex if is_complex(precision) else self.real)

    def stems(self) -> list[str]:
        """The names that it is exported under, without the precision's letter."""
        return list(dict.fromkeys(self.spelled(precision)[1:] for precision in self.precisions))

    def forms(self) -> list[str]:
        """The suffixes of its functions in the C API."""
        return ["", "_gpu"] if self.is_lapack else ["_gpu"] if self.kind == "kernel" else []


@dataclass(frozen=True)
class Family:
    name: str
    title: str
    routines: tuple[Routine, ...]

    @property
    def kind(self) -> str:
        return self.routines[0].kind


@dataclass(frozen=True)
class Table:
    families: tuple[Family, ...]
    helpers: tuple[Routine, ...]

    def routines(self, *kinds: str) -> list[Routine]:
        return [routine for family in self.families for routine in family.routines if routine.kind in kinds]

    def families_of(self, *kinds: str) -> list[Family]:
        return [family for family in self.families if family.kind in kinds]


def read_argument(item: str, routine: str, entry: dict[str, Any], known: dict[str, dict[str, str]]) -> Argument:
    *words, name = item.split()
    usual = known.get(name, {})
    types = [word for word in words if word != "const"] or [usual.get("type", "")]
    text = entry.get(name, usual.get("text", ""))
    if types[0] == "ld":
        text = f"The leading dimension of `{name[2:]}`."
    if not types[0]:
        raise SystemExit(f"signatures.toml: {routine}'s argument {name} has no type")
    if not text and types[0] not in WORKSPACE and entry.get("kind") != "blas":
        raise SystemExit(f"signatures.toml: {routine}'s argument {name} is not described")
    return Argument(name, types[0], "const" in words, usual.get("letter", ""), text)


def read_routine(name: str, entry: dict[str, Any], known: dict[str, dict[str, str]]) -> Routine:
    return Routine(
        name,
        entry.get("real", name),
        entry.get("complex", name),
        entry.get("kind", "lapack"),
        entry.get("precisions", PRECISIONS),
        tuple(read_argument(item, name, entry, known) for item in entry["arguments"].split(",")),
        entry["summary"],
        entry.get("info", ""),
        tuple(entry.get("magma", ())),
        entry.get("superb", ""),
        entry.get("sizes_all", False),
        tuple(entry.get("real_only", ())),
    )


def read_table(path: Path) -> Table:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    known = data["arguments"]
    families = tuple(
        Family(family, title, tuple(read_routine(name, entry, known) for name, entry in data[family].items()))
        for family, title in data["families"].items()
    )
    helpers = [names.split("/") for names in data["helpers"]]
    return Table(families, tuple(Routine(names[-1], names[0], names[-1]) for names in helpers))
