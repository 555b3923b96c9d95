"""The plot of the benchmarks page."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from benchmarks.strength.lines import TABLES
from benchmarks.strength.results import Results
from benchmarks.strength.tables import headline
from regicide_solver.stats import Bin

_FEWEST_DECISIONS = 100


def draw_reliability(results: Results, path: Path) -> None:
    figure, axes = _figure(
        f"Predicted win rates, in bins of {_FEWEST_DECISIONS} decisions or more", (5.2, 4.8)
    )
    axes.plot((0, 1), (0, 1), color="0.4", linestyle="--", label="Exactly right")
    for name in ("Solo, Gold", "2 players"):
        fit = headline(results, TABLES[name]).calibration
        bins: list[Bin] = [b for b in fit.bins if b.decisions >= _FEWEST_DECISIONS] if fit else []
        areas = [8 + 2 * each.decisions**0.5 for each in bins]
        promised, won = [each.promised for each in bins], [each.won for each in bins]
        axes.scatter(promised, won, areas, alpha=0.7, label=name)
    axes.set(xlabel="Predicted; larger dots hold more decisions", ylabel="Really won")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _save(figure, axes, path)


def _figure(title: str, inches: tuple[float, float]) -> tuple[Figure, Axes]:
    figure = Figure(figsize=inches, layout="constrained")
    axes = figure.add_subplot()
    axes.set_title(title, fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure, axes


def _save(figure: Figure, axes: Axes, path: Path) -> None:
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, dpi=110, metadata={"Software": None})
