"""Seats and moves as players say them. Seats count from the listener's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from regicide_engine.cards import JESTER
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import JACK, MAX_PLAYERS, RANKS
from regicide_engine.move import Move, MoveKind

_PARTNER = re.compile(r"\b[Pp]artner ([1-3])\b")


def given_name(seat: int, names: Sequence[str]) -> str:
    """Empty for a seat that has none."""
    return names[seat] if seat < len(names) else ""


def seat_name(seat: int, names: Sequence[str] = ()) -> str:
    """What to call the player so many seats on."""
    return given_name(seat, names) or (f"partner {seat}" if seat else "you")


def seat_title(seat: int, names: Sequence[str] = ()) -> str:
    """The same, to begin a sentence."""
    return given_name(seat, names) or seat_name(seat).capitalize()


def with_names(sentence: str, names: Sequence[str]) -> str:
    """With a record's names in place of "partner 1" and so on. "You" stays.

    >>> with_names("Partner 1 draws, and partner 2's hand is full.", ("Ann", "", "Cy"))
    "Partner 1 draws, and Cy's hand is full."
    """
    return _PARTNER.sub(lambda said: given_name(int(said[1]), names) or said[0], sentence)


@contextmanager
def naming_players(names: Sequence[str]) -> Iterator[None]:
    """Puts the names into any InputError."""
    try:
        yield
    except InputError as error:
        raise type(error)(error.field, with_names(error.reason, names)) from None


def plays_jester(move: Move) -> bool:
    """Whether the move names who goes next (J1)."""
    return move.kind is MoveKind.PLAY and move.cards == (JESTER,)


def move_name(move: Move) -> str:
    """Such as "play AS 4C" or "flip a Jester", without who goes next."""
    if move.kind is MoveKind.FLIP_JESTER:
        return "flip a Jester"
    return "play the Jester" if plays_jester(move) else str(move).partition(" next ")[0]


def who_goes_next(
    move: Move, seat: int = 0, players: int = MAX_PLAYERS, names: Sequence[str] = ()
) -> str:
    """After that seat plays a Jester. Only a partner's Jester needs `players`."""
    chosen = (seat + move.next_player) % players
    is_listener = not (chosen or given_name(chosen, names))
    return "you go next" if is_listener else f"{seat_name(chosen, names)} goes next"


def move_words(move: Move, seat: int = 0, players: int = MAX_PLAYERS) -> str:
    """The whole move, made by that seat.

    >>> move_words(Move.parse("play X next 2"))
    'play the Jester; partner 2 goes next'
    """
    name = move_name(move)
    return f"{name}; {who_goes_next(move, seat, players)}" if plays_jester(move) else name


def royal_name(royal: int) -> str:
    """Its rank, as a word."""
    return ("Jack", "Queen", "King")[royal % RANKS - JACK]


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves cards and names as they are."""
    return text[:1].upper() + text[1:]
