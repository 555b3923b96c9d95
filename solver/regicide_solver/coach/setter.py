"""Makes a puzzle of an error, and judges a try at one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from regicide_engine import Move, Position
from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.coach.examiner import Examiner, row_of
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.slips import Slip
from regicide_solver.reasons.explain import (
    chance_of,
    contrasts,
    every_contrast,
    gap_between,
    reasons_from,
)
from regicide_solver.reasons.lines import Line
from regicide_solver.reasons.themes import THEMES
from regicide_solver.theme import Theme

_LISTED, _MOST_ANSWERS = 5, 3
_TRY_SIMULATIONS = 400
AS_GOOD = 0.015
"""An answer's chance is within this of the best move's."""
_LEAST_SHARE, _SIDE_ISSUE = 0.15, 0.25
"""Of the gap: what the puzzle's theme must account for, and what is too little to distract."""


class Standard(NamedTuple):
    """How sure a puzzle must be."""

    simulations: int
    margin: float
    """How far behind the best every move but an answer must be."""


OWN = Standard(simulations=1000, margin=0.03)


class Try(NamedTuple):
    solved: bool
    why: str
    """Why the move fails, or why the answer is best. Empty if no idea says so."""
    stake: Objective = Objective.WIN
    lost: float = 0.0
    """How much of the chance of `stake` a wrong move gives up."""


def theme_of(slip: Slip) -> Theme | None:
    """The one that accounts for the error, or else that of its weightiest idea."""
    themes = [THEMES[idea] for idea in slip.ideas()]
    clear = (theme for theme in reversed(themes) if is_the_idea(slip.good, slip.bad, theme))
    return next(clear, themes[0]) if themes else None


def example_of(slip: Slip, theme: Theme) -> Puzzle | None:
    """None if no idea of the theme has words for the error."""
    if not (reason := _reason(slip.good, slip.bad, theme)):
        return None
    return Puzzle(
        position=slip.good.position,
        theme=theme,
        answers=(slip.good.move,),
        played=slip.bad.move,
        reason=reason,
        cost=slip.cost,
        is_clear=False,
    )


def examined(examiner: Examiner, example: Puzzle, standard: Standard = OWN) -> Puzzle | None:
    """Clear if a longer search confirms it, and None if that finds no fault in the move played."""
    position, moves = example.position, (example.answers[0], example.played)
    advice = examiner.search(position, standard.simulations, top=_LISTED, include=moves)
    behind = {row.move: shortfall(advice, row)[0] for row in advice.recommendations}
    if behind[example.played] <= max(behind[example.answers[0]], 0):
        return None
    example = replace(example, is_clear=False)
    answers = tuple(move for move in behind if behind[move] <= AS_GOOD)
    is_split = all(move in answers or behind[move] >= standard.margin for move in behind)
    if example.played in answers or len(answers) > _MOST_ANSWERS or not is_split:
        return example
    good, bad = (Line(position, row_of(move, advice)) for move in (answers[0], example.played))
    reason = _reason(good, bad, example.theme)
    if not reason or not is_the_idea(good, bad, example.theme):
        return example
    return replace(example, answers=answers, reason=reason, is_clear=True)


def _reason(good: Line, bad: Line, theme: Theme) -> str:
    told = [each for each in every_contrast(good, bad) if each.theme is theme][:1]
    return reasons_from(good, bad, told)[0].sentence if told else ""


def is_the_idea(good: Line, bad: Line, theme: Theme) -> bool:
    """Immunity has little worth of its own, so it is the idea where no other is."""
    worths, gap = defaultdict[Theme | None, float](float), gap_between(good.advised, bad.advised)
    for each in contrasts(good, bad):
        worths[each.theme] += each.worth
    own, most = worths[theme], max(worths.values())
    if theme is Theme.MIND_THE_IMMUNITY and most <= _SIDE_ISSUE * gap:
        return True
    return own == most and own >= _LEAST_SHARE * gap


def shortfall(advice: Advice, row: Recommendation) -> tuple[float, Objective]:
    """Behind the first move, in the chance to win or else in that of the medal in reach."""
    best = advice.recommendations[0]
    to_win, for_medal = (
        chance_of(best, aim) - chance_of(row, aim) for aim in (Objective.WIN, advice.headline)
    )
    is_for_medal = to_win < OWN.margin and for_medal > to_win
    return (for_medal, advice.headline) if is_for_medal else (to_win, Objective.WIN)


def judge_try(examiner: Examiner, position: Position, answers: Sequence[Move], move: Move) -> Try:
    """A move that is not listed, such as an over-payment, may yet prove as good."""
    if move in answers:
        return Try(True, "")
    answers = answers[:_MOST_ANSWERS]
    advice = examiner.search(position, _TRY_SIMULATIONS, moves=(*answers, move))
    bad = row_of(move, advice)
    lost, stake = shortfall(advice, bad)
    if lost <= AS_GOOD / 2:
        return Try(True, "")
    line = Line(position, bad)
    lines = [Line(position, row_of(answer, advice)) for answer in answers]
    found = [
        each
        for each in contrasts(lines[0], line)
        if all(each.idea(right).amount > each.idea(line).amount for right in lines)
    ]
    return Try(False, found[0].drawback(line).sentence if found else "", stake, lost)
