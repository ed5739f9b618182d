"""Usage: benchmark_tests.py TANDEM_PROGRAM [UNITTEST_ARGUMENT...]

Runs the benchmark at a tiny scale, with every call sent to the simulator.
"""

import csv
import os
import re
import statistics
import subprocess
import sys
import tempfile
import unittest
from importlib.util import find_spec
from pathlib import Path

TANDEM = sys.argv.pop(1)
BENCHMARK = Path(__file__).with_name("benchmark.py")


def needs(package):
    return unittest.skipUnless(find_spec(package), f"{sys.executable} lacks {package}")


@needs("scipy")
class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.table, self.log, self.impostor = (Path(folder.name, name) for name in ("table.csv", "log", "impostor"))

    def benchmark(self, *arguments, tandem=TANDEM, **variables):
        variables |= {"TANDEM_BACKEND": "sim", "TANDEM_OFFLOAD": "always", "TANDEM_LOG_FILE": self.log}
        command = [sys.executable, BENCHMARK, "--tandem", tandem, "--scale", "0.01", "--csv", self.table, *arguments]
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)

    def column(self, heading):
        return [row[heading] for row in csv.DictReader(self.table.read_text().splitlines())]

    def all_pass(self, names, routines):
        result = self.benchmark(*names)
        self.assertEqual(result.returncode, 0, result)
        self.assertEqual(self.column("status"), ["ok"] * len(names))
        self.assertLessEqual(routines, set(re.findall(r"tandem: (\w+) .*path=(?!host)", self.log.read_text())))

        alone, with_tandem, gains = (
            list(map(float, self.column(heading))) for heading in ("seconds alone", "seconds with Tandem", "gain")
        )
        for before, after, gain in zip(alone, with_tandem, gains):
            self.assertAlmostEqual(before / after, gain, delta=2e-3 * gain)  # each has four digits
        mean = float(re.findall(r"geometric mean[ |]+([0-9.]+)", result.stdout)[0])
        self.assertAlmostEqual(mean, statistics.geometric_mean(gains), delta=0.005 + 1e-3 * mean)


class NumpyAndScipy(Case):
    def test_the_programs_agree_and_reach_the_device(self):
        names = ["solve", "inv", "qr", "eigh", "svd", "eig", "product", "generalized_eigh", "expm", "rbf"]
        self.all_pass(names, {"dgesv", "dgeqrf", "dorgqr", "dsyevd", "dgesdd", "dgemm", "dsygvd"})


@needs("sklearn")
class ScikitLearn(Case):
    def test_the_programs_agree_and_reach_the_device(self):
        self.all_pass(["pca", "linear_regression", "ridge"], {"dgesdd", "dgelsd", "dsyrk"})


class Runner(Case):
    def test_a_wrong_answer_or_a_crash_fails_and_leaves_no_mean(self):
        self.impostor.write_text("""#!/bin/sh
            [ -z "$OPENBLAS_CORETYPE$OPENBLAS_L2_SIZE" ] || exit 9
            case $5 in
                solve) echo '{"seconds": 1, "check": 1}' ;;
                inv) exit 3 ;;
                qr) shift 2; exec "$@" ;;
            esac
        """)
        self.impostor.chmod(0o755)
        handicaps = {"OPENBLAS_CORETYPE": "Prescott", "OPENBLAS_L2_SIZE": "256"}
        result = self.benchmark("solve", "inv", "qr", tandem=self.impostor, **handicaps)
        self.assertEqual(result.returncode, 1, result)
        self.assertRegex(result.stderr, r"solve failed: .* but 1 with Tandem\ninv failed: .* status 3\n")
        self.assertEqual(self.column("status"), ["failed", "failed", "ok"])
        self.assertNotIn("mean", result.stdout)

    def test_a_bad_argument_is_named(self):
        for arguments, cause in ((["lu"], "no program 'lu'"), (["--scale=0"], "positive"), (["--tandem=/no"], "'/no'")):
            result = self.benchmark(*arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)

    def test_the_check_value_ignores_signs_and_nothing_else(self):
        import programs

        def check(values, vectors):
            return programs.check_value([values, vectors])

        values, vectors = 1e9 * programs.uniform(20), programs.uniform(20, 20)
        right = check(values, vectors)
        self.assertEqual(check(values, -vectors), right)
        for wrong in (check(values[::-1], vectors), check(values, vectors.T), check(values, vectors * (1 + 1e-6))):
            self.assertGreater(abs(wrong / right - 1), 1e-7)


if __name__ == "__main__":
    unittest.main(verbosity=2)
