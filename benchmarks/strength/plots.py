"""The two plots of the benchmarks page."""

from dataclasses import replace
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from benchmarks.strength.lines import GOLD, TABLES
from benchmarks.strength.results import Results, Summary
from benchmarks.strength.tables import headline, series
from regicide_solver.arena.sides import Method
from regicide_solver.stats import Bin

_FEWEST_DECISIONS = 100
_MARGIN = 1.4


def draw_time(results: Results, path: Path) -> None:
    figure, axes = _figure("Solo, Gold: win rate by time a move, with 95% intervals", (6.4, 4.0))
    network, *searches = series(results, GOLD)
    axes.axhspan(network.rate.low, network.rate.high, color="0.92")
    axes.axhline(network.rate.value, color="0.4", linestyle="--", label="Network alone")
    _rates(axes, searches, "Search", "o-", 1.0)
    if flat := series(results, replace(GOLD, method=Method.FLAT)):
        _rates(axes, flat, "Flat paired rollouts", "s", 1.06)
    millis = [each.line.millis for each in searches]
    axes.set(xscale="log", xlabel="Milliseconds a move", ylabel="Games won with Gold")
    axes.set_xlim(millis[0] / _MARGIN, millis[-1] * _MARGIN)
    axes.set_xticks(millis, list(map(str, millis)))
    axes.xaxis.set_minor_locator(NullLocator())
    _save(figure, axes, path)


def draw_reliability(results: Results, path: Path) -> None:
    figure, axes = _figure(
        f"Promises, in bins of {_FEWEST_DECISIONS} decisions or more", (5.2, 4.8)
    )
    axes.plot((0, 1), (0, 1), color="0.4", linestyle="--", label="Kept exactly")
    for name in ("Solo, Gold", "2 players"):
        fit = headline(results, TABLES[name]).calibration
        bins: list[Bin] = [b for b in fit.bins if b.decisions >= _FEWEST_DECISIONS] if fit else []
        areas = [8 + 2 * each.decisions**0.5 for each in bins]
        promised, won = [each.promised for each in bins], [each.won for each in bins]
        axes.scatter(promised, won, areas, alpha=0.7, label=name)
    axes.set(xlabel="Promised; larger dots hold more decisions", ylabel="Really won")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _save(figure, axes, path)


def _figure(title: str, inches: tuple[float, float]) -> tuple[Figure, Axes]:
    figure = Figure(figsize=inches, layout="constrained")
    axes = figure.add_subplot()
    axes.set_title(title, fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure, axes


def _rates(axes: Axes, found: list[Summary], label: str, style: str, shift: float) -> None:
    """`shift` moves the points aside, so that two intervals do not hide each other."""
    rates = [each.rate for each in found]
    errors = [[r.value - r.low for r in rates], [r.high - r.value for r in rates]]
    millis = [shift * each.line.millis for each in found]
    axes.errorbar(millis, [r.value for r in rates], errors, fmt=style, capsize=3, label=label)


def _save(figure: Figure, axes: Axes, path: Path) -> None:
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, dpi=110, metadata={"Software": None})
