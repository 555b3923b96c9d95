"""The case for a move. This module is quick to import."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine import Move


class ReasonKind(Enum):
    """What a reason is about."""

    CONTRAST = "contrast"
    """What the move keeps or avoids that its rival does not."""
    SEQUEL = "sequel"
    """The plan for the next move."""
    RISK = "risk"
    """Not used."""


@dataclass(frozen=True, slots=True)
class Reason:
    """One sentence. Its wording may change."""

    kind: ReasonKind
    sentence: str
    chance: float | None = None
    """Always None, since each reason is a fact of the rules."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """The search decides which move is better. These visible things point the same way."""

    move: Move
    rival: Move | None
    reasons: tuple[Reason, ...]
    """At most two contrasts, weightiest first, and then at most one sequel."""
