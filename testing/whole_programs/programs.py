"""Usage: programs.py NAME SCALE

Ordinary NumPy, SciPy and scikit-learn programs, which know nothing of Tandem. A process runs one of them once, and
prints the seconds of its work and a check value. Imports and the making of the data are not timed.
"""

import json
import math
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

Work = Callable[[], Sequence[np.ndarray]]


@dataclass(frozen=True)
class Program:
    call: str
    sizes: tuple[int, ...]  # for about five seconds on 16 cores
    prepare: Callable[..., Work]  # takes the sizes

    def scaled(self, scale: float) -> list[int]:
        return [max(round(scale * size), 8) for size in self.sizes]


PROGRAMS: dict[str, Program] = {}
SEEDS = np.random.SeedSequence(2718)


def program(call: str, *sizes: int) -> Callable[[Callable[..., Work]], None]:
    def register(prepare: Callable[..., Work]) -> None:
        PROGRAMS[prepare.__name__] = Program(call, sizes, prepare)

    return register


def uniform(*shape: int, low: float = -1, high: float = 1) -> np.ndarray:
    """One thread would take longer over this than the GPU takes over the work."""

    def fill(rows: np.ndarray, seed: np.random.SeedSequence) -> None:
        np.random.default_rng(seed).random(out=rows)
        rows *= high - low
        rows += low

    a = np.empty(shape)
    bands = np.array_split(a, 16)
    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, bands, SEEDS.spawn(len(bands))))
    return a


def symmetric(n: int) -> np.ndarray:
    a = uniform(n, n)
    return a + a.T


def identity_minus_flows(n: int) -> np.ndarray:
    """I - F, where F is positive, and its rows sum to about 0.8."""
    a = uniform(n, n, low=-1.6 / n, high=0)
    a[np.diag_indices(n)] += 1
    return a


def observations(samples: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    x = uniform(samples, features)
    return x, np.einsum("ij,j", x, uniform(features)) + uniform(samples)  # `@` would be a call that Tandem sees


@program("numpy.linalg.solve", 16000)
def solve(sectors: int) -> Work:
    """The output that meets a demand, in Leontief's model of an economy."""
    leontief, demand = identity_minus_flows(sectors), uniform(sectors, low=0)
    return lambda: [np.linalg.solve(leontief, demand)]


@program("numpy.linalg.inv", 10000)
def inv(states: int) -> Work:
    """The expected visits to each state of an absorbing Markov chain."""
    chain = identity_minus_flows(states)
    return lambda: [np.linalg.inv(chain)]


@program("numpy.linalg.qr", 6500)
def qr(n: int) -> Work:
    """An orthonormal basis."""
    vectors = uniform(n, n)
    return lambda: np.linalg.qr(vectors)


@program("numpy.linalg.eigh", 5800)
def eigh(n: int) -> Work:
    """The levels and states of a random Hamiltonian."""
    hamiltonian = symmetric(n)
    return lambda: np.linalg.eigh(hamiltonian)


@program("numpy.linalg.svd", 3500)
def svd(n: int) -> Work:
    """The Schmidt decomposition of a state of two systems."""
    amplitudes = uniform(n, n)
    return lambda: np.linalg.svd(amplitudes)


@program("numpy.linalg.eig", 2500)
def eig(species: int) -> Work:
    """The least stable modes of a random ecosystem."""
    community = uniform(species, species)

    def work() -> Sequence[np.ndarray]:
        rates, modes = np.linalg.eig(community)
        order = np.argsort(-rates.real)
        return rates[order], modes[:, order[:10]]

    return work


@program("a @ b", 13500)
def product(n: int) -> Work:
    """One linear map after another."""
    a, b = uniform(n, n), uniform(n, n)
    return lambda: [a @ b]


@program("scipy.linalg.eigh(a, b)", 4500)
def generalized_eigh(n: int) -> Work:
    """The orbitals in a basis that is not orthogonal."""
    from scipy import linalg

    fock, overlap = symmetric(n), np.eye(n) + symmetric(n) / (2 * n)
    return lambda: linalg.eigh(fock, overlap)


@program("scipy.linalg.expm", 5000)
def expm(states: int) -> Work:
    """The transition probabilities of a Markov process in continuous time."""
    from scipy import linalg

    rates = uniform(states, states, low=0, high=8 / states)
    rates[np.diag_indices(states)] -= rates.sum(axis=1)
    return lambda: [linalg.expm(rates)]


@program("scipy.interpolate.RBFInterpolator", 6500)
def rbf(stations: int) -> Work:
    """A field between scattered measurements."""
    from scipy.interpolate import RBFInterpolator

    places, wanted = uniform(stations, 3), uniform(500, 3)
    measured = np.exp(-(places**2).sum(axis=1))
    return lambda: [RBFInterpolator(places, measured)(wanted)]


@program("sklearn.decomposition.PCA", 10000, 2800)
def pca(samples: int, features: int) -> Work:
    """All the principal components of a table."""
    from sklearn.decomposition import PCA

    x = uniform(samples, features)

    def work() -> Sequence[np.ndarray]:
        model = PCA().fit(x)
        return model.explained_variance_, model.components_

    return work


@program("sklearn.linear_model.LinearRegression", 20000, 3000)
def linear_regression(samples: int, features: int) -> Work:
    """An ordinary least-squares fit."""
    from sklearn.linear_model import LinearRegression

    x, y = observations(samples, features)
    return lambda: [LinearRegression().fit(x, y).coef_]


@program("sklearn.linear_model.Ridge", 24000, 9000)
def ridge(samples: int, features: int) -> Work:
    """A regularized fit."""
    from sklearn.linear_model import Ridge

    x, y = observations(samples, features)
    return lambda: [Ridge(alpha=10).fit(x, y).coef_]


def check_value(results: Sequence[np.ndarray]) -> float:
    """Sums a grid of entries from each result, and multiplies the sums, so that small results count as much as large.

    It takes magnitudes, since a vector's sign is free, and weights them at random, since its place is not.
    """
    grids = [x[tuple(slice(None, None, 1 + length // 500) for length in x.shape)] for x in results]
    weights = np.random.default_rng(0).random
    return math.prod(float((abs(grid) * weights(grid.shape)).sum()) for grid in grids)


def main(name: str, scale: str) -> None:
    work = PROGRAMS[name].prepare(*PROGRAMS[name].scaled(float(scale)))
    start = time.perf_counter()
    results = work()
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "check": check_value(results)}))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in PROGRAMS:
        sys.exit(f"{__doc__}\nThe names are {', '.join(PROGRAMS)}.")
    main(*sys.argv[1:])
