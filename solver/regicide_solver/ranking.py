"""What the searchers of one request have found out about each move."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regicide_solver.kernel.network import SHARE_BEATEN, WIN
from regicide_solver.searcher import Searcher

_PRIOR_RESULTS = 6
"""In a chance or a gap, the network's opinion counts as this many results."""
_USUAL_SPREAD = 0.07
"""The variance of one result as a share of p(1 - p), until results show otherwise."""

Wins = tuple[float, float, float]
"""The chances to win, to win keeping a Jester, and to win keeping two."""


@dataclass(frozen=True, slots=True)
class RankedMove:
    """A packed move as the search sees it, before calibration."""

    move: int
    wins: Wins
    fallback: Wins
    """The network's, if every Jester may be spent. Set only where some are held back."""
    error: float
    """The standard error of the win chance, from sampling alone."""
    gap_error: float
    visits: int
    reply: int | None
    """The second move of its best plan."""
    ends_game: bool
    """The chances are then exact."""


class Ranking:
    """The team's results, merged. `order` has the moves' places among `moves`, best first."""

    def __init__(self, team: Sequence[Searcher]) -> None:
        self._team = [each for each in team if each.simulations or each is team[0]]
        self._root, self._plans = team[0].root, team[0].plans
        count = int(self._root.count)
        self._best_plans = [np.asarray(each.root.best_plans)[:count].copy() for each in self._team]
        self.moves: list[int] = np.asarray(self._root.moves)[:count].tolist()
        self._trials = self._sum("trials")
        self.order: list[int] = np.argsort(-self._mean("scores"), kind="stable").tolist()
        self._estimates, self._priors = self._mean("estimates"), self._columns("priors")[0]
        self._totals, self._squares = self._sum("totals"), self._sum("squares")
        self._gap_squares = self._sum("gap_squares")
        # The best move's chances are the mean of its own results. A rival's follow from their
        # comparisons, which are far less noisy than its own mean.
        best = self.order[0]
        total = self._totals[best] + _PRIOR_RESULTS * self._priors[best]
        self._shift = total / (self._trials[best] + _PRIOR_RESULTS) - self._estimates[best]

    def at(self, place: int) -> RankedMove:
        """The move with this place among `moves`."""
        root, plan, trials = self._root, self._best_plans[0][place], int(self._trials[place])
        priors = self._priors[place]
        # The network gives 0 only for what cannot be, such as keeping a Jester that is spent.
        estimate = (self._estimates[place] + self._shift) * (priors > 0) if trials else priors
        prior = float(priors[WIN])
        spread = max(self._squares[place] - self._totals[place, WIN] ** 2 / max(trials, 1), 0.0)
        usual = _PRIOR_RESULTS * _USUAL_SPREAD * prior * (1 - prior)
        return RankedMove(
            move=self.moves[place],
            wins=tuple(estimate[:SHARE_BEATEN].tolist()),
            fallback=tuple(root.fallbacks[place, :SHARE_BEATEN].tolist()),
            error=math.sqrt(spread + usual) / (trials + _PRIOR_RESULTS),
            gap_error=math.sqrt(self._gap_squares[place] + usual) / (trials + _PRIOR_RESULTS),
            visits=sum(int(each.root.visits[place]) for each in self._team),
            reply=int(self._plans.lines[plan, 1]) if self._plans.lengths[plan] > 1 else None,
            ends_game=bool(root.ends_game[place]),
        )

    def _columns(self, name: str) -> list[NDArray[Any]]:
        """For each searcher, a field of each move's best plan."""
        pairs = zip(self._team, self._best_plans, strict=True)
        return [getattr(each.plans, name)[best_plans] for each, best_plans in pairs]

    def _sum(self, name: str) -> NDArray[Any]:
        first, *others = self._columns(name)
        return sum(others, first)

    def _mean(self, name: str) -> NDArray[Any]:
        """Of gaps to the most tried move, since only differences have meaning, by their trials."""
        columns = self._columns(name)
        if len(columns) == 1:
            return columns[0]
        anchor, values = self._trials.argmax(), np.array(columns)
        weights = np.array(self._columns("trials")) + 1 / len(columns)
        weights = weights.reshape(weights.shape + (1,) * (values.ndim - weights.ndim))
        gaps = ((values - values[:, anchor, None]) * weights).sum(axis=0) / weights.sum(axis=0)
        return np.asarray(gaps + values[:, anchor].mean(axis=0))
