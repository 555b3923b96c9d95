"""The chances that go with one move: calibrated, and held within what is proved."""

import math
from collections.abc import Sequence

from regicide_engine.kernel.constants import MAX_JESTERS
from regicide_engine.position.view import View
from regicide_solver.advice import MAX_SIMULATIONS, ChanceRange, Medals
from regicide_solver.network.calibration import (
    LEAST_CHANCE,
    MOST_ODDS,
    Calibration,
    Kind,
    chance_of,
    log_odds,
)
from regicide_solver.network.rule_sets import is_official, is_usual
from regicide_solver.search.endgames import Proof
from regicide_solver.search.objectives import Task
from regicide_solver.search.ranking import RankedMove
from regicide_solver.stats import Z_95

_SOLO_ERROR, _PARTNERS_ERROR = 0.15, 0.3
"""In log-odds: the network's standard error, which the spread of the simulations does not show."""
_USUAL_RULES_ERROR, _RARE_RULES_ERROR = 0.2, 0.7
"""What house rules add to that."""
_BEST_MOVES_SHARE = 0.25
"""Of the simulations. A move with fewer has in effect had a shorter search."""
_SHORT_SIGHT, _SIGHT_SIMULATIONS = 2.0, 16
"""A short search also looks less far ahead. That error is the first over the root of the second
plus its simulations."""


class Forecast:
    """Makes the chances of one search, which had this `share` of its request's budget."""

    def __init__(
        self, view: View, task: Task, calibration: Calibration, simulations: int, share: float
    ) -> None:
        self.view, self.task, self._calibration = view, task, calibration
        # The fit is of what later searches add, and one who plays on unaided gets none.
        now, longest = (
            (round(simulations / share), MAX_SIMULATIONS) if task.levels.own is None else (0, 0)
        )
        self._enemies_left, self._simulations = view.castle.bit_count() + 1, now
        self._searched, kind = simulations, Kind.WIN
        self._network_error = _SOLO_ERROR if view.players == 1 else _PARTNERS_ERROR
        self._has_house_rules = not is_official(view.players, view.rules)
        if self._has_house_rules:
            usual, kind = is_usual(view.players, view.rules), Kind.HOUSE_RULES
            self._network_error += _USUAL_RULES_ERROR if usual else _RARE_RULES_ERROR
        self._line = calibration.line(kind, self._enemies_left, now)
        self._longest_line = calibration.line(kind, self._enemies_left, longest)

    def bounds(self, ranked: RankedMove, proof: Proof | None) -> tuple[float, float]:
        """The least and the most that the win chance can be."""
        if ranked.ends_game:
            return ranked.wins[0], ranked.wins[0]
        if proof is None or (self.task.for_medals and not proof.is_exact):
            return 0.0, 1.0
        return (proof.win, proof.win) if proof.is_exact else (proof.low, proof.high)

    def chance(self, ranked: RankedMove, proof: Proof | None) -> float:
        """To reach the objective that is played for."""
        low, high = self.bounds(ranked, proof)
        if low == high:
            return low
        shift, stretch = self._line
        return _within(low, chance_of(shift + stretch * log_odds(ranked.wins[0])), high)

    def doubt(
        self, ranked: RankedMove, proof: Proof | None, chance: float
    ) -> tuple[ChanceRange, float]:
        """The range of the promised chance, and the sampling error of the gap to the best move's.

        The range reaches to what a long search would promise. The calibration stretches the
        estimate's errors as it does the estimate.
        """
        low, high = self.bounds(ranked, proof)
        if low == high:  # It may be listed at less, below a move with a better medal.
            return ChanceRange(chance, max(chance, high)), 0.0
        estimate, odds, (_, stretch) = ranked.wins[0], log_odds(chance), self._line
        searched = min(self._searched, ranked.visits / _BEST_MOVES_SHARE)
        unseen = _SHORT_SIGHT / math.sqrt(searched + _SIGHT_SIMULATIONS)
        error = math.hypot(_in_log_odds(ranked.error, estimate), self._network_error, unseen)
        margin = Z_95 * stretch * error
        rise = self._rise(log_odds(estimate))
        fall, rise = (rise, 0.0) if rise < 0 else (0.0, rise)
        least = _within(low, chance_of(odds + fall - margin), chance)
        most = max(min(chance_of(odds + rise + margin), high), chance)
        gap_error = stretch * _in_log_odds(ranked.gap_error, estimate) * chance * (1 - chance)
        return ChanceRange(least, most), _within(ranked.gap_error / 2, gap_error, (high - low) / 2)

    def _rise(self, odds: float) -> float:
        """How much more a long search would promise, in log-odds."""
        (shift, stretch), (long_shift, long_stretch) = self._line, self._longest_line
        longest = _within(-MOST_ODDS, long_shift + long_stretch * odds, MOST_ODDS)
        return longest - _within(-MOST_ODDS, shift + stretch * odds, MOST_ODDS)

    def medals(self, ranked: RankedMove, proof: Proof | None, chance: float) -> Medals | None:
        """`chance` is that of the objective played for, and the others are made to fit it."""
        if self.view.players > 1:
            return None
        held_back, flips = self.task.jesters_held_back, self.view.jesters_left
        # By the further flips allowed, the chance to win with no more than those.
        within = {flips - held_back: chance}
        for kept in range(1, flips - held_back + 1):
            fewer = flips - held_back - kept
            within[fewer] = within[fewer + 1] * self._kept_share(ranked, proof, kept)
        for more in range(flips - held_back + 1, flips + 1):
            rescued = self._rescued_share(ranked.fallback, flips - more)
            within[more] = within[more - 1] + (1 - within[more - 1]) * rescued
        if flips > held_back and self.task.needs_a_flip(ranked.move):
            within[0] = 0.0
        used = self.view.jesters - flips
        gold, silver, bronze = (
            within[min(allowed - used, flips)] if allowed >= used else 0.0
            for allowed in range(MAX_JESTERS + 1)
        )
        return Medals(gold=gold, silver=silver - gold, bronze=bronze - silver)

    def _kept_share(self, ranked: RankedMove, proof: Proof | None, kept: int) -> float:
        """Of the wins that keep one Jester fewer."""
        wins, is_exact = ranked.wins, ranked.ends_game
        if proof is not None and proof.is_settled:
            wins, is_exact = (proof.win, proof.win_keeping_one, proof.win_keeping_two), True
        if wins[kept] == 0:
            return 0.0
        share = wins[kept] / max(wins[kept - 1], wins[kept], 0 if is_exact else LEAST_CHANCE)
        return share if is_exact else self._calibrated(Kind.MEDAL, share)

    def _rescued_share(self, wins: Sequence[float], kept: int) -> float:
        """Of the games that are not won keeping one Jester more."""
        if wins[kept] == 0:
            return 0.0
        missed = max(1 - wins[kept + 1], LEAST_CHANCE)
        return self._calibrated(Kind.RESCUE, (wins[kept] - wins[kept + 1]) / missed)

    def _calibrated(self, kind: Kind, estimate: float) -> float:
        kind = Kind.HOUSE_MEDAL if kind is Kind.MEDAL and self._has_house_rules else kind
        return self._calibration.chance(kind, estimate, self._enemies_left, self._simulations)


def _within(low: float, value: float, high: float) -> float:
    """If the bounds cross, the upper one holds."""
    value = low if value < low else value
    return high if value > high else value


def _in_log_odds(error: float, chance: float) -> float:
    """A standard error. A chance is taken to lie no nearer to 0 or 1 than its error."""
    return error / max(chance * (1 - chance), error, LEAST_CHANCE)
