"""The tables of the benchmarks page. Each shows the longest budget that was measured for it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.cells import Row, gain, percent
from benchmarks.strength.lines import BASELINES, GOLD, MEDAL_OBJECTIVES, TABLES, Line
from benchmarks.strength.results import Results, Summary, by_machine
from regicide_solver.arena.sides import Method
from regicide_solver.stats import mcnemar, mean_interval, paired_difference

HEADLINE_MILLIS = 20


def series(results: Results, line: Line) -> list[Summary]:
    """The lines that differ from this one only in their time, shortest first."""
    found = (each for each in results.values() if replace(each.line, millis=line.millis) == line)
    return sorted(found, key=lambda each: each.line.millis)


def headline(results: Results, line: Line) -> Summary:
    return [each for each in series(results, line) if each.line.millis <= HEADLINE_MILLIS][-1]


def filled(page: str, results: Results) -> str:
    """Replaces the tables that follow each `<!-- name -->`, with one for each machine."""
    for name, rows in (
        ("win rates", _win_rates),
        ("time", _time),
        ("baselines", _baselines),
        ("medals", _medals),
    ):
        tables = (_markdown(machine, *rows(own)) for machine, own in by_machine(results).items())
        page = re.sub(rf"(?<=<!-- {name} -->\n)(\n(\|.*\n)+)+", "".join(tables), page)
    return page


def _markdown(machine: str, headings: Row, *rows: Row) -> str:
    if not rows:
        return ""
    columns = [each for each in zip((machine, *headings), *rows, strict=True) if any(each[1:])]
    head, *body = (f"| {' | '.join(row)} |\n" for row in zip(*columns, strict=True))
    return f"\n{head}{'|---' * len(columns)}|\n{''.join(body)}"


def _win_rates(results: Results) -> Iterator[Row]:
    yield "Time", "Games", "Won", "Network alone", "Decisions", "Off by", "Brier (a constant's)"
    for name, line in TABLES.items():
        found = headline(results, line)
        if found.machine and (fit := found.calibration):
            rates = percent(found.rate), percent(results[line].rate)
            decisions = f"{sum(each.decisions for each in fit.bins):,}"
            scores = f"{fit.brier:.4f} ({fit.brier_of_overall_rate:.4f})"
            yield name, *_budget(found), *rates, decisions, f"{100 * fit.gap:.1f}", scores


def _time(results: Results) -> Iterator[Row]:
    yield "Time", "Games", "Gold", "Compared with", "Gain, in points"
    network, *searches = series(results, GOLD)
    if len(searches) < 2:
        return
    yield "Network alone", *_budget(network), percent(network.rate), "", ""
    for found in searches:
        yield "Search", *_budget(found), percent(found.rate), "the network", _gain(found, network)
    if quick := results.get(replace(GOLD, millis=5)):
        for flat in series(results, replace(GOLD, method=Method.FLAT)):
            compared = "the 5 ms search", _gain(flat, quick)
            yield "Flat paired rollouts", *_budget(flat), percent(flat.rate), *compared


def _baselines(results: Results) -> Iterator[Row]:
    yield "Time", "Games", "Won", "Enemies a game"
    others = [each for method in BASELINES for each in series(results, Line(method=method))[-1:]]
    if any(each.machine for each in others):
        for found in (*others, series(results, Line())[-1]):
            name = found.line.side.name.partition(",")[0]
            yield name, *_budget(found), percent(found.rate), f"{found.mean_enemies:.2f}"


def _medals(results: Results) -> Iterator[Row]:
    yield "Time", "Games", "Gold", "Silver", "Bronze", "Points", "Behind the first by"
    lines = (Line(objective=each, millis=HEADLINE_MILLIS) for each in MEDAL_OBJECTIVES)
    measured = [results[line] for line in lines if line in results]
    for found in measured:
        shares = (f"{found.points.count(points) / len(found.points):.1%}" for points in "321")
        mean = mean_interval(list(map(int, found.points))).value
        pairs = zip(measured[0].points, found.points, strict=False)
        gap = mean_interval([int(a) - int(b) for a, b in pairs])
        behind = f"{gap.value:.3f} ({gap.low:.3f} to {gap.high:.3f})" * (found is not measured[0])
        yield f"`{found.line.objective.value}`", *_budget(found), *shares, f"{mean:.3f}", behind


def _budget(found: Summary) -> tuple[str, str]:
    return f"{found.line.millis} ms" if found.line.millis else "", f"{len(found.won):,}"


def _gain(first: Summary, second: Summary) -> str:
    pairs = list(zip(first.won, second.won, strict=False))
    split = pairs.count(("1", "0")), pairs.count(("0", "1"))
    return f"{gain(paired_difference(*split, len(pairs)))}, p = {mcnemar(*split):.1g}"
