"""Finds whether one move was an error, what it cost, and which ideas it neglects."""

from dataclasses import dataclass

from regicide_engine import Move, Position
from regicide_solver.advice import Advice
from regicide_solver.coach.examiner import Examiner, row_of
from regicide_solver.reasons import deeds
from regicide_solver.reasons.explain import every_contrast, gap_between
from regicide_solver.reasons.lines import Line
from regicide_solver.reasons.themes import THEMES
from regicide_solver.search.taste import PEOPLE

_SIMULATIONS = 60
_LEAST_GAP = 0.15
"""In log-odds, behind a hint's move. A smaller gap may be the search's noise."""
_LEAST_COST = 0.01


@dataclass(frozen=True, slots=True)
class Slip:
    good: Line
    bad: Line
    """Both with the chances of a regular player, since the solver's own hardly move in solo."""

    @property
    def cost(self) -> float:
        return self.good.advised.win_probability - self.bad.advised.win_probability

    def ideas(self) -> tuple[str, ...]:
        """The names of those that the better move follows more, from the weightiest down."""
        names = [each.idea.__name__ for each in every_contrast(self.good, self.bad)]
        if _overkills(self.bad) and not _overkills(self.good):
            names.append(deeds.wait_for_an_exact_kill.__name__)
        return tuple(name for name in dict.fromkeys(names) if name in THEMES)


def find_slip(examiner: Examiner, position: Position, played: Move) -> Slip | None:
    """The network screens the move. A hint's search must agree, and so must one for people."""
    for simulations in (0, _SIMULATIONS):
        hint = examiner.search(position, simulations, top=1, include=(played,))
        if _gap(hint, played) < _LEAST_GAP:
            return None
    better = hint.recommendations[0].move
    advice = examiner.search(position, _SIMULATIONS // 2, moves=(better, played), levels=PEOPLE)
    slip = Slip(*(Line(position, row_of(move, advice)) for move in (better, played)))
    return slip if slip.cost >= _LEAST_COST else None


def _overkills(line: Line) -> bool:
    return line.effects.defeats_enemy and not line.effects.exact_kill


def _gap(advice: Advice, played: Move) -> float:
    return gap_between(advice.recommendations[0], row_of(played, advice))
