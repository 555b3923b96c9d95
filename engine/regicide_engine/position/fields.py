"""The fields of a position, for the modules that `Position` is built from."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine.cards import Card, sorted_cards
from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.house_rules import OFFICIAL, Rules, checked_rules
from regicide_engine.kernel.constants import JACK, RANKS, ROYALS, enemy_attack, enemy_health


class Phase(Enum):
    """Whether the mover is to play (step 1) or to pay an attack (step 4)."""

    PLAY = "play"
    DISCARD = "discard"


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
    """On their last turn (P4); under `yield_after_play`, since the last play (H7)."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "known_cards", sorted_cards(self.known_cards, "known_cards"))


@dataclass(frozen=True, slots=True, kw_only=True)
class PositionFields:
    """See `Position`."""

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
    rules: Rules = OFFICIAL

    def __post_init__(self) -> None:
        for name in ("hand", "table", "discard", "defeated"):
            object.__setattr__(self, name, sorted_cards(getattr(self, name), name))
        object.__setattr__(self, "tavern", checked_items(self.tavern, "tavern", Layer))
        object.__setattr__(self, "partners", checked_items(self.partners, "partners", Partner))

    @property
    def full_health(self) -> int:
        """The enemy's, before any damage."""
        return enemy_health(self._ranks_above_jack(), self.rules.enemy_health_bonus, 0)

    @property
    def health_left(self) -> int:
        return enemy_health(self._ranks_above_jack(), self.rules.enemy_health_bonus, self.damage)

    def damage_leaving(self, health: int, stated: int | None = None) -> int:
        """The damage after which the enemy has this health. One that is `stated` must agree."""
        full = self.full_health
        damage = full - checked_number(health, "health", 1, full)
        if stated not in (None, damage):
            reason = f"{health} of {full} means a damage of {damage}, not {stated}; give only one"
            raise InputError("health", reason)
        return damage

    @property
    def full_attack(self) -> int:
        """The enemy's, before any shield."""
        return enemy_attack(self._ranks_above_jack(), self.rules.enemy_attack_bonus, 0)

    @property
    def attack_due(self) -> int:
        """After shields: what a discard has to pay."""
        return enemy_attack(self._ranks_above_jack(), self.rules.enemy_attack_bonus, self.shield)

    def _ranks_above_jack(self) -> int:
        checked_rules(self.players, self.rules)
        if not ROYALS >> checked_type(self.enemy, "enemy", Card) & 1:
            raise InputError("enemy", f"must be a Jack, Queen or King, not {self.enemy}")
        return self.enemy % RANKS - JACK
