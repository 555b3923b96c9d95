"""The case for a move. This module is quick to import."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from regicide_engine import Move
from regicide_engine.words import with_names
from regicide_solver.theme import Theme

NO_MATTER = "Any of these will do."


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
    theme: Theme | None = None
    """Of the idea that a contrast names."""


@dataclass(frozen=True, slots=True)
class Drawback:
    """What is wrong with a move. The sentence does not give away the better one."""

    move: Move
    sentence: str
    theme: Theme | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """The search decides which move is better. These visible things point the same way."""

    move: Move
    rival: Move | None
    reasons: tuple[Reason, ...]
    """At most two contrasts, weightiest first, and then at most one sequel."""
    drawbacks: tuple[Drawback, ...] = ()
    """In a hint, of the listed moves that are clearly worse."""

    def naming(self, names: Sequence[str]) -> "Explanation":
        """With a record's names for the partners."""
        reasons = (
            replace(each, sentence=with_names(each.sentence, names)) for each in self.reasons
        )
        faults = (
            replace(each, sentence=with_names(each.sentence, names)) for each in self.drawbacks
        )
        return replace(self, reasons=tuple(reasons), drawbacks=tuple(faults))
