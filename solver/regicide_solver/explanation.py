"""The case for a move. This module is quick to import."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine import Move


class ReasonKind(Enum):
    """What a reason is about."""

    CONTRAST = "contrast"
    """What the move keeps or avoids that its rival does not."""
    SEQUEL = "sequel"
    """What probably follows the move."""
    RISK = "risk"
    """The move's main risk."""


@dataclass(frozen=True, slots=True)
class Reason:
    """One sentence. Its wording may change."""

    kind: ReasonKind
    sentence: str
    chance: float | None = None
    """How often it came about after the move in sampled games. None for a fact of the rules."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """The search decides which move is better. These visible things point the same way."""

    move: Move
    rival: Move | None
    reasons: tuple[Reason, ...]
    """The contrasts, weightiest first; then at most one sequel, and at most one risk."""
