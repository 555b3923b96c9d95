"""What a player can expect of the hidden cards. It is worked out once for each decision."""

from typing import Annotated, NamedTuple, Protocol

from regicide_engine.kernel.cards import total_value
from regicide_engine.kernel.constants import ALL_DIAMONDS, ALL_HEARTS, MAX_PLAYERS
from regicide_engine.kernel.intrinsics import count
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import PILE, SeatView

MAX_DRAW = 21
"""An Ace and a King."""

ByDepth = Annotated[Array[float], float, PILE]


class Mix(NamedTuple):
    """The expected totals of some cards."""

    value: float
    diamonds: float
    hearts: float


class Outlook(Protocol):
    """Each array by depth is about that many cards from the top of the tavern."""

    value: ByDepth
    diamonds: ByDepth
    hearts: ByDepth
    no_diamond: ByDepth  # a probability
    sure_cards: Annotated[Array[int], int, PILE]  # the mover gets these, if that many are dealt
    likely_cards: Annotated[Array[int], int, PILE]  # every card that may be among that many
    discard_value: float
    discard_diamonds: float
    discard_hearts: float
    partner_cards: int  # every card that may be among the partners' unknown ones
    partner_value: Annotated[Array[float], float, MAX_PLAYERS]  # by seat
    partner_diamonds: Annotated[Array[float], float, MAX_PLAYERS]


@compiled
def mix_of(cards: int, size: int) -> Mix:
    """The totals of `size` cards taken at random from `cards`."""
    share = size / max(count(cards), 1)
    diamonds, hearts = count(cards & ALL_DIAMONDS), count(cards & ALL_HEARTS)
    return Mix(total_value(cards) * share, diamonds * share, hearts * share)


@compiled
def pile_mix(named: int, size: int, unplaced: int) -> Mix:
    """The totals of a pile whose unnamed slots hold unplaced cards."""
    if count(named) >= size:
        return mix_of(named, size)
    known, rest = mix_of(named, count(named)), mix_of(unplaced, size - count(named))
    return Mix(known.value + rest.value, known.diamonds + rest.diamonds, known.hearts + rest.hearts)


@compiled
def survey(view: SeatView, outlook: Outlook) -> None:
    """Fills `outlook`. Under the tavern it counts the discard pile, which Hearts may put there."""
    outlook.value[0] = outlook.diamonds[0] = outlook.hearts[0] = 0.0
    outlook.no_diamond[0] = 1.0
    outlook.sure_cards[0] = outlook.likely_cards[0] = depth = 0
    for layer in range(view.layers.count - 1, -1, -1):
        size, named = view.layers.sizes[layer], view.layers.cards[layer]
        _stack(view, named, size, depth, depth + size, outlook)
        depth += size
        if count(named) == size and (view.board.players == 1 or depth == 1):
            outlook.sure_cards[depth] |= named
    size = view.board.discard_size
    _stack(view, view.discard, size, depth, min(depth + size, MAX_DRAW), outlook)
    mix = pile_mix(view.discard, size, view.unplaced)
    outlook.discard_value, outlook.discard_diamonds, outlook.discard_hearts = mix
    if view.board.players > 1:
        _survey_partners(view, outlook)


@compiled
def _stack(view: SeatView, named: int, size: int, start: int, end: int, outlook: Outlook) -> None:
    if end <= start:
        return
    mix = pile_mix(named, size, view.unplaced)
    cards = named if count(named) >= size else named | view.unplaced
    pool, likely = count(cards), outlook.likely_cards[start] | cards
    value, diamonds, hearts = mix.value / size, mix.diamonds / size, mix.hearts / size
    for depth in range(start, end):
        outlook.value[depth + 1] = outlook.value[depth] + value
        outlook.diamonds[depth + 1] = outlook.diamonds[depth] + diamonds
        outlook.hearts[depth + 1] = outlook.hearts[depth] + hearts
        miss = max(0.0, 1.0 - diamonds * pool / (pool - depth + start))
        outlook.no_diamond[depth + 1] = outlook.no_diamond[depth] * miss
        outlook.sure_cards[depth + 1] = outlook.sure_cards[depth]
        outlook.likely_cards[depth + 1] = likely


@compiled
def _survey_partners(view: SeatView, outlook: Outlook) -> None:
    slots = 0
    for seat in range(view.board.players):
        slots += view.board.hand_sizes[seat] - count(view.hands[seat])
    value, diamonds, unplaced_slots = 0.0, 0.0, slots
    outlook.partner_cards = view.unplaced
    for layer in range(view.layers.count):
        surplus = count(view.layers.cards[layer]) - view.layers.sizes[layer]
        if surplus > 0:
            mix = mix_of(view.layers.cards[layer], surplus)
            value += mix.value
            diamonds += mix.diamonds
            unplaced_slots -= surplus
            outlook.partner_cards |= view.layers.cards[layer]
    mix = mix_of(view.unplaced, unplaced_slots)
    for seat in range(view.board.players):
        known = view.hands[seat]
        share = (view.board.hand_sizes[seat] - count(known)) / max(slots, 1)
        outlook.partner_value[seat] = total_value(known) + share * (value + mix.value)
        known_diamonds = count(known & ALL_DIAMONDS)
        outlook.partner_diamonds[seat] = known_diamonds + share * (diamonds + mix.diamonds)
