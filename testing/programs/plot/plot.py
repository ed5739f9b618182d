"""Plots LU's and QR's rates against n, from the testing_* drivers' CSV.

For each of dgetrf and dgeqrf the folder holds ROUTINE_device.csv (--device --cusolver),
ROUTINE_host.csv (--cusolver --staged) and ROUTINE_lapack.csv (-l).
"""

import argparse
import csv
from dataclasses import dataclass
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Curve:
    label: str
    run: str  # the end of the file's name
    column: str
    colour: str
    style: str


ROUTINES = {"dgetrf": "LU", "dgeqrf": "QR"}
TANDEM, CUSOLVER, LAPACK = "#0072b2", "#d55e00", "#666666"
PLACES = {
    "matrix on the GPU": [
        Curve("Tandem", "device", "GFlop/s", TANDEM, "o-"),
        Curve("cuSOLVER", "device", "cuSOLVER GFlop/s", CUSOLVER, "s-"),
    ],
    "from host memory and back": [
        Curve("Tandem", "host", "GFlop/s", TANDEM, "o-"),
        Curve("cuSOLVER, Tandem's copies", "host", "staged cuSOLVER GFlop/s", CUSOLVER, "^--"),
        Curve("cuSOLVER, cudaMemcpy", "host", "cuSOLVER GFlop/s", CUSOLVER, "s-"),
        Curve("host LAPACK", "lapack", "LAPACK GFlop/s", LAPACK, "d-"),
    ],
}


def read_rates(path: Path, column: str) -> dict[int, float]:
    """Returns TFlop/s by n."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    if not rows:
        raise ValueError(f"{path} has no rows")
    for heading in ("n", column, "status"):
        if heading not in rows[0]:
            raise ValueError(f"{path} has no column '{heading}'")
    if any(row["status"] != "ok" for row in rows):
        raise ValueError(f"{path} has a result that failed its check")
    try:
        return {int(row["n"]): float(row[column]) / 1000 for row in rows}
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def draw(axes: Axes, folder: Path, routine: str, curves: list[Curve]) -> None:
    sizes: set[int] = set()
    for curve in curves:
        rates = read_rates(folder / f"{routine}_{curve.run}.csv", curve.column)
        axes.plot(list(rates), list(rates.values()), curve.style, color=curve.colour, label=curve.label, markersize=4)
        sizes.update(rates)
    axes.set_xscale("log", base=2)
    axes.set_xticks(sorted(sizes), [str(n) for n in sorted(sizes)])
    axes.set_ylim(bottom=0)
    axes.set(xlabel="n", ylabel="TFlop/s")
    axes.grid(color="#e5e5e5")
    axes.legend(loc="upper left", frameon=False)


def plot(folder: Path, output: Path) -> None:
    # The same data then give the same file, and its text stays text.
    matplotlib.rcParams.update({"svg.hashsalt": "tandem", "svg.fonttype": "none"})
    figure = Figure(figsize=(9, 6.5), layout="constrained")
    grid = figure.add_gridspec(len(ROUTINES), len(PLACES))
    for row, (routine, name) in enumerate(ROUTINES.items()):
        for column, (place, curves) in enumerate(PLACES.items()):
            axes = figure.add_subplot(grid[row, column], title=f"{name} ({routine}), {place}")
            draw(axes, folder, routine, curves)
    figure.savefig(output, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the CSV files are")
    parser.add_argument("output", type=Path, help="the picture to write, as in lu_qr.svg")
    arguments = parser.parse_args()
    try:
        plot(arguments.folder, arguments.output)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
