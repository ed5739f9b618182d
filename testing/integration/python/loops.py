"""Usage: loops.py sim|gpu [UNITTEST_ARGUMENT...]

Compares Tandem's loops with NumPy's own. The drop-in is not loaded, so only a loop can take a call to the device.
"""

import ctypes
import itertools
import os
import sys
import unittest
import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

try:
    import numpy as np
except ImportError:
    print(f"Skipped, because {sys.executable} lacks NumPy.")
    sys.exit(77)
import tandem
from tandem import _library, _qr

la = np.linalg
ON_SIMULATOR = sys.argv.pop(1) == "sim"
N = 21 if ON_SIMULATOR else 150  # several blocks


@contextmanager
def settings(**values):
    for name, value in values.items():
        _library.change_setting(f"TANDEM_{name}", str(value))
    try:
        yield
    finally:
        for name in values:
            _library.change_setting(f"TANDEM_{name}", None)


@contextmanager
def paths():
    """Counts the calls within, as "device" or by their reason for the host."""
    taken = Counter()
    before = tandem.report().calls
    yield taken
    for sign, calls in ((1, tandem.report().calls), (-1, before)):
        for call in calls:
            taken[call.reason or "device"] += sign * call.count
    taken += Counter()  # drops the zeros


def random(*shape, dtype=float):
    generator = np.random.default_rng(shape)
    a = generator.uniform(-1, 1, shape)
    return (a + 1j * generator.uniform(-1, 1, shape) if np.dtype(dtype).kind == "c" else a).astype(dtype)


def adjoint(a):
    return a.conj().swapaxes(-1, -2)


def definite(*shape, dtype=float):
    """Whichever triangle is read. The two triangles differ."""
    return random(*shape, dtype=dtype) / shape[-1] + np.eye(shape[-1], dtype=dtype)


def eigh_without_signs(a, triangle):
    w, v = la.eigh(a, triangle)
    return w, (v * w[..., None, :]) @ adjoint(v), adjoint(v) @ v


def power_sums(w):
    """They do not depend on the order, and are well conditioned even where the values are not."""
    return np.stack([(w**k).mean(axis=-1) for k in (1, 2, 3)])


def eig_without_order(a):
    """The residual is zero, the lengths are one, and the largest entries are real."""
    w, v = la.eig(a)
    largest = np.take_along_axis(v, abs(v).argmax(axis=-2)[..., None, :], axis=-2)
    return power_sums(w), a @ v - v * w[..., None, :], (abs(v) ** 2).sum(axis=-2), largest.imag, 0 * v


def svd_without_signs(a, full):
    u, s, vh = la.svd(a, full)
    k = s.shape[-1]
    return s, (u[..., :k] * s[..., None, :]) @ vh[..., :k, :], adjoint(u) @ u, vh @ adjoint(vh)


def rhs(a, *cols):
    return random(a.shape[-2], *cols, dtype=a.dtype)


SQUARE = {
    "solve": lambda a: la.solve(a, np.broadcast_to(rhs(a, 3), (*a.shape[:-1], 3))),
    "inv": la.inv,
    "det": la.det,
    "slogdet": la.slogdet,
    "cholesky": la.cholesky,
    "eig": eig_without_order,
    "eigvals": lambda a: power_sums(la.eigvals(a)),
    **{f"eigh {side}": lambda a, side=side: eigh_without_signs(a, side) for side in "LU"},
    **{f"eigvalsh {side}": lambda a, side=side: la.eigvalsh(a, side) for side in "LU"},
}
if np.lib.NumpyVersion(np.__version__) >= "2.0.0":
    SQUARE["cholesky upper"] = lambda a: la.cholesky(a, upper=True)
RECTANGULAR = {
    **{f"qr {mode}": lambda a, mode=mode: la.qr(a, mode) for mode in ("reduced", "complete", "r", "raw")},
    **{f"svd {full}": lambda a, full=full: svd_without_signs(a, full) for full in (False, True)},
    "singular values": lambda a: la.svd(a, compute_uv=False),
}
WHOLE_QR = {name: RECTANGULAR[name] for name in ("qr reduced", "qr complete", "qr r")}
UNSTACKED = {"lstsq": lambda a: la.lstsq(a, rhs(a, 2), rcond=None)}
EVERY = SQUARE | RECTANGULAR | UNSTACKED


def observe(function, *arguments):
    """All that a program sees of a call: its arrays or its exception, and its warnings."""
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            result = function(*arguments)
        except (la.LinAlgError, SystemError) as error:  # the second, if LAPACK has complained to NumPy too
            return [], [repr(error)]
    arrays = [np.asarray(part) for part in (result if isinstance(result, tuple) else [result])]
    return arrays, [str(warning.message) for warning in caught]


class Case(unittest.TestCase):
    def agree(self, function, *arguments, path="device"):
        """Tandem gives what NumPy does, by that path, and writes to no argument."""
        with settings(OFFLOAD="never"):
            expected, expected_events = observe(function, *arguments)
        before = [argument.tobytes() for argument in arguments]
        with paths() as taken:
            actual, events = observe(function, *arguments)
        self.assertEqual(events, expected_events)
        self.assertEqual([argument.tobytes() for argument in arguments], before)
        if path != "any":
            self.assertEqual(set(taken), {path} if path else set())
        layout = [[(x.shape, x.dtype, x.strides) for x in arrays] for arrays in (actual, expected)]
        self.assertEqual(*layout)
        for x, y in zip(actual, expected):
            if path in ("device", "any") and x.dtype.kind != "i":
                # LAPACK's threshold for its test ratios. The matrices are well conditioned, with norms of 1 or more.
                scale = np.abs(y[np.isfinite(y)]).max(initial=1)
                order = max(arguments[0].shape)
                np.testing.assert_allclose(x, y, rtol=0, atol=30 * order * np.finfo(x.dtype).eps * scale)
            else:
                np.testing.assert_array_equal(x, y)
        return taken

    def all_agree(self, functions, a, path="device"):
        for name, function in functions.items():
            with self.subTest(name, shape=a.shape, strides=a.strides, dtype=a.dtype):
                self.agree(function, a, path=path)


class Results(Case):
    def test_every_type(self):
        for dtype in (np.float32, np.float64, np.complex64, np.complex128):
            self.all_agree(EVERY, definite(N, N, dtype=dtype))

    def test_tall_wide_and_thin_matrices(self):
        for shape, dtype in itertools.product([(2 * N, N), (N, 2 * N), (N, 1), (1, N), (1, 1)], (float, complex)):
            self.all_agree(RECTANGULAR | UNSTACKED, random(*shape, dtype=dtype))

    def test_order_one(self):
        self.all_agree({name: SQUARE[name] for name in SQUARE if name != "eigvals"}, definite(1, 1) + 1)
        self.agree(la.eigvals, definite(1, 1), path="ends-early")  # as for any triangular matrix

    def test_a_real_spectrum_has_numpys_type(self):
        a = definite(N, N) + np.diag(np.arange(N))
        self.agree(eig_without_order, a / N)
        self.agree(lambda a: np.sort(la.eigvals(a)), a)

    def test_conjugate_pairs_in_either_layout(self):
        a = random(N, N)
        for order in "CF":
            w, v = np.empty(N, complex), np.full((N + 2, N + 2), np.nan, complex, order)
            with paths() as taken:
                la._umath_linalg.eig(a, out=(w, v[:N, :N]))
            self.assertEqual(taken, {"device": 1})
            self.assertTrue(np.isnan(v[N:]).all() and np.isnan(v[:, N:]).all())
            np.testing.assert_array_equal(v[:N, :N], la.eig(a)[1])
            np.testing.assert_array_equal(w, la.eigvals(a))
            (first,) = np.nonzero(w.imag > 0)
            self.assertGreater(len(first), 0)
            np.testing.assert_array_equal(w[first + 1], w[first].conj())
            np.testing.assert_array_equal(v[:N, first + 1], v[:N, first].conj())

    def test_columns_and_rows_with_gaps(self):
        a = definite(2 * N, 2 * N)
        a.flags.writeable = False
        for view in (a[:N, :N], a.T[:N, :N], np.asfortranarray(a[:N, :N])):
            self.all_agree(EVERY, view)

    def test_stacks(self):
        a = definite(2, 3, N, N)
        for stack in (a, a[::-1, ::2], np.broadcast_to(a[0, 0], (2, N, N))):
            self.all_agree(SQUARE | {"svd": RECTANGULAR["svd True"]}, stack)
        self.all_agree(RECTANGULAR, random(3, 2 * N, N))

    def test_right_hand_sides(self):
        a, b = definite(N, N), random(N, 2 * N)
        for x in (b, b[:, 3], b[:, 3].copy(), b.T.copy().T, random(2, N, 2)):
            self.agree(la.solve, a, x)

    def test_the_determinant_has_the_sign_of_the_row_swaps(self):
        for dtype, shift in itertools.product((float, complex), (1, 2, 3)):
            a = definite(N + 1, N + 1, dtype=dtype)
            self.all_agree({"det": la.det, "slogdet": la.slogdet}, np.roll(a, shift, axis=0))

    def test_least_squares_of_deficient_rank(self):
        a = random(2 * N, N // 2) @ random(N // 2, N)
        self.agree(lambda a: la.lstsq(a, rhs(a), rcond=1e-8), a)

    def test_least_squares_drops_what_only_rounding_lifts_above_rcond(self):
        for a in (np.ones((2 * N, N)), np.ones((N, 2 * N)).T):
            x, _, rank, _ = la.lstsq(a, np.ones(2 * N), rcond=np.finfo(float).eps / 2)
            self.assertEqual(rank, 1)
            np.testing.assert_allclose(x, 1 / N, rtol=1e-12)

    def test_only_the_named_triangle_is_read(self):
        a = definite(N, N, dtype=complex)
        a[np.triu_indices(N, 1)] = np.nan
        self.all_agree({name: SQUARE[name] for name in ("cholesky", "eigh L", "eigvalsh L")}, a)
        self.all_agree({name: SQUARE[name] for name in SQUARE if name.endswith(("U", "upper"))}, a.T)

    def test_threads(self):
        matrices = [definite(N + i, N + i) for i in range(8)]
        with paths() as taken, ThreadPoolExecutor(4) as pool:
            inverses = list(pool.map(la.inv, matrices))
        self.assertEqual(taken, {"device": 8})
        for a, inverse in zip(matrices, inverses):
            np.testing.assert_allclose(inverse @ a, np.eye(len(a)), atol=30 * N * np.finfo(float).eps)

    @unittest.skipIf(ON_SIMULATOR, "it is slow there")
    def test_a_matrix_of_many_tiles(self):
        self.all_agree(EVERY, definite(801, 801))


class WholeQr(Case):
    """A large QR is one visit to the device. Here, every size counts as large."""

    def setUp(self):
        self.addCleanup(setattr, _qr, "LEAST_SIZE", _qr.LEAST_SIZE)
        _qr.LEAST_SIZE = 1

    def test_it_gives_numpys_factors(self):
        for shape, dtype in itertools.product([(N, N), (2 * N, N), (N, 2 * N), (N, 1), (1, N)], (float, complex)):
            a = random(*shape, dtype=dtype)
            a.flags.writeable = False
            for view, (name, function) in itertools.product((a, a.T, np.pad(a, 1)[1:-1, 1:-1]), WHOLE_QR.items()):
                with self.subTest(name, shape=view.shape, strides=view.strides, dtype=dtype):
                    self.assertEqual(self.agree(function, view), {"device": 1})
            self.assertIs(type(la.qr(a)), type(la.qr(a.astype(np.complex64))))
            np.testing.assert_array_equal(np.tril(la.qr(a, "complete")[1], -1), 0)

    def test_other_arrays_take_the_loops(self):
        a = random(N, N)
        for other in (a.astype(np.float32), a.astype(">f8"), a[::-1], a[None], a.view(np.matrix)):
            self.assertEqual(self.agree(la.qr, other), {"device": 2})

    def test_what_the_host_takes_is_counted_once(self):
        with settings(MIN_SIZE=N + 1):
            self.assertEqual(self.agree(la.qr, random(N, N), path="small"), {"small": 2})

    def test_numpy_takes_over_for_nan(self):
        self.all_agree(WHOLE_QR, np.where(np.eye(N), np.nan, random(N, N)), path="not-finite")

    @unittest.skipUnless(ON_SIMULATOR, "it needs the simulator")
    def test_numpy_takes_over_after_any_operation(self):
        for ordinal in itertools.count(1):
            with failing(operation=ordinal):
                if self.agree(la.qr, definite(3, 3), path="any") == {"device": 1}:
                    break
        self.assertGreater(ordinal, 1)

    def test_errors_and_warnings_are_numpys(self):
        self.assertRaisesRegex(ValueError, "Unrecognized mode", la.qr, random(N, N), mode="thin")
        self.assertRaises(la.LinAlgError, la.qr, random(N))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            la.qr(random(N, N), "full")
        self.assertEqual([(w.category, w.filename) for w in caught], [(DeprecationWarning, __file__)])


class Exceptions(Case):
    def test_a_singular_matrix(self):
        a = definite(3, N, N)
        a[1, :, N - 2] = 0
        self.all_agree({name: SQUARE[name] for name in ("solve", "inv", "det", "slogdet")}, a)
        self.agree(lambda a: la.cond(a, 1), a)  # which reads the NaN that a failure leaves
        self.assertRaises(la.LinAlgError, la.inv, a)

    def test_an_indefinite_matrix(self):
        for row, path in ((0, "ends-early"), (-1, "device")):
            a = definite(N + 32, N + 32)
            a[row, row] = -1
            self.agree(la.cholesky, a, path=path)
            self.assertRaises(la.LinAlgError, la.cholesky, a)

    def test_a_determinant_that_overflows_warns(self):
        self.agree(la.det, 1e100 * definite(N, N))
        self.assertEqual(observe(la.det, 1e100 * definite(N, N))[1], ["overflow encountered in det"])

    def test_factors_that_overflow_are_left_to_numpy(self):
        a = np.eye(N)
        a[:2, :2] = [[1e308, 1e308], [-1e308, 1e308]]
        self.agree(la.slogdet, a, path="not-finite")


class LeftToNumpy(Case):
    def test_nan_and_infinity(self):
        a = definite(N + 32, N + 32)
        a[-1, -2] = a[-2, -1] = np.nan
        refused = {name: EVERY[name] for name in ("eig", "eigvals")}  # by NumPy, before its loop
        self.all_agree(refused, a, path=None)
        self.all_agree({name: EVERY[name] for name in EVERY if name not in refused}, a, path="not-finite")
        self.agree(la.solve, definite(N, N), np.full(N, np.inf), path="not-finite")

    def test_the_values_of_a_triangular_matrix(self):
        self.agree(la.eigvals, np.triu(random(N, N)), path="ends-early")

    def test_a_lower_triangular_matrix_with_vectors_too(self):
        for function, order in itertools.product((la.eig, la.eigvals), "CF"):
            self.agree(function, np.tril(random(N, N)).copy(order), path="ends-early")

    def test_a_graded_matrix(self):
        rows = np.where(np.arange(N + 2) < N // 2, 1, 1e-12)  # a band cannot respect a step in a sparse matrix
        a = rows[:, None] * np.tril(np.triu(random(N + 2, N), -1), 1)
        self.all_agree({"values": RECTANGULAR["singular values"]} | UNSTACKED, a, path="graded")

    def test_strides_that_lapack_cannot_describe(self):
        a = definite(2 * N, 2 * N)
        for view in (a[::2, ::2], a[::-1, ::-1], np.broadcast_to(a[0], a.shape)):
            self.all_agree({name: SQUARE[name] for name in ("solve", "det", "eigvalsh L")}, view, path=None)

    def test_empty_matrices(self):
        self.all_agree(EVERY | {"eig": la.eig, "eigvals": la.eigvals}, np.empty((0, 0)), path=None)
        self.all_agree(RECTANGULAR | UNSTACKED, np.empty((N, 0)), path=None)
        self.agree(la.solve, definite(N, N), np.empty((N, 0)), path="any")

    def test_a_stack_of_small_matrices_is_one_call(self):
        with settings(MIN_SIZE=N + 1):
            self.assertEqual(self.agree(la.inv, definite(5, N, N), path="small"), {"small": 1})

    def test_a_triangular_matrix_keeps_only_itself_on_the_host(self):
        a = random(3, N, N)
        a[0] = np.triu(a[0])
        with paths() as taken:
            values = la.eigvals(a)
        self.assertEqual(taken, {"ends-early": 1, "device": 2})
        np.testing.assert_array_equal(values[2], la.eigvals(a[2]))

    def test_tiny_matrices_pass_by(self):
        with settings(MIN_SIZE="auto"):
            self.all_agree(EVERY, definite(10, 10), path=None)

    def test_signs_do_not_depend_on_the_path(self):
        for dtype, function in itertools.product((float, complex), (la.eigh, lambda a: la.svd(a, False))):
            a = random(N, N, dtype=dtype)
            with paths() as taken:
                on_device = function(a)
                with settings(GPU_MEMORY="1B"):
                    on_host = function(a)
            self.assertEqual(taken, {"device": 1, "device-memory": 1})
            for x, y in zip(on_device, on_host):
                np.testing.assert_allclose(x, y, atol=1e-8)  # another sign would be off by an entry's size


class Faults(ctypes.Structure):
    """As in testing/simulator/controls.hpp."""

    ordinals = ("allocation", "pinned_allocation", "host_allocation", "shortage", "operation", "fatal", "wait", "seed")
    _fields_ = (
        *((name, ctypes.c_int64) for name in ordinals),
        ("switches", ctypes.c_bool * 4),
        ("device_bytes", ctypes.c_ssize_t),
    )


@contextmanager
def failing(**ordinals):
    controls = ctypes.CDLL(_library.locate("libtandem_sim.so.0")).tandem_simulator_controls
    controls.restype = ctypes.POINTER(ctypes.CFUNCTYPE(None, ctypes.POINTER(Faults)))
    arrange = controls()[0]
    _library.release_memory()
    arrange(Faults(**ordinals, device_bytes=-1))
    try:
        yield
    finally:
        arrange(Faults(device_bytes=-1))


@unittest.skipUnless(ON_SIMULATOR, "it needs the simulator")
class Failures(Case):
    def test_numpy_takes_over_at_any_shortage(self):
        for name, function in EVERY.items():
            with self.subTest(name):
                taken = []
                for step in range(10, 50):
                    with settings(GPU_MEMORY=f"{1.4**step:.0f}B"):
                        taken.append(set(self.agree(function, definite(N, N), path="any")))
                self.assertEqual([taken[0], taken[-1]], [{"device-memory"}, {"device"}])

    def test_numpy_takes_over_after_any_operation(self):
        for (name, function), kind in itertools.product(EVERY.items(), ("operation", "fatal")):
            with self.subTest(name, kind=kind):
                for ordinal in itertools.count(1):
                    with failing(**{kind: ordinal}):
                        if set(self.agree(function, definite(3, 3), path="any")) == {"device"}:
                            break
                self.assertGreater(ordinal, 1)

    def test_a_result_that_is_cut_short_is_never_returned(self):
        a = random(1000, 2)  # it crosses in several tiles
        for function, is_in_place in ((lambda: la.qr(a, "r"), True), (lambda: la.svd(a, False)[0], False)):
            expected = function()
            errors = 0
            for ordinal in itertools.count(1):
                with settings(THREADS=1), failing(operation=ordinal), paths() as taken:
                    try:
                        np.testing.assert_allclose(function(), expected, atol=1e-10)
                    except la.LinAlgError:
                        errors += 1
                if taken == {"device": 1}:
                    break
            self.assertEqual(errors > 0, is_in_place)


if __name__ == "__main__":
    # A least size leaves the host free to take over, which TANDEM_OFFLOAD=always would not.
    os.environ.update(TANDEM_BACKEND="sim" if ON_SIMULATOR else "cuda", TANDEM_MIN_SIZE="1")
    if ON_SIMULATOR:
        os.environ.update(TANDEM_BLOCK_SIZE="8")
    if not ON_SIMULATOR and tandem.info().gpu.startswith("none"):
        print("Skipped, because there is no GPU.")
        sys.exit(77)
    print("NumPy", np.__version__, "on", tandem.info().gpu, flush=True)
    _qr.take_over(_library.library(), _library.replace_loops())
    assert not tandem.report().unreached, tandem.report()
    unittest.main()
