"""Usage: tandem run -- python3 against_cupy.py [N]

Times warm calls of numpy.linalg on C-ordered arrays, and the same calls in CuPy with their copies.
Every result is checked.
"""

import sys
import time

import cupy as cp
import numpy as np

NAMES = ("solve", "inv", "cholesky", "qr", "eigh", "svd")


def data(n):
    rng = np.random.default_rng(n)
    a = rng.uniform(-1, 1, (n, n))
    s = a + a.T
    s[np.diag_indices(n)] += 4 * n**0.5 + 4  # the spectrum's radius is 1.64 sqrt(n)
    x = rng.uniform(-1, 1, n)
    return x, {"solve": (a, x), "inv": (a,), "cholesky": (s,), "qr": (a,), "eigh": (s,), "svd": (a,)}


def mv(a, x):  # no BLAS, whose threads would still be spinning during the next timed call
    return np.einsum("ij,j", a, x)


def error(name, a, x, r):
    norm = np.linalg.norm
    if name in ("solve", "inv"):  # backward error; a's 2-norm is about sqrt(n)
        y = r if name == "solve" else mv(r, x)
        return norm(mv(a, y) - x) / (len(x) ** 0.5 * norm(y))
    if name == "cholesky":
        y = mv(r, mv(r.T, x))
    elif name == "qr":
        y = mv(r[0], mv(r[1], x))
    elif name == "eigh":
        y = mv(r[1], r[0] * mv(r[1].T, x))
    else:
        y = mv(r[0], r[1] * mv(r[2], x))
    ax = mv(a, x)
    return norm(y - ax) / norm(ax)


def with_numpy(name, arguments):
    return getattr(np.linalg, name)(*arguments)


def with_cupy(name, arguments):
    r = getattr(cp.linalg, name)(*map(cp.asarray, arguments))
    return tuple(map(cp.asnumpy, r)) if isinstance(r, tuple) else cp.asnumpy(r)


def least_time(side, name, problem, repeats):
    """In milliseconds. The first repeat serves as the warm-up at this size."""
    x, arguments = problem
    times = []
    for _ in range(repeats):
        result = None  # freeing the last one is not timed
        start = time.perf_counter()
        result = side(name, arguments[name])
        times.append(1e3 * (time.perf_counter() - start))
    if not error(name, arguments[name][0], x, result) < 1e-9:
        sys.exit(f"The result of {name} is wrong.")
    return min(times)


if __name__ == "__main__":
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 8000
    problem = data(n)
    print(f"NumPy {np.__version__}, CuPy {cp.__version__}, n = {n}")
    with_numpy("eigh", problem[1]["eigh"])  # this call pays for CUDA's start
    for name in NAMES:
        ours = least_time(with_numpy, name, problem, 3)
        with_cupy(name, data(min(n, 512))[1][name])
        theirs = least_time(with_cupy, name, problem, {"svd": 1, "eigh": 2}.get(name, 3))
        print(f"{name:9} Tandem {ours:8.1f} ms   CuPy {theirs:8.1f} ms   ratio {theirs / ours:.2f}", flush=True)
