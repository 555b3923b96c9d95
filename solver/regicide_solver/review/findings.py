"""What a review finds. Every chance is that of reaching the objective, from 0 to 1."""

from dataclasses import astuple, dataclass
from enum import Enum
from itertools import accumulate

from regicide_engine import Position
from regicide_engine.record.fields import Outcome as Outcome
from regicide_solver.advice import ChanceRange, Medals, Recommendation
from regicide_solver.explanation import Explanation
from regicide_solver.levels import ADVISED, Levels


class Grade(Enum):
    """A verdict on one move."""

    GREAT = "great"
    """The best move, well ahead of every other, and not the obvious one."""
    BEST = "best"
    GOOD = "good"
    """It gives up little, or no more than the search's noise."""
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


class Stake(Enum):
    """What a move is graded by: the objective or, once that is out of reach, the next best."""

    WIN = "win"
    SILVER = "silver"
    GOLD = "gold"
    MEDAL_POINTS = "medal-points"
    """Not used: a move is graded by the medal whose chance falls most."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Luck:
    """Changes of the chance that were not the owner's doing, by their cause."""

    draws: float = 0.0
    heals: float = 0.0
    enemies: float = 0.0
    """Their order."""
    partners: float = 0.0
    """All that happened in their turns. A record cannot tell their cards from their choices."""
    drift: float = 0.0
    """With no chance event, the search only changed its mind."""

    def __add__(self, other: "Luck") -> "Luck":
        sums = map(sum, zip(astuple(self), astuple(other), strict=True))
        return Luck(**dict(zip(self.__slots__, sums, strict=True)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One of the owner's moves that had an alternative, beside the best move of the same search."""

    turn: int
    """The index into the record's turns."""
    position: Position
    played: Recommendation
    best: Recommendation
    loss: float
    noise: float
    """The largest `stake_lost` that the search's sampling could explain."""
    grade: Grade
    reasons: tuple[str, ...]
    """For an error or a great move: how it differs from its rival, in checkable facts."""
    decisions_left: int
    stake: Stake = Stake.WIN
    stake_lost: float = 0.0
    medal_points_lost: float | None = None
    """In solo."""
    usual_loss: float = 0.0
    """The mean `loss` of players of the own level here. It is 0 without that level."""
    explanation: Explanation | None = None
    """What `reasons` are made from."""
    hinted: bool = False
    """The record says that it was made on a hint, so it counts as the best move."""
    seat: int = 0
    """Who chose, counted from the owner. All else is from that seat's view."""

    @property
    def is_error(self) -> bool:
        return self.grade in (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


@dataclass(frozen=True, slots=True, kw_only=True)
class Swing:
    """How the chance moved by itself, from one of the owner's decisions to the next or the end."""

    turn: int
    """The move after which it began."""
    change: float
    events: tuple[str, ...]
    """What came to light. With none, the search only changed its mind."""
    by_cause: Luck = Luck()


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """How one seat chose."""

    seat: int
    name: str
    given_away: float
    """The sum of the losses of its errors."""
    estimated_level: float | None = None
    estimated_level_range: ChanceRange | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """The whole game. `luck + skill` is `final_probability - start_probability`."""

    outcome: Outcome
    enemies_defeated: int
    jesters_used: int
    start_probability: float
    """At the owner's first turn."""
    final_probability: float
    """1 or 0, unless the game is unfinished."""
    skill: float
    """The usual losses less the owner's, and less any chance given up. At a level, 0 is usual."""
    luck: float
    """The sum of the swings."""
    swings: tuple[Swing, ...]
    worst_turn: int | None
    """The inaccuracy, mistake or blunder that is gravest."""
    interrupted: bool
    """`should_stop` ended the review, which covers only the decisions before that."""
    warnings: tuple[str, ...]
    seed: int
    estimated_level: float | None = None
    """That of the model players who give up as much as the owner did. None without a choice."""
    estimated_level_range: ChanceRange | None = None
    levels: Levels = ADVISED
    """Those that the chances and grades are for."""
    luck_by_cause: Luck = Luck()
    players: tuple[Player, ...] = ()
    """The owner, and then each other seat whose record was given."""
    story: tuple[str, ...] = ()
    """Where the game or the medal was lost, and a line on each Jester."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """The owner's decisions in order, and what they add up to."""

    decisions: tuple[Decision, ...]
    summary: Summary


def medal_chances(medals: Medals | None) -> list[float]:
    """Of Gold, of Silver or better, and of any win. They add up to the medal points."""
    return list(accumulate((medals.gold, medals.silver, medals.bronze) if medals else ()))
