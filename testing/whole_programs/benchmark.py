"""Times whole programs alone and under `tandem run`, each in a fresh process, and prints a Markdown table."""

import argparse
import csv
import json
import math
import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import programs

# These can hold OpenBLAS to slower kernels than it would choose, which would flatter Tandem.
HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")

# Half the digits. Rounding moves eigenvectors the most, by epsilon over the relative gap between their values.
TOLERANCE = math.sqrt(sys.float_info.epsilon)


@dataclass(frozen=True)
class Run:
    seconds: float
    check: float


class Failure(Exception):
    pass


def output_of(*command: str) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in HANDICAPS}
    result = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        raise Failure(f"`{' '.join(command)}` ended with status {result.returncode}")
    return result.stdout


def run(name: str, scale: float, under: Sequence[str] = ()) -> Run:
    return Run(**json.loads(output_of(*under, sys.executable, programs.__file__, name, str(scale))))


def compare(name: str, scale: float, tandem: str) -> tuple[Run, Run]:
    alone, with_tandem = run(name, scale), run(name, scale, [tandem, "run", "--"])
    if not (math.isfinite(alone.check) and math.isclose(alone.check, with_tandem.check, rel_tol=TOLERANCE)):
        raise Failure(f"the check value is {alone.check} alone, but {with_tandem.check} with Tandem")
    return alone, with_tandem


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def benchmark(names: Sequence[str], scale: float, tandem: str, csv_file: TextIO) -> bool:
    """Whether every program passed. One that fails does not stop the others."""
    table = csv.writer(csv_file, lineterminator="\n")
    table.writerow(["program", "size", "seconds alone", "seconds with Tandem", "gain", "status"])
    print_row("Program", "Size", "Seconds alone", "With Tandem", "Gain")
    print_row("---", "---", "---:", "---:", "---:")
    gains = []
    for name in names:
        program = programs.PROGRAMS[name]
        size = " x ".join(map(str, program.scaled(scale)))
        try:
            alone, with_tandem = compare(name, scale, tandem)
        except Failure as failure:
            print(f"{name} failed: {failure}", file=sys.stderr)
            table.writerow([program.call, size, "", "", "", "failed"])
            print_row(f"`{program.call}`", size, "", "", "failed")
            continue
        gains.append(alone.seconds / with_tandem.seconds)
        figures = (alone.seconds, with_tandem.seconds, gains[-1])
        table.writerow([program.call, size, *(f"{figure:.4g}" for figure in figures), "ok"])
        print_row(f"`{program.call}`", size, *(f"{figure:.2f}" for figure in figures))
    if len(gains) < len(names):
        return False
    print_row("geometric mean", "", "", "", f"{statistics.geometric_mean(gains):.2f}")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default, all: {', '.join(programs.PROGRAMS)}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--csv", type=Path, default=os.devnull, metavar="FILE", help="also writes the rows there")
    parser.add_argument("--tandem", default="tandem", metavar="PROGRAM", help="by default, the one on the PATH")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in programs.PROGRAMS]:
        parser.error(f"there is no program '{unknown[0]}'; choose from {', '.join(programs.PROGRAMS)}")
    if not 0 < arguments.scale < math.inf:
        parser.error("--scale must be a positive number")
    try:
        # This also spares the first program the slower start that CUDA has after a boot.
        print(output_of(arguments.tandem, "info"), file=sys.stderr)
        with arguments.csv.open("w", buffering=1, newline="", encoding="utf-8") as file:
            passed = benchmark(arguments.names or list(programs.PROGRAMS), arguments.scale, arguments.tandem, file)
    except (OSError, Failure) as error:
        parser.error(str(error))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
