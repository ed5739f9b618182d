"""Times everyday NumPy and SciPy calls, which know nothing of Tandem.

python3 everyday.py 8192
tandem run -- python3 everyday.py 8192
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.linalg


def main() -> int:
    parser = argparse.ArgumentParser(description="Times everyday NumPy and SciPy calls.")
    parser.add_argument("n", type=int, nargs="?", default=2000, help="the order of the matrices")
    n = parser.parse_args().n
    if n < 1:
        parser.error("n must be at least 1")

    random = np.random.default_rng(1)
    a = random.uniform(-1, 1, (n, n))
    x = random.uniform(-1, 1, n)
    symmetric = a + a.T
    definite = symmetric + 2 * (n + 1) * np.eye(n)

    # Each call, and the two sides of an identity that its result must satisfy.
    cases: list[tuple[str, Callable[[], Any], Callable[[Any], tuple[Any, Any]]]] = [
        ("numpy.linalg.solve", lambda: np.linalg.solve(a, x), lambda y: (a @ y, x)),
        ("numpy.linalg.inv", lambda: np.linalg.inv(a), lambda y: (a @ (y @ x), x)),
        ("numpy.linalg.cholesky", lambda: np.linalg.cholesky(definite), lambda c: (c @ (c.T @ x), definite @ x)),
        ("numpy.linalg.qr", lambda: np.linalg.qr(a), lambda qr: (qr[0] @ (qr[1] @ x), a @ x)),
        (
            "scipy.linalg.eigh(a)",
            lambda: scipy.linalg.eigh(symmetric),
            lambda wz: (symmetric @ (wz[1] @ x), wz[1] @ (wz[0] * x)),
        ),
        (
            "scipy.linalg.eigh(a, b)",
            lambda: scipy.linalg.eigh(symmetric, definite),
            lambda wz: (symmetric @ (wz[1] @ x), definite @ (wz[1] @ (wz[0] * x))),
        ),
    ]
    all_right = True
    for name, call, sides in cases:
        start = time.perf_counter()
        result = call()
        seconds = time.perf_counter() - start
        left, right = sides(result)
        error = np.linalg.norm(left - right) / np.linalg.norm(right)
        all_right &= bool(error < 1e-6)
        print(f"{name:24} {seconds:8.3f} s   error {error:.0e}", flush=True)
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
