"""Draws the manual's pictures from the CSV files in a folder, and writes them there.

programs.svg shows whole programs alone and with Tandem. It needs programs.csv, from whole_programs/benchmark.py.

lu_qr.svg shows LU's and QR's rates against n. For each of dgetrf and dgeqrf it needs the testing_* drivers'
ROUTINE_device.csv (--device --cusolver), ROUTINE_host.csv (--cusolver --staged) and ROUTINE_lapack.csv (-l).
"""

import argparse
import csv
import statistics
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


def read_table(path: Path, key: str, *columns: str) -> dict[str, list[float]]:
    """Returns each row's figures in those columns, by its key."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    if not rows:
        raise ValueError(f"{path} has no rows")
    for heading in (key, *columns, "status"):
        if heading not in rows[0]:
            raise ValueError(f"{path} has no column '{heading}'")
    if any(row["status"] != "ok" for row in rows):
        raise ValueError(f"{path} has a result that failed its check")
    try:
        return {row[key]: [float(row[column]) for column in columns] for row in rows}
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def draw(axes: Axes, folder: Path, routine: str, curves: list[Curve]) -> None:
    sizes: set[int] = set()
    for curve in curves:
        table = read_table(folder / f"{routine}_{curve.run}.csv", "n", curve.column)
        rates = {int(n): gigaflops / 1000 for n, (gigaflops,) in table.items()}
        axes.plot(list(rates), list(rates.values()), curve.style, color=curve.colour, label=curve.label, markersize=4)
        sizes.update(rates)
    axes.set_xscale("log", base=2)
    axes.set_xticks(sorted(sizes), [str(n) for n in sorted(sizes)])
    axes.set_ylim(bottom=0)
    axes.set(xlabel="n", ylabel="TFlop/s")
    axes.grid(color="#e5e5e5")
    axes.legend(loc="upper left", frameon=False)


def plot_rates(folder: Path) -> Figure:
    figure = Figure(figsize=(9, 6.5), layout="constrained")
    grid = figure.add_gridspec(len(ROUTINES), len(PLACES))
    for row, (routine, name) in enumerate(ROUTINES.items()):
        for column, (place, curves) in enumerate(PLACES.items()):
            axes = figure.add_subplot(grid[row, column], title=f"{name} ({routine}), {place}")
            draw(axes, folder, routine, curves)
    return figure


def plot_programs(folder: Path) -> Figure:
    table = read_table(folder / "programs.csv", "program", "gain", "seconds alone", "seconds with Tandem")
    names = sorted(table, key=table.__getitem__)  # the greatest gain is drawn last, at the top
    gains, alone, with_tandem = zip(*(table[name] for name in names))
    places = range(len(names))

    figure = Figure(figsize=(9, 1.4 + 0.36 * len(names)), layout="constrained")
    axes = figure.add_subplot(xlabel="seconds in a fresh process, with CUDA's start")
    axes.barh([y + 0.19 for y in places], alone, 0.38, color=LAPACK, label="alone")
    bars = axes.barh([y - 0.19 for y in places], with_tandem, 0.38, color=TANDEM, label="under tandem run")
    axes.bar_label(bars, [f"{gain:.1f}×" for gain in gains], padding=3, color=TANDEM, fontsize=8, fontweight="bold")
    axes.set_yticks(places, names)
    axes.margins(x=0.08, y=0.02)
    axes.set_axisbelow(True)
    axes.grid(axis="x", color="#e5e5e5")
    axes.set_title(f"Geometric mean of the gains: {statistics.geometric_mean(gains):.1f}×", loc="left")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncol=2, frameon=False, borderpad=0)
    return figure


# Each picture, the files that call for it, and what draws it.
PICTURES = [("programs.svg", "programs.csv", plot_programs), ("lu_qr.svg", "dge*.csv", plot_rates)]


def plot(folder: Path) -> None:
    pictures = [(name, make) for name, files, make in PICTURES if any(folder.glob(files))]
    if not pictures:
        raise ValueError(f"{folder} has no {' or '.join(files for _, files, _ in PICTURES)}")
    # The same data then give the same file, and its text stays text.
    matplotlib.rcParams.update({"svg.hashsalt": "tandem", "svg.fonttype": "none"})
    for name, make in pictures:
        make(folder).savefig(folder / name, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the CSV files are")
    arguments = parser.parse_args()
    try:
        plot(arguments.folder)
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
