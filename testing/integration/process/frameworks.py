"""Usage: frameworks.py LIBTANDEM tandem_first|tandem_last

Shares a process with PyTorch and CuPy, and gives their arrays and streams to the _gpu routines.
"""

import ctypes
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

SKIPPED = 77
COLUMN_MAJOR = 102
N = 1500

if not all(importlib.util.find_spec(name) for name in ("numpy", "torch", "cupy")):
    print("Skipped, because NumPy, PyTorch or CuPy is missing.")
    sys.exit(SKIPPED)

import numpy as np


class Tandem:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.tandem_last_error.restype = self.library.tandem_query.restype = ctypes.c_char_p
        if self.library.tandem_query(b"device").startswith(b"none"):
            print("Skipped, because there is no GPU.")
            sys.exit(SKIPPED)
        self.library.tandem_set(b"TANDEM_OFFLOAD", b"always")

    def call(self, routine: str, *arguments: float | str) -> None:
        """Sizes and addresses are both 64-bit integers."""

        def converted(argument: float | str) -> Any:
            if isinstance(argument, str):
                return ctypes.c_char(argument.encode())
            return ctypes.c_double(argument) if isinstance(argument, float) else ctypes.c_int64(argument)

        info = getattr(self.library, f"tandem_{routine}")(*map(converted, arguments))
        assert info == 0, f"{routine} returned {info}: {self.library.tandem_last_error().decode()}"


class Torch:
    def __init__(self) -> None:
        self.module = importlib.import_module("torch")

    def upload(self, array: Any) -> Any:
        return self.module.from_numpy(array).cuda()

    def download(self, array: Any) -> Any:
        return array.cpu().numpy()

    def address(self, array: Any) -> int:
        return int(array.data_ptr())

    @contextmanager
    def new_stream(self) -> Iterator[int]:
        stream = self.module.cuda.Stream()
        with self.module.cuda.stream(stream):
            yield stream.cuda_stream


class CuPy:
    def __init__(self) -> None:
        self.module = importlib.import_module("cupy")

    def upload(self, array: Any) -> Any:
        return self.module.asarray(array)

    def download(self, array: Any) -> Any:
        return array.get()

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    @contextmanager
    def new_stream(self) -> Iterator[int]:
        with self.module.cuda.Stream(non_blocking=True) as stream:
            yield stream.ptr


# Symmetric, so that it reads the same by rows and by columns.
generator = np.random.default_rng(1)
A = generator.standard_normal((N, N))
A += A.T
B = generator.standard_normal(N)


def expect_small(residual: Any, scale: float, what: str) -> None:
    ratio = np.linalg.norm(residual) / (scale * N * np.finfo(float).eps)
    assert ratio < 30, f"the ratio of {what} is {ratio}"


def expect_solution(x: Any, what: str) -> None:
    expect_small(A @ x - B, float(np.linalg.norm(A) * np.linalg.norm(x)), what)


def solve_from_host_memory(tandem: Tandem) -> None:
    a, x, pivots = A.copy(), B.copy(), np.zeros(N, np.int32)
    tandem.call("dgesv", COLUMN_MAJOR, N, 1, a.ctypes.data, N, pivots.ctypes.data, x.ctypes.data, N)
    expect_solution(x, "dgesv")


def share_arrays(tandem: Tandem, framework: Torch | CuPy) -> None:
    at = framework.address
    with framework.new_stream() as stream:
        source, identity = framework.upload(A), framework.upload(np.eye(N))

        def still_being_made() -> Any:
            """A, at the end of a chain of the framework's own cuBLAS calls."""
            a = source
            for _ in range(200):
                a = -(a @ identity)
            return a

        x, pivots = framework.upload(B), framework.upload(np.zeros(N, np.int32))
        a = still_being_made()
        tandem.call("dgesv_gpu", N, 1, at(a), N, at(pivots), at(x), N, stream)
        expect_solution(framework.download(x), "dgesv_gpu")

        x, tau = framework.upload(B), framework.upload(np.zeros(N))
        a = still_being_made()
        tandem.call("dgeqrf_gpu", N, N, at(a), N, at(tau), stream)
        tandem.call("dgeqrs_gpu", N, N, 1, at(a), N, at(tau), at(x), N, stream)
        expect_solution(framework.download(x), "dgeqrs_gpu")

        w = framework.upload(np.zeros(N))
        a = still_being_made()
        tandem.call("dsyevd_gpu", "V", "L", N, at(a), N, at(w), stream)
        z = framework.download(a).T
        expect_small(A @ z - z * framework.download(w), float(np.linalg.norm(A)), "dsyevd_gpu")

        x, y = framework.upload(B), framework.upload(np.zeros(N))
        a = still_being_made()
        tandem.call("dgemv_gpu", "N", N, N, 1.0, at(a), N, at(x), 1, 0.0, at(y), 1, stream)
        expect_small(framework.download(-y) + A @ B, float(np.linalg.norm(A)), "dgemv_gpu")


def main(path: str, order: str) -> None:
    if order == "tandem_first":
        solve_from_host_memory(Tandem(path))
    frameworks: list[Torch | CuPy] = [Torch(), CuPy()]
    if not frameworks[0].module.cuda.is_available():
        print("Skipped, because PyTorch finds no GPU.")
        sys.exit(SKIPPED)
    for framework in frameworks:
        a = framework.upload(A)
        expect_small(framework.download(a @ a) - A @ A, float(np.linalg.norm(A)) ** 2, "the framework's product")

    tandem = Tandem(path)
    for framework in frameworks:
        share_arrays(tandem, framework)
        solve_from_host_memory(tandem)
        tandem.call("release_memory")
    print("done")


if __name__ == "__main__":
    main(*sys.argv[1:])
