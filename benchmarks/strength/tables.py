"""The tables of the benchmarks page. Each shows the longest budget that was measured for it."""

import re
from collections.abc import Iterator
from dataclasses import astuple, replace

from benchmarks.cells import Row, percent
from benchmarks.strength.lines import BASELINES, MEDAL_OBJECTIVES, TABLES, Line
from benchmarks.strength.results import Results, Summary, by_machine
from regicide_solver.stats import Interval, wilson

HEADLINE_MILLIS, QUICK_MILLIS = 20, 5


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
    yield "Time", "Games", "Won", "Luck-adjusted", "Network alone", "Off by"
    for name, line in TABLES.items():
        found = headline(results, line)
        if found.machine and (fit := found.calibration) and (adjusted := found.adjusted):
            held = Interval(*(min(each, 1.0) for each in astuple(adjusted)))
            rates = percent(found.rate), percent(held), f"{results[line].rate.value:.1%}"
            yield name, *_budget(found), *rates, f"{100 * fit.gap:.1f}"


def _baselines(results: Results) -> Iterator[Row]:
    yield "Time", "Games", "Won", "Enemies a game"
    others = [each for method in BASELINES for each in series(results, Line(method=method))[-1:]]
    if any(each.machine for each in others):
        for found in (*others, series(results, Line())[-1]):
            name = found.line.side.name.partition(",")[0]
            yield name, *_budget(found), percent(found.rate), f"{found.mean_enemies:.2f}"


def _medals(results: Results) -> Iterator[Row]:
    yield "Time", "Games", "Gold", "Silver", "Bronze"
    for objective in MEDAL_OBJECTIVES:
        if (found := results.get(Line(objective=objective, millis=QUICK_MILLIS))) is not None:
            counts, games = map(found.points.count, "321"), len(found.points)
            gold, *others = (wilson(count, games) for count in counts)
            shares = (f"{each.value:.1%}" for each in others)
            yield f"`{objective.value}`", *_budget(found), percent(gold), *shares


def _budget(found: Summary) -> tuple[str, str]:
    return f"{found.line.millis} ms" if found.line.millis else "", f"{len(found.won):,}"
