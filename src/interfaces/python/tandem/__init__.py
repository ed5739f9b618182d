"""Runs the large calls of numpy.linalg and scipy.linalg on a GPU.

    import tandem
    tandem.enable()
    x = numpy.linalg.solve(a, b)
    print(tandem.report())

Importing this package changes nothing. Without a GPU, every call runs on NumPy's and SciPy's own LAPACK.
"""

from __future__ import annotations

import warnings
from dataclasses import dataclass

from . import _library, _qr

__all__ = ["Calls", "Info", "Report", "disable", "enable", "info", "report"]

_disabled = False


@dataclass(frozen=True, repr=False)
class Info:
    """What Tandem has found. `gpu` is "none: " and the reason if there is no usable one."""

    version: str
    gpu: str
    host_lapack: str
    settings: dict[str, str]

    def __repr__(self) -> str:
        lines = [f"Tandem {self.version}", f"GPU:         {self.gpu}", f"Host LAPACK: {self.host_lapack}", "Settings:"]
        return "\n".join(lines + [f"  {name:22} {value or 'unset'}" for name, value in self.settings.items()])


@dataclass(frozen=True)
class Calls:
    """The calls of one LAPACK routine that took one path. `reason` is empty unless the path is "host"."""

    routine: str
    path: str
    reason: str
    count: int
    seconds: float


@dataclass(frozen=True, repr=False)
class Report:
    """The calls so far, slowest first, and a sentence for each thing that Tandem could not reach."""

    calls: tuple[Calls, ...]
    unreached: tuple[str, ...]

    def __repr__(self) -> str:
        lines = [f"{'routine':10} {'path':12} {'reason':14} {'calls':>8} {'ms':>12}"]
        lines += [f"{c.routine:10} {c.path:12} {c.reason:14} {c.count:8} {1e3 * c.seconds:12.3f}" for c in self.calls]
        return "\n".join([*lines, *self.unreached])


def enable() -> None:
    """Puts Tandem in front of this process's LAPACK, whether or not NumPy and SciPy have been imported.

    It reads the TANDEM_* variables anew, and warns of anything that it cannot reach. CUDA starts only at the first
    call that is worth it.
    """
    global _disabled
    if _disabled:
        _library.change_setting("TANDEM_OFFLOAD", None)
        _disabled = False
    _library.query("TANDEM_OFFLOAD")  # a query reads the environment
    _library.load_drop_in()
    _qr.take_over(_library.library(), _library.replace_loops())
    for sentence in _library.unreached():
        warnings.warn(sentence, RuntimeWarning, stacklevel=2)


def disable() -> None:
    """Leaves every later call to the program's own LAPACK, and gives back the GPU memory that Tandem keeps.

    It does so under `tandem run` too.
    """
    global _disabled
    _library.change_setting("TANDEM_OFFLOAD", "never")
    _disabled = True
    _library.release_memory()


def info() -> Info:
    """Describes the GPU, the host's LAPACK and the settings. It starts CUDA."""
    import numpy.linalg  # noqa: F401 (its LAPACK may be the only one)

    query = _library.query
    settings = {name: query(name) for name in query("settings").split()}
    return Info(query("version"), query("device"), query("host_lapack"), settings)


def report() -> Report:
    """Sums this process's calls since Tandem was first enabled. Tiny calls pass Tandem by, and are not counted."""
    calls = [
        Calls(routine, path, reason, int(count), 1e-9 * int(nanoseconds))
        for routine, path, reason, count, nanoseconds in _library.tally()
    ]
    return Report(tuple(sorted(calls, key=lambda c: -c.seconds)), tuple(_library.unreached()))
