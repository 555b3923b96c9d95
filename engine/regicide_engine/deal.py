"""The order of the cards in a game."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from regicide_engine.cards import JESTER, Card, cards_of, format_cards, mask_of
from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.errors import InputError, counted
from regicide_engine.house_rules import OFFICIAL, Rules
from regicide_engine.kernel.constants import JESTERS, MAX_JESTERS, NUMBERS, RANKS, ROYALS

MAX_SEED = 2**64 - 1
_SPREADSHEET_DIGITS = 15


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


def check_jesters(deal: Deal, players: int = 1, rules: Rules = OFFICIAL) -> None:
    """Raises `InputError` unless the tavern has the Jesters that this table needs."""
    if (tavern := checked_type(deal, "deal", Deal).tavern) is None:
        return
    if players == 1 and JESTER in tavern:
        raise InputError("tavern", "cannot hold X: a solo game's Jesters are set aside (rule S2)")
    if players > 1 and (held := tavern.count(JESTER)) != (needed := rules.jesters_for(players)):
        reason = f"has {counted(held, 'Jester')} (X), but {players} players need {needed}"
        raise InputError("tavern", f"{reason} (rule S2)")


def rounding_note(seed: int) -> str:
    """A warning if the seed ends as one does that a spreadsheet has rounded, or else nothing."""
    if set(str(seed)[_SPREADSHEET_DIGITS:]) != {"0"}:
        return ""
    return (
        f"seed {seed} has only zeros after its first {_SPREADSHEET_DIGITS} digits, so a "
        "spreadsheet has probably rounded it; if so, this is another deal: keep seeds as text"
    )


def _whole_pile(cards: object, field: str, needed: int, allowed: int) -> tuple[Card, ...]:
    """A mistyped card is usually one too many and one too few, so the error names both."""
    pile = checked_items(cards, field, Card)
    present, faults = mask_of(pile), []
    if present.bit_count() < len(pile):
        faults += [
            f"{card} appears {'twice' if times == 2 else f'{times} times'}"
            for card, times in Counter(pile).items()
            if times > (MAX_JESTERS if card == JESTER else 1)
        ]
    if strays := present & ~needed & ~allowed:
        faults.append(f"cannot hold {format_cards(cards_of(strays))}")
    if missing := needed & ~present:
        faults.append(f"lacks {format_cards(cards_of(missing))}")
    if faults:
        raise InputError(field, "; ".join(faults))
    return pile
