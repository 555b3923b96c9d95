"""Makes a puzzle of an error, and judges a try at one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from regicide_engine import Move, Position
from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.coach.examiner import Examiner, row_of
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.slips import Slip
from regicide_solver.reasons.explain import chance_of, contrasts, explain
from regicide_solver.reasons.lines import Line

_LISTED, _MOST_ANSWERS = 5, 3
_TRY_SIMULATIONS = 400
AS_GOOD = 0.015
"""An answer's chance is within this of the best move's."""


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


def puzzle_of(examiner: Examiner, slip: Slip, standard: Standard = OWN) -> Puzzle | None:
    """None if no idea explains the error, or the longer search finds it to be none."""
    if slip.theme is None:
        return None
    position, better = slip.position, slip.explanation.move
    advice = examiner.search(
        position, standard.simulations, top=_LISTED, include=(slip.played, better)
    )
    best, played = advice.recommendations[0], row_of(slip.played, advice)
    if played is best:
        return None
    example = Puzzle(
        position=position,
        theme=slip.theme,
        answers=(better,),
        played=slip.played,
        reason=slip.explanation.reasons[0].sentence,
        cost=slip.cost,
        is_clear=False,
    )
    leads = {row.move: shortfall(advice, row)[0] for row in advice.recommendations}
    answers = tuple(move for move in leads if leads[move] <= AS_GOOD)
    others = (leads[move] for move in leads if move not in answers)
    if slip.played in answers or len(answers) > _MOST_ANSWERS or min(others) < standard.margin:
        return example
    reason = explain(position, best, played).reasons[0]
    if reason.theme is not slip.theme:
        return example
    return replace(example, answers=answers, reason=reason.sentence, is_clear=True)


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
    advice = examiner.search(position, _TRY_SIMULATIONS, moves=(answers[0], move))
    good, bad = row_of(answers[0], advice), row_of(move, advice)
    lost, stake = shortfall(advice, bad)
    if lost <= AS_GOOD / 2:
        return Try(True, "")
    line = Line(position, bad)
    found = contrasts(Line(position, good), line)
    return Try(False, found[0].drawback(line).sentence if found else "", stake, lost)
