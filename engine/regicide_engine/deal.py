"""The order of the cards in a game."""

from dataclasses import dataclass
from itertools import pairwise

from regicide_engine.cards import Card, cards_of, distinct_cards, format_cards, mask_of
from regicide_engine.checks import checked_items, checked_number
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import JESTERS, NUMBERS, RANKS, ROYALS

MAX_SEED = 2**64 - 1


@dataclass(frozen=True, slots=True)
class Deal:
    """A starting order, top first. A list that is absent follows from the seed.

    The seed also orders every Hearts shuffle. With partners, `tavern` includes the game's Jesters.
    """

    seed: int = 0
    tavern: tuple[Card, ...] | None = None
    castle: tuple[Card, ...] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", checked_number(self.seed, "seed", 0, MAX_SEED))
        if self.tavern is not None:
            object.__setattr__(self, "tavern", _whole_pile(self.tavern, "tavern", NUMBERS, JESTERS))
        if self.castle is not None:
            castle = _whole_pile(self.castle, "castle", ROYALS, 0)
            object.__setattr__(self, "castle", castle)
            for upper, lower in pairwise(castle):
                if upper % RANKS > lower % RANKS:
                    raise InputError("castle", f"{upper} cannot come before {lower} (rule S1)")


def _whole_pile(cards: object, field: str, needed: int, allowed: int) -> tuple[Card, ...]:
    present = mask_of(distinct_cards(cards, field))
    if strays := present & ~needed & ~allowed:
        raise InputError(field, f"cannot hold {format_cards(cards_of(strays))}")
    if missing := needed & ~present:
        raise InputError(field, f"lacks {format_cards(cards_of(missing))}")
    return checked_items(cards, field, Card)
