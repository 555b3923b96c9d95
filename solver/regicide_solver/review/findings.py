"""What a review finds. Every chance is that of reaching the objective, from 0 to 1."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine import Position
from regicide_engine.record.fields import Outcome
from regicide_solver.advice import Recommendation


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
    """The largest loss that the search's sampling could explain."""
    grade: Grade
    reasons: tuple[str, ...]
    """For an error or a great move: how it differs from its rival, in checkable facts."""
    decisions_left: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Swing:
    """How the chance moved by itself, from one of the owner's decisions to the next or the end."""

    turn: int
    """The move after which it began."""
    change: float
    events: tuple[str, ...]
    """What came to light. With none, the search only changed its mind."""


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
    """The sum of the losses, negated."""
    luck: float
    """The sum of the swings."""
    swings: tuple[Swing, ...]
    worst_turn: int | None
    """The inaccuracy, mistake or blunder with the largest loss."""
    interrupted: bool
    """`should_stop` ended the review, which covers only the decisions before that."""
    warnings: tuple[str, ...]
    seed: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """The owner's decisions in order, and what they add up to."""

    decisions: tuple[Decision, ...]
    summary: Summary
