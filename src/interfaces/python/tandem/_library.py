"""The way to libtandem. The start-up hook loads this file alone, so it imports nothing from the package."""

from __future__ import annotations

import ctypes
import functools
import os
import re
import sys
from ctypes import POINTER, c_bool, c_char_p, c_int, c_void_p, py_object
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy

# The functions of numpy.linalg that have loops in Tandem. Their gufuncs have their names, or add a suffix.
FUNCTIONS = ("solve", "inv", "det", "slogdet", "cholesky", "qr", "eig", "eigvals", "eigh", "eigvalsh", "svd", "lstsq")

# The place of PyUFunc_ReplaceLoopBySignature in NumPy's table of C functions, which is fixed within a major version.
REPLACE_LOOP = 30
OLDEST_NUMPY = (1, 24)
NEWEST_MAJOR = 2


def locate(name: str) -> str:
    """The loaded library of that name, as under `tandem run`, or else the one that belongs to this package."""
    try:
        ctypes.CDLL(name, os.RTLD_NOLOAD)
    except OSError:
        package = os.path.dirname(os.path.realpath(__file__))
        in_wheel = os.path.join(package, "lib", name)
        return in_wheel if os.path.exists(in_wheel) else os.path.normpath(os.path.join(package, "..", "..", name))
    return name


@functools.cache
def library() -> ctypes.PyDLL:
    """Its functions keep the GIL, so no other thread of Python's is changing the environment or a gufunc."""
    loaded = ctypes.PyDLL(locate("libtandem.so.0"))
    for name in ("query", "last_error", "python_load_drop_in", "python_notes", "python_tally"):
        getattr(loaded, f"tandem_{name}").restype = c_char_p
    replace = loaded.tandem_python_replace_loop
    replace.argtypes = [c_char_p, c_char_p, c_char_p, c_int, c_int, c_void_p, py_object, POINTER(c_int)]
    replace.restype = c_bool
    return loaded


def failure() -> RuntimeError:
    return RuntimeError(f"tandem: {os.fsdecode(library().tandem_last_error())}")


def text(answer: bytes | None) -> str:
    if answer is None:
        raise failure()
    return os.fsdecode(answer)


def query(key: str) -> str:
    return text(library().tandem_query(key.encode()))


def change_setting(name: str, value: str | None) -> None:
    if library().tandem_set(name.encode(), value and value.encode()) != 0:
        raise failure()


def release_memory() -> None:
    library().tandem_release_memory()  # it fails only if the device is lost, and its memory with it


def tally() -> list[list[str]]:
    return [line.split(" ") for line in text(library().tandem_python_tally()).splitlines()]


def note(sentence: str) -> None:
    library().tandem_python_note(os.fsencode(sentence))


def unreached() -> list[str]:
    """A sentence for each thing that keeps its own way."""
    return text(library().tandem_python_notes()).splitlines()


def load_drop_in() -> None:
    for path in text(library().tandem_python_load_drop_in(os.fsencode(locate("libtandem_lapack.so.0")))).splitlines():
        note(f"{path} was loaded before Tandem, and keeps its own LAPACK. Start Python with `tandem run`.")


def replace_loops() -> set[str]:
    """Returns the functions whose loops are now Tandem's."""
    import numpy

    left = list(FUNCTIONS)
    version = tuple(int(number) for number in re.findall(r"\d+", numpy.__version__)[:2])
    if version >= OLDEST_NUMPY and version[0] <= NEWEST_MAJOR:
        from numpy.linalg import _umath_linalg

        gufuncs = {name: value for name, value in vars(_umath_linalg).items() if isinstance(value, numpy.ufunc)}
        replaced = {name: replace_loops_of(name, gufunc) for name, gufunc in gufuncs.items()}
        for function in FUNCTIONS:
            if {done for name, done in replaced.items() if re.fullmatch(rf"{function}(1|_.+)?", name)} == {True}:
                left.remove(function)
    if left:
        note(f"Tandem does not know NumPy {numpy.__version__}'s loops for {', '.join(left)}, and leaves them alone.")
    return set(FUNCTIONS) - set(left)


def replace_loops_of(name: str, gufunc: numpy.ufunc) -> bool:
    """Whether Tandem now has both its loops in double precision, the real and the complex."""
    import numpy

    signature = (gufunc.signature or "").replace(" ", "")
    dimensions = len(set(re.findall(r"\w+", signature)))
    replaced = []
    for types in gufunc.types:
        if types[0] in "dD":
            numbers = (c_int * gufunc.nargs)(*(numpy.dtype(letter).num for letter in types.replace("->", "")))
            words = (name.encode(), signature.encode(), types.encode())
            replace = library().tandem_python_replace_loop
            replaced.append(replace(*words, gufunc.nargs, dimensions, numpy_function(REPLACE_LOOP), gufunc, numbers))
    return replaced == [True, True]


@functools.cache
def numpy_function(place: int) -> int:
    """An address from the table that NumPy offers to C extensions."""
    core = sys.modules.get("numpy._core._multiarray_umath") or sys.modules["numpy.core._multiarray_umath"]
    unwrap = ctypes.PYFUNCTYPE(POINTER(c_void_p), py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
    return int(unwrap(core._UFUNC_API, None)[place])
