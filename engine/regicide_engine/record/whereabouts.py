"""Where the cards that a record's owner cannot see may be.

Each place that holds one card is a slot: the mask of the cards that it may hold. A record is
possible as long as every slot can be given a card of its own, which is a bipartite matching.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice
from operator import or_

from regicide_engine.cards import JESTER, Card, cards_of
from regicide_engine.kernel.constants import JESTERS
from regicide_engine.position.view import View

Slots = list[int]


@dataclass(slots=True)
class Whereabouts:
    """The slots of every pile but the owner's hand and the table.

    It knows more than a `View` can say, such as which partner drew from which layer.
    """

    tavern: Slots
    """Top first."""
    discard: Slots
    hands: list[Slots]
    """By seat. The owner's holds only cards that are drawn and not yet named."""

    @staticmethod
    def of(view: View) -> "Whereabouts":
        """All that a view allows."""
        tavern, with_partners = [], view.unplaced
        for size, named in view.layers:
            tavern += [named | view.unplaced if named.bit_count() < size else named] * size
            with_partners |= named if named.bit_count() > size else 0
        partners = zip(view.hand_sizes[1:], view.hands[1:], strict=True)
        return Whereabouts(
            tavern,
            _pile(view.discard_size, view.discard, view.unplaced),
            [[], *(_pile(size, named, with_partners) for size, named in partners)],
        )

    def copy(self) -> "Whereabouts":
        return Whereabouts(self.tavern[:], self.discard[:], [hand[:] for hand in self.hands])

    def example(self) -> "Whereabouts":
        """One way that the cards may lie: each slot holds a single card."""
        cards = iter(_matching(chain(*self._piles)) or ())
        return _from_piles([list(islice(cards, len(pile))) for pile in self._piles])

    def take(self, pile: Slots, card: Card) -> int:
        """Takes a card that is seen to come from one of the piles. Its bit, or 0 if it cannot."""
        ways = [
            (slot, bit)
            for slot in dict.fromkeys(pile)
            for bit in bits(slot & _spellings(card))
            if self._allows(pile, slot, bit)
        ]
        if not ways:
            return 0
        # If the card may have come from several slots, or be either Jester, rule out none of it.
        slots, (slot, bit) = {slot for slot, _ in ways}, ways[0]
        pile.remove(slot)
        if len(slots) > 1:
            pile[:] = [union(slots) if other in slots else other for other in pile]
        alike = union(bit for _, bit in ways)
        for each in self._piles:
            each[:] = [(other | alike) & ~bit if other & alike else other for other in each]
        return bit

    def take_placed(self, pile: Slots, cards: int) -> int:
        """Takes at once those of the cards, but Jesters, that are all that a slot of it can be."""
        placed = sum(slot for slot in pile if slot.bit_count() == 1) & cards & ~JESTERS
        if placed:
            pile[:] = [slot for slot in pile if slot & ~placed]
            for each in self._piles:
                each[:] = [slot & ~placed for slot in each]
        return placed

    def candidates(self, pile: Slots) -> tuple[Card, ...]:
        """The cards that one of the piles may hold."""
        ways = ((slot, bit) for slot in set(pile) for bit in bits(slot))
        return cards_of(union(bit for slot, bit in ways if self._allows(pile, slot, bit)))

    def take_certain(self, pile: Slots) -> int:
        """Takes the cards that the pile cannot be without."""
        taken = 0
        seat = next(at for at, each in enumerate(self._piles) if each is pile)
        for card in cards_of(union(self.example()._piles[seat])):
            without = [slot & ~_spellings(card) for slot in pile]
            if _matching([*without, *self._slots_outside(pile)]) is None:
                taken |= self.take(pile, card)
        return taken

    @property
    def _piles(self) -> list[Slots]:
        return [self.discard, self.tavern, *self.hands]

    def _slots_outside(self, pile: Slots) -> Iterator[int]:
        return chain(*[each for each in self._piles if each is not pile])

    def _allows(self, pile: Slots, slot: int, bit: int) -> bool:
        narrowed = list(pile)
        narrowed[pile.index(slot)] = bit
        return _matching([*narrowed, *self._slots_outside(pile)]) is not None


def bits(mask: int) -> Iterator[int]:
    """Each card of a mask, as a mask."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def _from_piles(piles: list[Slots]) -> Whereabouts:
    discard, tavern, *hands = piles
    return Whereabouts(tavern, discard, hands)


def _pile(size: int, named: int, others: int) -> Slots:
    return [*bits(named), *[others] * (size - named.bit_count())]


def _spellings(card: Card) -> int:
    return JESTERS if card == JESTER else 1 << card


def _matching(slots: Iterable[int]) -> list[int] | None:
    """A different card for each slot, by Kuhn's augmenting paths, or None if there is no way."""
    masks = list(slots)
    cards = [0] * len(masks)
    holders: dict[int, int] = {}
    used = tried = 0

    def fill(slot: int) -> bool:
        nonlocal used, tried
        if free := masks[slot] & ~used:
            card = free & -free
        else:
            options = masks[slot] & ~tried
            tried |= options
            card = next((bit for bit in bits(options) if fill(holders[bit])), 0)
        if card:
            used |= card
            cards[slot], holders[card] = card, slot
        return bool(card)

    for slot, mask in enumerate(masks):
        if free := mask & ~used:  # As nearly always, and three times as fast without the call.
            cards[slot] = card = free & -free
            holders[card], used = slot, used | card
            continue
        tried = 0
        if not fill(slot):
            return None
    return cards
