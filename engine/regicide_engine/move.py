"""Moves, and what they do."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from regicide_engine.cards import (
    JESTER,
    Card,
    cards_of,
    distinct_cards,
    format_cards,
    mask_of,
    parse_cards,
)
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError, NotationError, quoted
from regicide_engine.kernel import constants
from regicide_engine.kernel.constants import (
    ALL_CARDS,
    KIND_MASK,
    KIND_SHIFT,
    MAX_PLAYERS,
    NEXT_PLAYER_SHIFT,
)
from regicide_engine.keyboards import plain

_REMEMBERED_MOVES = 4096


class MoveKind(Enum):
    """What a player can do."""

    PLAY = constants.PLAY
    DISCARD = constants.DISCARD
    YIELD = constants.YIELD
    FLIP_JESTER = constants.FLIP_JESTER


_VERBS = {
    MoveKind.PLAY: "play",
    MoveKind.DISCARD: "discard",
    MoveKind.YIELD: "yield",
    MoveKind.FLIP_JESTER: "flip jester",
}
_KINDS = {verb.split()[0]: kind for kind, verb in _VERBS.items()}
_MOVE = re.compile(
    r"(?:(?P<verb>play|discard|yield|flip)(?:(?<=flip)[ _-](?:jester|joker|x))?\b)?"
    r"(?P<cards>.*?)(?: next (?P<seats>[0-9]{1,9}))?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Move:
    """One decision. It is well formed, but only a game can say whether it is legal."""

    kind: MoveKind
    cards: tuple[Card, ...] = ()
    next_player: int = 0
    """With a played Jester: who goes next, in seats after the mover (J1)."""

    def __post_init__(self) -> None:
        verb = _VERBS[checked_type(self.kind, "kind", MoveKind)]
        cards = distinct_cards(self.cards, "cards")
        seats = checked_number(self.next_player, "next_player", 0, MAX_PLAYERS - 1)
        object.__setattr__(self, "cards", cards)
        object.__setattr__(self, "next_player", seats)
        takes_cards = self.kind in (MoveKind.PLAY, MoveKind.DISCARD)
        if takes_cards != bool(cards):
            raise InputError("cards", f"'{verb}' {'needs' if takes_cards else 'takes no'} cards")
        if seats and not self._plays_jester:
            raise InputError("next_player", "goes only with a played Jester")

    @staticmethod
    def parse(text: str, field: str = "") -> "Move":
        """Read what `str` writes, in any letter case. Cards alone are a play."""
        match = _MOVE.fullmatch(" ".join(plain(checked_type(text, field, str)).split()))
        if match is None or not match[0]:
            raise NotationError(field, "expected a move, such as 'play AS 4C' or 'yield'")
        kind = _KINDS[(match["verb"] or "play").lower()]
        cards = parse_cards(match["cards"], field)
        try:
            return Move(kind, cards, int(match["seats"] or 0))
        except InputError as error:
            reason = "next " * (error.field == "next_player") + error.reason
            raise NotationError(field, f"{quoted(text)} is not a move ({reason})") from None

    @property
    def _plays_jester(self) -> bool:
        return self.kind is MoveKind.PLAY and JESTER in self.cards

    def __str__(self) -> str:
        text = f"{_VERBS[self.kind]} {format_cards(self.cards)}".rstrip()
        return f"{text} next {self.next_player}" if self._plays_jester else text

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


@dataclass(frozen=True, slots=True, kw_only=True)
class Effects:
    """What a move does, in facts that a player can check before any hidden card is seen."""

    damage: int
    defeats_enemy: bool
    exact_kill: bool
    wins_game: bool
    enemy_health_left: int
    shield_added: int
    cards_healed: int
    cards_drawn: int
    """By all seats together."""
    own_cards_drawn: int
    attack_to_pay: int
    cancels_immunity: bool
    power_blocked: bool
    """The play holds the suit that the enemy is immune to."""
    loses_game: bool
    """The move is certain to leave no legal move."""


def pack_move(move: Move) -> int:
    """The move as the kernel holds it. A single Jester takes the first Jester's bit."""
    kind: int = move.kind.value
    return mask_of(move.cards) | kind << KIND_SHIFT | move.next_player << NEXT_PLAYER_SHIFT


@lru_cache(maxsize=_REMEMBERED_MOVES)
def unpack_move(packed: int) -> Move:
    """The move that the kernel's integer stands for."""
    kind = MoveKind(packed >> KIND_SHIFT & KIND_MASK)
    return Move(kind, cards_of(packed & ALL_CARDS), packed >> NEXT_PLAYER_SHIFT)
