"""The parts of a record, and their limits."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine.cards import Card, distinct_cards
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import CARDS, MAX_PLAYERS
from regicide_engine.move import Move

VERSION = 2
"""The newest version that is read, of both the text and the message. It added names and hints."""
MAX_TURNS = 1000
"""Several times the length of a long game."""
MAX_TITLE = 200


class Outcome(Enum):
    """How a record ends."""

    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Turn:
    """One move of any seat, and what the record's owner saw of the cards that it moved.

    A fact that follows from the record so far, such as the last Jack, may be left out.
    """

    move: Move
    healed: tuple[Card, ...] = ()
    """The cards that Hearts put under the tavern. Without them, less is known of the tavern."""
    drawn: tuple[Card, ...] = ()
    """The cards that the owner drew."""
    revealed: Card | None = None
    """The enemy that was turned up."""
    seat: int | None = None
    """Who moved, in seats after the owner. The rules decide that, so this is only checked."""
    tavern_size: int | None = None
    """The tavern's cards, if they were counted after this turn. The discard pile has the rest."""
    hinted: bool = False
    """The move was made on a hint, so it says nothing of the player's own skill."""

    def __post_init__(self) -> None:
        checked_type(self.move, "move", Move)
        checked_type(self.hinted, "hinted", bool)
        for name in ("healed", "drawn"):
            object.__setattr__(self, name, distinct_cards(getattr(self, name), name))
        if self.revealed is not None:
            checked_type(self.revealed, "revealed", Card)
        if self.seat is not None:
            object.__setattr__(self, "seat", checked_seat(self.seat, "seat"))
        if self.tavern_size is not None:
            size = checked_number(self.tavern_size, "tavern_size", 0, CARDS)
            object.__setattr__(self, "tavern_size", size)


def checked_seat(seat: object, field: str) -> int:
    """A seat of the largest table."""
    return checked_number(seat, field, 0, MAX_PLAYERS - 1)


def check_length(turns: int) -> None:
    """Raises `InputError` for more turns than a record may have."""
    if turns > MAX_TURNS:
        raise InputError("turns", f"a record holds at most {MAX_TURNS:,} turns")


def checked_title(title: object) -> str:
    """The title on one line."""
    line = " ".join(checked_type(title, "title", str).split())
    if len(line) > MAX_TITLE:
        raise InputError("title", f"has {len(line):,} characters; {MAX_TITLE} at most")
    if line != line.encode(errors="replace").decode():
        raise InputError("title", "holds bytes that are not text")
    return line
