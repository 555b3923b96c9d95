"""Where a position's cards are: those that it names, and those that it leaves to be inferred."""

from dataclasses import dataclass

from regicide_engine.cards import JESTER, Card, cards_of, distinct_cards, format_cards, mask_of
from regicide_engine.checks import checked_number
from regicide_engine.errors import InputError, counted
from regicide_engine.house_rules import Rules
from regicide_engine.kernel.constants import (
    ACES,
    CARDS,
    FIRST_JESTER,
    JESTERS,
    KING,
    NUMBERS,
    RANKS,
    ROYALS,
)
from regicide_engine.position.fields import Partner, PositionFields

MAX_LAYERS = CARDS
_BITS = [1 << card for card in range(CARDS)]
_PLACES = {
    "hand": "in hand",
    "table": "on the table",
    "discard": "in the discard pile",
    "tavern": "in the tavern",
}
_RANKS_ABOVE = tuple(
    sum(ACES << later for later in range(rank + 1, KING + 1)) for rank in range(RANKS)
)


@dataclass(slots=True)
class Pile:
    """A hand, a layer or the discard pile: its size, and the mask of the cards named for it."""

    size: int
    cards: int

    @property
    def unnamed(self) -> int:
        """Slots that no named card fills. Below 0, it counts a layer's surplus (K4)."""
        return self.size - self.cards.bit_count()


class _Deck:
    """Hands out each card once, so that a second claim can say where the first was made."""

    def __init__(self, enemy: Card, jesters: int, solo: bool) -> None:
        self.enemy = enemy
        self.jesters = 0 if solo else jesters
        self.solo = solo
        self.later_ranks = _RANKS_ABOVE[enemy % RANKS]
        all_cards = NUMBERS | ROYALS | ((1 << self.jesters) - 1) << FIRST_JESTER
        self.left = all_cards & ~self.later_ranks & ~(1 << enemy)
        self.claims: list[tuple[str, int]] = []

    def take(self, cards: tuple[Card, ...], field: str) -> int:
        """Tells the Jesters apart, and refuses a card that cannot be had."""
        if not cards:
            return 0
        mask = sum(map(_BITS.__getitem__, cards))
        if (mask & self.left).bit_count() < len(cards):
            mask = self._one_by_one(cards, field)
        self.left ^= mask
        self.claims.append((field, mask))
        return mask

    def _one_by_one(self, cards: tuple[Card, ...], field: str) -> int:
        left = self.left
        for card in cards:
            bit = 1 << card
            if card == FIRST_JESTER and not left & bit:
                bit <<= 1
            if not left & bit:
                raise InputError(field, self._why_not(card))
            left ^= bit
        return left ^ self.left

    def take_castle(self, defeated: tuple[Card, ...]) -> int:
        """The royals to come: later ranks, and those of the enemy's rank that nothing names."""
        for card in distinct_cards(defeated, "defeated"):
            if not ROYALS >> card & 1:
                raise InputError("defeated", f"{card} is not a royal")
            if card == self.enemy or self.later_ranks >> card & 1:
                raise InputError("defeated", self._why_not(card))
        waiting = self.left & ACES << self.enemy % RANKS & ~mask_of(defeated)
        self.left ^= waiting
        return waiting | self.later_ranks

    def _why_not(self, card: Card) -> str:
        if card == JESTER and self.solo:
            return "X cannot be here: in a solo game the Jesters are set aside"
        if card == JESTER:
            return f"X appears too often: this game has {counted(self.jesters, 'Jester')}"
        if card == self.enemy:
            return f"{card} is the enemy"
        if self.later_ranks >> card & 1:
            return f"{card} cannot have been beaten while the enemy is {self.enemy}"
        for field, mask in self.claims:
            if mask >> card & 1:
                return f"{card} is also {_place_of(field)}"
        return f"{card} appears twice"


class Placement:
    """The piles of a `View` in the making, which change as each unnamed card finds its place.

    `notes` says what was assumed about the cards that the position does not name.
    """

    def __init__(
        self, position: PositionFields, partners: tuple[Partner, ...], rules: Rules
    ) -> None:
        hand_limit = rules.hand_limit_for(position.players)
        deck = _Deck(position.enemy, rules.jesters_for(position.players), solo=not partners)
        self.hand = _own_hand(deck, position.hand, hand_limit)
        self.partners = [
            _partner_hand(deck, partner, f"partners[{at}]", hand_limit)
            for at, partner in enumerate(partners)
        ]
        self.table = Pile(len(position.table), deck.take(position.table, "table"))
        self.discard = Pile(len(position.discard), deck.take(position.discard, "discard"))
        self.layers = self._named_layers(deck, position)
        self.castle = deck.take_castle(position.defeated)
        self.unplaced = deck.left
        self.notes: list[str] = []

        drawn = self._drop_empty_layers()
        partner_slots = self._partner_slots() - drawn.bit_count()
        if not position.tavern:
            self._infer_tavern(partner_slots)
        self._fill_slots(partner_slots)
        if partners:
            self._give_to_partners(drawn)
        if deck.jesters > 1:
            self._order_jesters()

    def _named_layers(self, deck: _Deck, position: PositionFields) -> list[Pile]:
        if len(position.tavern) > MAX_LAYERS:
            raise InputError("tavern", f"has {len(position.tavern)} layers; {MAX_LAYERS} at most")
        room = sum(hand.unnamed for hand in self.partners)
        layers = []
        for at, layer in enumerate(position.tavern):
            field, named = f"tavern[{at}]", len(layer.cards)
            cards = deck.take(layer.cards, f"{field}.cards")
            size = named if layer.size is None else layer.size
            layers.append(Pile(checked_number(size, f"{field}.size", 0, CARDS), cards))
            room -= max(0, named - size)
            if room < 0:
                reason = f"names {counted(named, 'card')} for a layer of {size}"
                if self.partners:
                    reason += ", and the partners' hands have no room for the rest"
                raise InputError(f"{field}.cards", reason)
        return layers

    def _drop_empty_layers(self) -> int:
        """Returns their cards, which partners have drawn."""
        drawn = sum(layer.cards for layer in self.layers if not layer.size)
        self.layers = [layer for layer in self.layers if layer.size]
        return drawn

    def _partner_slots(self) -> int:
        """The partners' unnamed slots that no layer's surplus accounts for."""
        surplus = sum(max(0, -layer.unnamed) for layer in self.layers)
        return sum(hand.unnamed for hand in self.partners) - surplus

    def _infer_tavern(self, partner_slots: int) -> None:
        size = (self.unplaced & ~ROYALS).bit_count() - partner_slots
        if size > 0:
            self.layers.append(Pile(size, 0))
            self.notes.append(f"assuming that the tavern has {counted(size, 'card')}")
        else:
            self.notes.append("assuming that the tavern is empty")
        royals = self.unplaced & ROYALS
        if royals and size >= 0:
            self.discard.size += royals.bit_count()
            self._name(self.discard, royals)
            names = format_cards(cards_of(royals))
            self.notes.append(f"assuming that the discard pile has the fallen {names}")

    def _fill_slots(self, partner_slots: int) -> None:
        """Size the discard pile, and name the unplaced cards where that loses no knowledge."""
        open_layers = [layer for layer in self.layers if layer.unnamed > 0]
        tavern_slots = sum(layer.unnamed for layer in open_layers)
        left_over = self.unplaced.bit_count() - tavern_slots - partner_slots
        if left_over < 0:
            raise self._shortage(tavern_slots, partner_slots)
        self.discard.size += left_over
        if not left_over and len(open_layers) == 1:
            (layer,) = open_layers
            # A surplus would cast doubt on the cards that are known to be in the layer.
            if not (partner_slots and layer.cards):
                self._name(layer, self.unplaced)
                return
        if left_over or open_layers:
            self._note_spread(tavern_slots, partner_slots, left_over)
        if not open_layers and not partner_slots:
            self._name(self.discard, self.unplaced)

    def _shortage(self, tavern_slots: int, partner_slots: int) -> InputError:
        field = "partners" if partner_slots > self.unplaced.bit_count() else "tavern"
        places = "the tavern and the partners' hands" if self.partners else "the tavern"
        needed = counted(tavern_slots + partner_slots, "more card")
        return InputError(
            field, f"it takes {needed} to fill {places}, with {self.unplaced.bit_count()} to spare"
        )

    def _note_spread(self, tavern_slots: int, partner_slots: int, left_over: int) -> None:
        shares = (
            (tavern_slots, "the tavern"),
            (partner_slots, "partners' hands"),
            (left_over, "the discard pile"),
        )
        (first, where), *others = (share for share in shares if share[0])
        rest = "".join(f", {count} in {place}" for count, place in others)
        self.notes.append(f"assuming {counted(first, 'unnamed card')} in {where}{rest}")

    def _give_to_partners(self, drawn: int) -> None:
        """Place cards that partners surely hold. Among several hands they stay unplaced."""
        open_hands = [hand for hand in self.partners if hand.unnamed]
        blurred = any(pile.unnamed > 0 for pile in (self.discard, *self.layers))
        self.unplaced |= drawn
        if len(open_hands) == 1:
            self._name(open_hands[0], drawn if blurred else self.unplaced)
        elif drawn and blurred:
            names = format_cards(cards_of(drawn))
            self.notes.append(f"the solver cannot use the fact that your partners hold {names}")

    def _name(self, pile: Pile, cards: int) -> None:
        pile.cards |= cards
        self.unplaced &= ~cards

    def _order_jesters(self) -> None:
        """Give the lower bit to the first Jester, so that equal knowledge makes equal views."""
        piles = (self.hand, *self.partners, self.table, self.discard, *self.layers)
        holders = [pile for pile in piles if pile.cards & JESTERS]
        if holders and not holders[0].cards >> FIRST_JESTER & 1:
            for pile in holders:
                pile.cards ^= JESTERS
            if self.unplaced & JESTERS:
                self.unplaced ^= JESTERS


def _place_of(field: str) -> str:
    """Such as "in partner 1's hand", for `partners[0].known_cards`."""
    name, _, index = field.partition("[")
    if name == "partners":
        return f"in partner {int(index[0]) + 1}'s hand"
    return _PLACES[name]


def _own_hand(deck: _Deck, cards: tuple[Card, ...], hand_limit: int) -> Pile:
    mask = deck.take(cards, "hand")
    if len(cards) > hand_limit:
        raise InputError("hand", f"has {len(cards)} cards, but the hand limit is {hand_limit}")
    return Pile(len(cards), mask)


def _partner_hand(deck: _Deck, partner: Partner, field: str, hand_limit: int) -> Pile:
    size = hand_limit if partner.hand_size is None else partner.hand_size
    hand = Pile(
        checked_number(size, f"{field}.hand_size", 0, hand_limit),
        deck.take(partner.known_cards, f"{field}.known_cards"),
    )
    if hand.unnamed < 0:
        named = counted(len(partner.known_cards), "card")
        raise InputError(f"{field}.known_cards", f"names {named} for a hand of {size}")
    return hand
