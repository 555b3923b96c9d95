"""A position as a person gives it: what the player to move knows, perhaps with gaps."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine.cards import Card, sorted_cards
from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import (
    ATTACK_STEP,
    HEALTH_STEP,
    JACK,
    JACK_ATTACK,
    JACK_HEALTH,
    RANKS,
    ROYALS,
)

HEALTH_BONUS_RANGE = (1 - JACK_HEALTH, 40)
ATTACK_BONUS_RANGE = (-JACK_ATTACK, 20)


class Phase(Enum):
    """Whether the mover is to play (step 1) or to pay an attack (step 4)."""

    PLAY = "play"
    DISCARD = "discard"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """House rules H1 to H4. The defaults are the official rules."""

    hand_limit: int | None = None
    jesters: int | None = None
    enemy_health_bonus: int = 0
    enemy_attack_bonus: int = 0
    solo_yield: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Layer:
    """A stretch of the tavern whose order is unknown (K2)."""

    size: int | None = None
    """The number of `cards`, if absent."""
    cards: tuple[Card, ...] = ()
    """Those known to be in the layer. Any beyond `size` are in partners' hands (K4)."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", sorted_cards(self.cards))


@dataclass(frozen=True, slots=True, kw_only=True)
class Partner:
    """What the mover knows of another player."""

    hand_size: int | None = None
    """A full hand, if absent."""
    known_cards: tuple[Card, ...] = ()
    yielded: bool = False
    """On their last turn (P4)."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "known_cards", sorted_cards(self.known_cards, "known_cards"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """What the player to move knows. It is checked, and its gaps are filled, when it is used.

    >>> print(Position.parse("enemy=jh hand=4c as"))
    hand=AS,4C enemy=JH
    """

    players: int = 1
    hand: tuple[Card, ...] = ()
    enemy: Card
    phase: Phase = Phase.PLAY
    damage: int = 0
    shield: int = 0
    table: tuple[Card, ...] = ()
    """The cards played against this enemy."""
    discard: tuple[Card, ...] = ()
    defeated: tuple[Card, ...] = ()
    """Beaten royals of the enemy's rank. Lower ranks and royals named elsewhere are implied."""
    tavern: tuple[Layer, ...] = ()
    """Top first. With no layers the tavern is inferred; an empty one is `(Layer(size=0),)`."""
    jesters_left: int | None = None
    """Solo Jesters not yet flipped; all of them, if absent."""
    partners: tuple[Partner, ...] = ()
    """The other players, in turn order."""
    yielded: bool = False
    """The mover yielded on their last turn, or on this one if the attack is unpaid."""
    immunity_cancelled: bool = False
    pending_shield: int = 0
    """The shield that a Jester would bring into force against a Spades enemy (J2)."""
    rules: Rules = Rules()

    def __post_init__(self) -> None:
        for name in ("hand", "table", "discard", "defeated"):
            object.__setattr__(self, name, sorted_cards(getattr(self, name), name))
        object.__setattr__(self, "tavern", checked_items(self.tavern, "tavern", Layer))
        object.__setattr__(self, "partners", checked_items(self.partners, "partners", Partner))

    @staticmethod
    def parse(text: str) -> "Position":
        """Read the line that `str` writes; see docs/notation.md."""
        from regicide_engine.position.notation import parse_position  # which imports this module

        return parse_position(text)

    def __str__(self) -> str:
        from regicide_engine.position.notation import format_position  # which imports this module

        return format_position(self)


def enemy_health(enemy: Card, rules: Rules) -> int:
    """The enemy's health before any damage (S3, H3)."""
    bonus = checked_number(
        rules.enemy_health_bonus, "rules.enemy_health_bonus", *HEALTH_BONUS_RANGE
    )
    return JACK_HEALTH + HEALTH_STEP * _ranks_above_jack(enemy) + bonus


def enemy_attack(enemy: Card, rules: Rules) -> int:
    """The enemy's attack before any shield (S3, H3)."""
    bonus = checked_number(
        rules.enemy_attack_bonus, "rules.enemy_attack_bonus", *ATTACK_BONUS_RANGE
    )
    return JACK_ATTACK + ATTACK_STEP * _ranks_above_jack(enemy) + bonus


def _ranks_above_jack(enemy: Card) -> int:
    if not ROYALS >> checked_type(enemy, "enemy", Card) & 1:
        raise InputError("enemy", f"must be a Jack, Queen or King, not {enemy}")
    return enemy % RANKS - JACK
