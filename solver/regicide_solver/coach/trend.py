"""A player's level at each size of table, and how it has moved."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from regicide_solver.advice import ChanceRange
from regicide_solver.coach.notes import Notes
from regicide_solver.review.level import pooled_level

FEWEST_GAMES, LATEST_GAMES = 3, 20
_SHORTEST_RUN, _MOST_RUNS = 5, 12


class Point(NamedTuple):
    game: int
    """The last that it rests on."""
    level: float
    range: ChanceRange


@dataclass(frozen=True, slots=True, kw_only=True)
class TableLevel:
    players: int
    games: int
    level: float | None = None
    range: ChanceRange | None = None
    trend: tuple[Point, ...] = ()
    change: float | None = None
    """From the earlier half of the games to the later, if it is larger than their noise."""


def table_levels(games: dict[int, Notes]) -> list[TableLevel]:
    """The games are by their place in time."""
    told = [(at, notes) for at, notes in games.items() if notes.evidence]
    sizes = sorted({notes.players for _, notes in told})
    return [_level(n, [each for each in told if each[1].players == n]) for n in sizes]


def _level(players: int, games: list[tuple[int, Notes]]) -> TableLevel:
    if round(sum(notes.share for _, notes in games[-LATEST_GAMES:])) < FEWEST_GAMES:
        return TableLevel(players=players, games=len(games))
    now, runs = _point(games[-LATEST_GAMES:]), min(len(games) // _SHORTEST_RUN, _MOST_RUNS)
    return TableLevel(
        players=players,
        games=len(games),
        level=now.level,
        range=now.range,
        trend=_runs(games, runs) if runs > 1 else (),
        change=_change(*_runs(games, 2)) if runs > 1 else None,
    )


def _runs(games: Sequence[tuple[int, Notes]], count: int) -> tuple[Point, ...]:
    cuts = (len(games) * run // count for run in range(count + 1))
    return tuple(_point(games[first:last]) for first, last in pairwise(cuts))


def _point(games: Sequence[tuple[int, Notes]]) -> Point:
    evidence = [notes.evidence for _, notes in games if notes.evidence]
    return Point(games[-1][0], *pooled_level(evidence))


def _change(earlier: Point, later: Point) -> float | None:
    noise = math.hypot(*((each.range.high - each.range.low) / 2 for each in (earlier, later)))
    change = later.level - earlier.level
    return change if abs(change) > noise else None
