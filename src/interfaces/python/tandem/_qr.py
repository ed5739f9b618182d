"""Spares numpy.linalg.qr the two copies that it makes outside its loops, which take longer than a GPU's whole QR.

The start-up hook loads this file alone, so it imports nothing from the package.
"""

from __future__ import annotations

import ctypes
import warnings
from ctypes import c_bool, c_ssize_t, c_void_p
from types import FunctionType, SimpleNamespace
from typing import Any

# With fewer elements, NumPy's copies cost about as little as our try.
LEAST_SIZE = 1 << 18


def stand_in(a: Any, mode: str = "reduced") -> Any:
    return _tandem_qr(a, mode)  # type: ignore[name-defined]  # noqa: F821 (this code runs among NumPy's globals)


def warn(message: Any, category: Any = None, stacklevel: int = 1) -> None:
    """Blames NumPy's caller, although there are three more frames: this one, `qr` below, and the stand-in."""
    warnings.warn(message, category, stacklevel + 3)


def take_over(library: ctypes.CDLL, served: set[str]) -> None:
    """Changes the function's code, so that every reference to it follows. `served` has the functions that we know."""
    import numpy

    function: Any = getattr(numpy.linalg.qr, "__wrapped__", None)
    if "qr" not in served or not isinstance(function, FunctionType) or function.__closure__:
        return
    code, names = function.__code__, function.__globals__
    if "_tandem_qr" in names or code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] != ("a", "mode"):
        return

    own = FunctionType(code, names)
    deprecated = FunctionType(code, {**names, "warnings": SimpleNamespace(warn=warn)})
    array = numpy.ndarray
    result = names.get("QRResult", lambda *factors: factors)
    try_qr = ctypes.CFUNCTYPE(c_bool, c_bool, c_void_p, c_void_p, c_void_p)(("tandem_python_try_qr", library))

    def qr(a: Any, mode: str) -> Any:
        if mode not in ("reduced", "complete", "r", "raw"):
            return deprecated(a, mode)
        is_large = type(a) is array and a.size >= LEAST_SIZE and a.ndim == 2
        if not (is_large and a.dtype in (float, complex) and a.flags.aligned and mode != "raw"):
            return own(a, mode)
        m, n = a.shape
        inner = m if mode == "complete" else min(m, n)
        q = numpy.empty((m, 0 if mode == "r" else inner), a.dtype.type)
        r = numpy.zeros((inner, n), a.dtype.type)
        data = (c_void_p * 3)(a.ctypes.data, r.ctypes.data, q.ctypes.data)
        sizes = (c_ssize_t * 5)(1, m, n, inner, q.shape[1])
        steps = (c_ssize_t * 9)(0, 0, 0, *a.strides, *r.strides, *q.strides)
        if try_qr(a.dtype == complex, data, sizes, steps):
            return r if mode == "r" else result(q, r)
        del q, r
        return own(a, mode)

    names["_tandem_qr"] = qr
    function.__code__ = stand_in.__code__.replace(co_name="qr")
