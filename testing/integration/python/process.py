"""Usage: process.py TANDEM_PROGRAM [UNITTEST_ARGUMENT...]

What `tandem run` and tandem.enable() do to a Python process, and what they leave alone.
"""

import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from importlib.util import find_spec
from pathlib import Path

TANDEM = sys.argv.pop(1)
RUN = (TANDEM, "run", "--")

# Only a loop looks at a matrix for NaN before it solves. The drop-in alone gives a call that is not on the host.
SOLVE_NAN = "import numpy as np; np.linalg.solve(np.full((9, 9), np.nan), np.ones(9))"
BY_THE_LOOP = "dgesv m=9 n=9 nrhs=1 path=host reason=not-finite"

MATRIX = """
import numpy as np
a = np.random.default_rng(1).uniform(-1, 1, (40, 40))
def show(): print(sorted((c.routine, c.reason or c.path, c.count) for c in tandem.report().calls))
"""


def python(*parts, under=(), flags=(), folder=None, **variables):
    """Returns stdout and stderr of a program that succeeds, with every call sent to the simulator."""
    environment = os.environ | {"TANDEM_BACKEND": "sim", "TANDEM_MIN_SIZE": "1", "TANDEM_PANEL": "gpu"} | variables
    if folder:
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
    command = [*under, sys.executable, *flags, "-c", "\n".join(map(textwrap.dedent, parts))]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result
    return result.stdout + result.stderr


class Run(unittest.TestCase):
    def test_the_loops_serve_the_program_and_its_children(self):
        parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {SOLVE_NAN!r}], check=True)"
        output = python(SOLVE_NAN, parent, under=RUN, TANDEM_LOG="1")
        self.assertEqual([BY_THE_LOOP in line for line in output.splitlines()], [True, True], output)

    def test_the_packages_report_has_the_hooks_notes(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "numpy.py").write_text("__version__ = '3.0.0'")
            output = python("import numpy, tandem; print(tandem.report())", under=RUN, folder=folder)
        self.assertIn("does not know NumPy 3.0.0's loops", output)

    @unittest.skipUnless(find_spec("scipy"), "there is no SciPy")
    def test_a_sorting_function_may_raise(self):
        program = """
            import contextlib, scipy.linalg, tandem
            def refuse(*value): raise KeyError
            for _ in range(5):
                with contextlib.suppress(KeyError): scipy.linalg.schur(a, sort=refuse)
            np.linalg.eig(a)
            print({(c.routine, c.reason or c.path) for c in tandem.report().calls if c.routine == "dgeev"})
            print(sum(c.count for c in tandem.report().calls if c.routine == "dhseqr" and not c.reason) >= 5)
        """
        self.assertIn("{('dgeev', 'gpu')}\nTrue\n", python(MATRIX, program, under=RUN, TANDEM_MIN_SIZE="20"))

    def test_products_are_served_unless_that_is_turned_off(self):
        program = "import numpy as np; assert (np.ones((7, 8)) @ np.ones((8, 9)) == 8).all()"
        self.assertIn("dgemm m=9 n=7 k=8 path=gpu", python(program, under=RUN, TANDEM_LOG="1"))
        self.assertEqual(python(program, under=(TANDEM, "run", "--no-blas", "--"), TANDEM_LOG="1"), "")

    def test_an_isolated_python_still_has_the_drop_in(self):
        self.assertIn("dgesv m=9 n=9 nrhs=1 path=gpu", python(SOLVE_NAN, under=RUN, flags=["-I"], TANDEM_LOG="1"))

    def test_no_program_sees_another_pythonpath(self):
        program = "import os, sys; print(sys.path, [item for item in os.environ.items() if 'PYTHONPATH' in item[0]])"
        default = ("sh", "-c", 'PYTHONPATH=${PYTHONPATH:-src} "$0" "$@"')
        options = ([], ["-I"], ["-uE"], ["-X", "utf8", "-S"], ["-Wignore::ImportWarning"])
        for setting in (["-u", "PYTHONPATH"], ["PYTHONPATH="], ["PYTHONPATH=:src"]):
            for shell, flags in [(default, []), *(((), flags) for flags in options)]:
                with self.subTest(setting=setting, shell=shell, flags=flags):
                    alone = python(program, under=("env", *setting, *shell), flags=flags)
                    self.assertEqual(python(program, under=("env", *setting, *RUN, *shell), flags=flags), alone)

    def test_the_loops_follow_the_drop_in_and_not_pythonpath(self):
        flags = ["-W", "ignore::ImportWarning"]
        output = python(SOLVE_NAN, under=(*RUN, "env", "PYTHONPATH=src"), flags=flags, TANDEM_LOG="1")
        self.assertIn(BY_THE_LOOP, output)
        self.assertEqual(python(SOLVE_NAN, under=(*RUN, "env", "-u", "LD_PRELOAD"), TANDEM_LOG="1"), "")

    def test_a_program_without_numpy_is_unchanged(self):
        program = "import sys; print(sys.path, sorted(sys.modules), sys.modules.get('sitecustomize'))"
        self.assertEqual(python(program, under=RUN), python(program))

    def test_an_import_that_is_under_way_meets_every_finder(self):
        program = """
            import sys
            class Finder:  # it does what another thread might at that moment
                def find_spec(name, path, target):
                    if name == "colorsys": import numpy
            sys.meta_path.insert(-1, Finder)
            import colorsys
        """
        self.assertEqual(python(program, under=RUN), "")

    def test_numpy_seems_to_have_its_own_loader(self):
        program = """
            import copy, importlib.machinery, importlib.util, pickle, sys
            spec = importlib.util.find_spec("numpy")
            print(spec.loader.is_package("numpy"), isinstance(spec.loader, importlib.machinery.SourceFileLoader))
            print(copy.deepcopy(spec).loader.path, pickle.loads(pickle.dumps(spec)).loader.path)
            import numpy
            print(type(numpy.__loader__), type(numpy.__spec__.loader))
            print([name for name in sys.modules if "tandem" in name])
        """
        self.assertEqual(python(program, under=RUN), python(program))

    def test_the_programs_own_sitecustomize_runs_once(self):
        for text in ("print('mine')", "import numpy", "raise ValueError('broken')", "import no_such_module"):
            with self.subTest(text), tempfile.TemporaryDirectory() as folder:
                Path(folder, "sitecustomize.py").write_text(text)
                program = "import sys; print(sys.modules.get('sitecustomize'))"
                alone = python(program, folder=folder)
                self.assertEqual(python(program, under=RUN + RUN, folder=folder), alone)
                self.assertIn(BY_THE_LOOP, python(SOLVE_NAN, under=RUN, folder=folder, TANDEM_LOG="1"))

    def test_the_report_names_a_numpy_that_is_left_alone(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "numpy.py").write_text("__version__ = '3.0.0'")
            self.assertEqual(python("import numpy", under=RUN, folder=folder), "")
            report = python("import numpy", under=(TANDEM, "run", "--report", "--"), folder=folder)
            self.assertIn("does not know NumPy 3.0.0's loops for solve, inv,", report)


class Enable(unittest.TestCase):
    def test_importing_changes_nothing(self):
        program = "import sys, tandem; print('numpy' in sys.modules, 'libtandem' in open('/proc/self/maps').read())"
        self.assertEqual(python(program), "False False\n")

    def test_it_can_be_turned_on_and_off_at_any_time(self):
        program = """
            import tandem
            own = np.linalg.eigh(a)[1]
            for switch in (tandem.enable, tandem.enable, tandem.disable, tandem.enable):
                switch()
                print(np.array_equal(np.linalg.eigh(a)[1], own))
            show()
        """
        calls = "[('dsyevd', 'gpu', 3), ('dsyevd', 'never', 1)]\n"
        self.assertEqual(python(MATRIX, program), "False\nFalse\nTrue\nFalse\n" + calls)

    def test_the_package_and_the_program_share_one_tandem(self):
        program = "import tandem; np.linalg.inv(a); tandem.enable(); np.linalg.inv(a); tandem.disable()"
        output = python(MATRIX, program, "np.linalg.inv(a); show()", under=RUN)
        self.assertEqual(output, "[('dgesv', 'gpu', 2), ('dgesv', 'never', 1)]\n")

    def test_what_the_loops_pass_on_reaches_the_drop_in(self):
        program = """
            import os, tandem
            tandem.enable()
            assert np.allclose(np.linalg.inv(a[::2, ::-2]) @ a[::2, ::-2], np.eye(20))
            os.environ["TANDEM_SLAB_SIZE"] = "16"
            tandem.enable()
            assert np.allclose(np.linalg.inv(a) @ a, np.eye(40))
            show()
        """
        self.assertEqual(python(MATRIX, program), "[('dgesv', 'gpu', 1), ('dgesv', 'out-of-core', 1)]\n")

    @unittest.skipUnless(find_spec("scipy"), "there is no SciPy")
    def test_scipy_is_reached_whichever_comes_first(self):
        program = """
            assert np.allclose(np.linalg.multi_dot(scipy.linalg.lu(a)), a)
            scipy.linalg.lapack.dpotrf(a @ a.T)
            show()
        """
        for start in ("import scipy.linalg, tandem; tandem.enable()", "import tandem; tandem.enable()"):
            output = python(start, MATRIX, "import scipy.linalg", program)
            self.assertEqual(output, "[('dgetrf', 'gpu', 1), ('dpotrf', 'gpu', 1)]\n")

    def test_a_gufunc_with_another_signature_is_left_alone(self):
        program = """
            import numpy.linalg._umath_linalg as gufuncs, tandem
            gufuncs.det = gufuncs.inv
            tandem.enable()
            print(tandem.report().unreached)
        """
        self.assertRegex(python(program), r"(?s)^\(.*loops for det, and leaves.*RuntimeWarning: .*loops for det,")

    def test_without_a_gpu_the_results_are_numpys(self):
        program = """
            import tandem
            calls = lambda: [np.linalg.inv(a), *np.linalg.qr(a), np.linalg.svd(a, compute_uv=False)]
            own = calls()
            tandem.enable()
            assert all(map(np.array_equal, calls(), own))
            print({c.reason for c in tandem.report().calls})
            print(tandem.info())
        """
        output = python(MATRIX, program, TANDEM_BACKEND="cuda", CUDA_VISIBLE_DEVICES="")
        self.assertRegex(output, r"^\{'no-device'\}\nTandem [0-9.]+\nGPU: +none: .+\nHost LAPACK: .*\.so")

    def test_other_threads_run_during_a_call_with_few_results(self):
        program = """
            import sys, threading, time, tandem
            sys.setswitchinterval(1000)  # so the main thread keeps the GIL until it gives it up
            turns = 0
            def count():
                global turns
                while True:
                    turns += 1
                    time.sleep(1e-4)
            def lets_others_run(function, step):
                before, end = turns, time.monotonic() + 10
                while turns == before and time.monotonic() < end:
                    function(a[: 20 * step : step, : 20 * step : step])
                return turns > before
            threading.Thread(target=count, daemon=True).start()
            tandem.enable()
            functions = np.linalg.det, np.linalg.slogdet, np.linalg.eigvalsh
            print({lets_others_run(f, step) for f in functions for step in (1, 2)})
        """
        self.assertEqual(python(MATRIX, program), "{True}\n")

    def test_a_daemon_thread_may_be_in_a_call_at_exit(self):
        program = """
            import threading, time, tandem
            tandem.enable()
            started = threading.Event()
            def work():
                while True:
                    np.linalg.det(a)
                    started.set()
            class Late:  # Python is finalizing by the time that this is deleted
                def __del__(self, sleep=time.sleep): sleep(0.2)
            threading.Thread(target=work, daemon=True).start()
            started.wait()
            time.late = Late()
        """
        self.assertEqual(python(MATRIX, program), "")

    def test_a_forked_child_goes_on_without_the_device(self):
        program = """
            import os, tandem
            tandem.enable()
            x = np.linalg.inv(a)
            if os.fork() == 0:
                assert np.allclose(np.linalg.inv(a), x)
                show()
                os._exit(0)
            assert os.wait()[1] == 0
        """
        output = python(MATRIX, program, flags=["-u", "-W", "ignore::DeprecationWarning"])
        self.assertEqual(output, "[('dgesv', 'forked', 1), ('dgesv', 'gpu', 1)]\n")


if __name__ == "__main__":
    if find_spec("numpy") is None:
        print(f"Skipped, because {sys.executable} lacks NumPy.")
        sys.exit(77)
    unittest.main()
