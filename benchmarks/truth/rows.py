"""Each listed move's figure, and a review's grade, against a longer search of that move alone."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import NamedTuple

from benchmarks.cells import Row
from benchmarks.truth.positions import NO_SEARCH, open_position, solver
from benchmarks.truth.runs import Run
from regicide_engine import Move, Position, Record, Turn
from regicide_solver import Limit, Options
from regicide_solver.review import Grade, review_game

_HINT, _REVIEW, _ALONE = Limit(simulations=800), Limit(simulations=300), Limit(simulations=2500)
_LISTED, _SEEDS, _BIG_LOSS = 5, 4, 0.2
_KINDS = {"Gold": True, "Casual partners": False}


class _Checked(NamedTuple):
    off: float
    is_held: bool
    behind_if_tied: float | None
    width_if_first: float | None


def _alone(position: Position, options: Options, move: Move) -> float:
    advice = solver().recommend(position, options, moves=(move,), limit=_ALONE, seed=0)
    return advice.recommendations[0].win_probability


def _check_rows(solo: bool, seed: int) -> list[_Checked]:
    if not (found := open_position(seed, solo=solo)):
        return []
    rows = solver().recommend(*found, limit=_HINT, top=_LISTED, seed=seed).recommendations
    truths = [_alone(*found, row.move) for row in rows]
    return [
        _Checked(
            off=abs(row.win_probability - truth),
            is_held=row.win_range.low <= truth <= row.win_range.high,
            behind_if_tied=max(truths) - truth if row.tied else None,
            width_if_first=row.win_range.high - row.win_range.low if row is rows[0] else None,
        )
        for row, truth in zip(rows, truths, strict=True)
        if row.win_range.high
    ]


def listed(run: Run) -> Iterator[Row]:
    yield (
        "Played for",
        "Moves",
        "Over 10 points off",
        "Ranges that hold",
        "Tied",
        "Of those, over 5 behind",
        "First range",
    )
    for kind, solo in _KINDS.items():
        rows = run.gathered(partial(_check_rows, solo))
        tied = [row.behind_if_tied for row in rows if row.behind_if_tied is not None]
        widths = [row.width_if_first for row in rows if row.width_if_first is not None]
        yield (
            kind,
            f"{len(rows):,}",
            f"{fmean(row.off > 0.1 for row in rows):.1%}",
            f"{fmean(row.is_held for row in rows):.1%}",
            f"{len(tied):,}",
            f"{fmean([behind > 0.05 for behind in tied] or [0]):.1%}",
            f"{100 * fmean(widths):.1f} points",
        )


def _check_grades(solo: bool, seed: int) -> list[bool]:
    """Of one move that gives up 20 points or a little more, since those are the hardest to see."""
    if not (found := open_position(seed, solo=solo)):
        return []
    position, options = found
    best, *others = solver().recommend(*found, limit=NO_SEARCH, top=1000).recommendations
    poor = [row for row in others if 0.08 < best.win_probability - row.win_probability < 0.3]
    if not poor:
        return []
    move = random.Random(seed).choice(poor).move
    best = solver().recommend(*found, limit=_HINT, top=1, seed=0).recommendations[0]
    played = _alone(*found, move)
    if best.win_probability - played < 0.15 or _alone(*found, best.move) - played < _BIG_LOSS:
        return []
    record = Record(start=position, turns=(Turn(move),))
    review = partial(review_game, limit=_REVIEW, objective=options.objective, levels=options.levels)
    grades = (review(solver(), record, seed=each).decisions[0].grade for each in range(_SEEDS))
    return [grade in (Grade.MISTAKE, Grade.BLUNDER) for grade in grades]


def blunders(run: Run) -> Iterator[Row]:
    yield "Played for", "Reviews of a move that gives up 20 points", "Called a mistake or blunder"
    for kind, solo in _KINDS.items():
        caught = run.gathered(partial(_check_grades, solo))
        yield kind, f"{len(caught):,}", f"{fmean(caught):.1%}"
