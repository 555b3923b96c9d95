"""The tables of the benchmarks page. Each shows the longest budget that was measured for it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from benchmarks.strength.lines import BASELINES, GOLD, TABLES, Line
from benchmarks.strength.results import Results, Summary
from regicide_solver import Objective
from regicide_solver.rates import Interval, mcnemar, mean_interval, paired_difference
from regicide_solver.sides import Method

HEADLINE_MILLIS = 20


def series(results: Results, line: Line) -> list[Summary]:
    """The lines that differ from this one only in their time, shortest first."""
    found = (each for each in results.values() if replace(each.line, millis=line.millis) == line)
    return sorted(found, key=lambda each: each.line.millis)


def headline(results: Results, line: Line) -> Summary:
    return [each for each in series(results, line) if each.line.millis <= HEADLINE_MILLIS][-1]


def filled(page: str, results: Results) -> str:
    """Replaces the table that follows each `<!-- name -->`."""
    for name, rows in (
        ("win rates", _win_rates),
        ("time", _time),
        ("baselines", _baselines),
        ("medals", _medals),
        ("calibration", _calibration),
    ):
        table = "".join(_markdown(rows(results)))
        page = re.sub(rf"(?<=<!-- {name} -->\n\n)(\|.*\n)+", table, page)
    return page


def _markdown(rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    for place, row in enumerate(rows):
        yield f"| {' | '.join(row)} |\n"
        if place == 0:
            yield "|---" * len(row) + "|\n"


def _win_rates(results: Results) -> Iterator[tuple[str, ...]]:
    yield "Game", "Time a move", "Games", "Won", "Network alone"
    for name, line in TABLES.items():
        found = headline(results, line)
        yield name, *_budget(found), _rate(found.rate), _rate(results[line].rate)


def _time(results: Results) -> Iterator[tuple[str, ...]]:
    yield "Player", "Time a move", "Games", "Gold", "Compared with", "Gain, in points"
    searches = series(results, GOLD)
    network = searches[0]
    yield "Network alone", *_budget(network), _rate(network.rate), "", ""
    for found in searches[1:]:
        yield "Search", *_budget(found), _rate(found.rate), "the network", _gain(found, network)
    quick = results[replace(GOLD, millis=5)]
    for flat in series(results, replace(GOLD, method=Method.FLAT)):
        gain = _gain(flat, quick)
        yield "Flat paired rollouts", *_budget(flat), _rate(flat.rate), "the 5 ms search", gain


def _baselines(results: Results) -> Iterator[tuple[str, ...]]:
    yield "Player", "Time a move", "Games", "Won", "Enemies a game"
    for method in (*BASELINES, Method.SEARCH):
        for found in series(results, Line(method=method))[-1:]:
            name = found.line.side.name.partition(",")[0]
            yield name, *_budget(found), _rate(found.rate), f"{found.mean_enemies:.2f}"


def _medals(results: Results) -> Iterator[tuple[str, ...]]:
    yield "Objective", "Time a move", "Games", "Gold", "Silver", "Bronze", "Points", "Behind by"
    best = headline(results, Line(objective=Objective.BEST_MEDAL))
    for objective in reversed(Objective):
        found = results[replace(best.line, objective=objective)]
        shares = (f"{found.points.count(points) / len(found.points):.1%}" for points in "321")
        mean = mean_interval(list(map(int, found.points))).value
        gap = mean_interval(
            [int(a) - int(b) for a, b in zip(best.points, found.points, strict=False)]
        )
        behind = "" if found is best else f"{gap.value:.3f} ({gap.low:.3f} to {gap.high:.3f})"
        yield f"`{objective.value}`", *_budget(found), *shares, f"{mean:.3f}", behind


def _calibration(results: Results) -> Iterator[tuple[str, ...]]:
    yield "Game", "Decisions", "Off by, in points", "Brier score", "That of a constant promise"
    for name, line in TABLES.items():
        if fit := headline(results, line).calibration:
            decisions = sum(each.decisions for each in fit.bins)
            scores = f"{fit.brier:.4f}", f"{fit.brier_of_overall_rate:.4f}"
            yield name, f"{decisions:,}", f"{100 * fit.gap:.1f}", *scores


def _budget(found: Summary) -> tuple[str, str]:
    return f"{found.line.millis} ms" if found.line.millis else "", f"{len(found.won):,}"


def _rate(rate: Interval) -> str:
    return f"{rate.value:.1%} ({100 * rate.low:.1f} to {100 * rate.high:.1f})"


def _gain(first: Summary, second: Summary) -> str:
    pairs = list(zip(first.won, second.won, strict=False))
    split = pairs.count(("1", "0")), pairs.count(("0", "1"))
    gap = paired_difference(*split, len(pairs))
    ends = f"{100 * gap.low:+.1f} to {100 * gap.high:+.1f}"
    return f"{100 * gap.value:+.1f} ({ends}), p = {mcnemar(*split):.1g}"
