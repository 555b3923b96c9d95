"""Finds whether one move was an error, what it cost, and which theme it neglects."""

from dataclasses import dataclass

from regicide_engine import Move, Position
from regicide_solver.advice import Advice
from regicide_solver.coach.examiner import Examiner, row_of
from regicide_solver.explanation import Explanation
from regicide_solver.reasons.explain import explain, gap_between
from regicide_solver.search.taste import PEOPLE
from regicide_solver.theme import Theme

_SIMULATIONS = 60
_LEAST_GAP = 0.15
"""In log-odds, behind a hint's move. A smaller gap may be the search's noise."""
_LEAST_COST = 0.01


@dataclass(frozen=True, slots=True, kw_only=True)
class Slip:
    position: Position
    played: Move
    cost: float
    """In a regular player's chance to win. The solver's own hardly moves in solo."""
    explanation: Explanation

    @property
    def theme(self) -> Theme | None:
        return self.explanation.reasons[0].theme


def find_slip(examiner: Examiner, position: Position, played: Move) -> Slip | None:
    """The network screens the move. A hint's search must agree, and so must one for people."""
    for simulations in (0, _SIMULATIONS):
        hint = examiner.search(position, simulations, top=1, include=(played,))
        if _gap(hint, played) < _LEAST_GAP:
            return None
    better = hint.recommendations[0].move
    advice = examiner.search(position, _SIMULATIONS // 2, moves=(better, played), levels=PEOPLE)
    good, bad = row_of(better, advice), row_of(played, advice)
    if (cost := good.win_probability - bad.win_probability) < _LEAST_COST:
        return None
    explanation = explain(position, good, bad)
    return Slip(position=position, played=played, cost=cost, explanation=explanation)


def _gap(advice: Advice, played: Move) -> float:
    return gap_between(advice.recommendations[0], row_of(played, advice))
