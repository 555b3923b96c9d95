"""What is asked of the solver, and what it answers."""

from dataclasses import dataclass, replace
from enum import Enum

from regicide_engine import Card, Effects, Move
from regicide_engine.checks import checked_number
from regicide_solver.explanation import Explanation

DEFAULT_MILLIS = 100
REVIEW_MILLIS = 60
"""For each decision of a review, so that a whole game takes a few seconds."""
DEFAULT_TOP = 3
MAX_MILLIS = 600_000
MAX_SIMULATIONS = 10_000_000
MAX_THREADS = 64
MAX_NAMED_MOVES = 64


class Objective(Enum):
    """What to play for. All but `WIN` are for solo games."""

    WIN = "win"
    SILVER = "silver"
    GOLD = "gold"
    BEST_MEDAL = "best-medal"


_MEDALS_COUNTED = dict.fromkeys(Objective, 3) | {Objective.GOLD: 1, Objective.SILVER: 2}


class StopReason(Enum):
    """Why the search ended."""

    TIME = "time"
    SIMULATIONS = "simulations"
    NO_LEGAL_MOVE = "no-legal-move"
    DECIDED = "decided"
    """The best move and its chance are proved, or every move loses at once."""
    INTERRUPTED = "interrupted"
    """The caller's `should_stop` said so."""
    NOT_STOPPED = "not-stopped"
    """A stream's advice so far."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """When to stop: at the first bound reached, or after 100 ms if there is none.

    A bound of 0 skips the search, which leaves the network's own ranking.
    """

    millis: int | None = None
    simulations: int | None = None

    def __post_init__(self) -> None:
        for name, most in (("millis", MAX_MILLIS), ("simulations", MAX_SIMULATIONS)):
            bound = getattr(self, name)
            if bound is not None:
                object.__setattr__(self, name, checked_number(bound, f"limit.{name}", 0, most))


@dataclass(frozen=True, slots=True)
class ChanceRange:
    """Where a chance lies, about 19 times in 20. The ends are equal if it is exact."""

    low: float
    high: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Medals:
    """The chance that a solo game ends with just that medal."""

    gold: float
    silver: float
    bronze: float

    @property
    def _shares(self) -> tuple[float, float, float]:
        return self.gold, self.silver, self.bronze

    def chance(self, objective: Objective) -> float:
        """Of the objective's medal or a better one."""
        return sum(self._shares[: _MEDALS_COUNTED[objective]])

    def with_chance(self, objective: Objective, chance: float) -> "Medals":
        """Scaled so that the objective has this chance."""
        old, counted, shares = self.chance(objective), _MEDALS_COUNTED[objective], self._shares
        reached = [each * chance / (old or 1) for each in shares[:counted]]
        reached[-1] = reached[-1] if old else chance
        missed = [each * (1 - chance) / max(1 - old, each, 1e-12) for each in shares[counted:]]
        gold, silver, bronze = *reached, *missed
        return Medals(gold=gold, silver=silver, bronze=bronze)


@dataclass(frozen=True, slots=True, kw_only=True)
class Recommendation:
    """One move, and the chance to reach the objective by making it and following the advice."""

    move: Move
    win_probability: float
    """Only a certain win has 1, and only a certain loss 0."""
    win_range: ChanceRange
    gap_error: float
    """The standard error of the gap between this move's chance and the best move's."""
    medals: Medals | None
    """In solo."""
    visits: int
    """The simulations that began with this move. With none, it is proved or the network's."""
    effects: Effects
    planned_discard: tuple[Card, ...]
    """How to pay the attack that the move leaves; empty if the move draws cards first."""
    planned_play: Move | None = None
    """Your next move in the search's line, if you go next and no new card comes first."""
    headline_probability: float = 0.0
    """The chance of the advice's `headline`."""
    tied: bool = False
    """The search has shown it to be about as good as the best move, which has this too."""
    unaided_probability: float | None = None
    """The network's chance at the `unaided_levels`, if they were given."""


def with_chance(row: Recommendation, chance: float, objective: Objective) -> Recommendation:
    """With another chance of the objective, and a range and medals that fit it."""
    reach = ChanceRange(min(row.win_range.low, chance), max(row.win_range.high, chance))
    medals = row.medals and row.medals.with_chance(objective, chance)
    return replace(row, win_probability=chance, win_range=reach, medals=medals)


@dataclass(frozen=True, slots=True, kw_only=True)
class Stats:
    """How much work went into an answer."""

    simulations: int
    evaluations: int
    """Moves valued by the network."""
    elapsed_millis: float
    stop_reason: StopReason
    seed: int
    """The seed that was given, or the one that was drawn."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """Recommendations, best first. If there are none, `warnings` says why."""

    recommendations: tuple[Recommendation, ...]
    warnings: tuple[str, ...]
    stats: Stats
    headline: Objective = Objective.WIN
    """What best tells the moves apart: in solo, the best medal that has a chance of 1% or more."""
    explanation: Explanation | None = None
    """Of the best move, in final advice that was asked to `explain`."""
    obvious: Recommendation | None = None
    """The move that a player would think of first, if it is not listed and is the rival."""

    @property
    def final(self) -> bool:
        """False while a stream has more to come."""
        return self.stats.stop_reason is not StopReason.NOT_STOPPED
