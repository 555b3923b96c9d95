"""A position in which one idea decides the move. This module is quick to import."""

from dataclasses import dataclass
from zlib import crc32

from regicide_engine import Move, Position
from regicide_solver.theme import Theme


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    position: Position
    theme: Theme
    answers: tuple[Move, ...]
    """The best move, and then others that are as good."""
    played: Move
    reason: str
    cost: float
    """Of `played`, in a regular player's chance to win."""
    is_clear: bool = True
    """A long search has confirmed the margin, so it may be drilled."""

    @property
    def id(self) -> str:
        return f"{crc32(str(self.position).encode()):08x}" if self.is_clear else ""
