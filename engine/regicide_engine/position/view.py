"""From a position to a view, by checking it and filling its gaps."""

from dataclasses import dataclass
from operator import attrgetter

from regicide_engine.cards import JESTER, cards_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError, counted, quoted
from regicide_engine.house_rules import Rules, checked_rules
from regicide_engine.kernel.constants import ACES, ALL_SPADES, ENEMIES, RANKS, SPADES, SUITS
from regicide_engine.position.fields import Partner, Phase, PositionFields
from regicide_engine.position.placement import Placement
from regicide_engine.words import royal_name

MAX_SHIELD = 500
_value = attrgetter("value")


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A checked position with no gap: all that the search is ever told (K1 to K4).

    Unlike a `Position` it holds masks, and equal knowledge makes equal views. Unlike the kernel's
    `SeatView` it needs no NumPy. No card is in two sets. Of two Jesters, the first one met in field
    order is the lower bit.
    """

    players: int
    rules: Rules
    enemy: int
    """The index of the face-up royal."""
    castle: int
    """The royals still to come, without the enemy."""
    paying: bool
    damage: int
    shield: int
    pending_shield: int
    immunity_cancelled: bool
    jesters_left: int
    yielded: tuple[bool, ...]
    """By seat; the mover is seat 0."""
    hand_sizes: tuple[int, ...]
    """By seat."""

    hands: tuple[int, ...]
    """By seat: the mover's whole hand, then the cards that each partner is known to hold."""
    table: int
    discard: int
    """The cards known to be in the discard pile."""
    discard_size: int
    layers: tuple[tuple[int, int], ...]
    """The tavern, top first, as (size, cards); no size is 0. Surplus cards are with partners."""
    unplaced: int
    """Exactly the cards that fill the unnamed slots of tavern, partners and discard pile."""

    @property
    def hand_limit(self) -> int:
        return self.rules.hand_limit_for(self.players)

    @property
    def jesters(self) -> int:
        return self.rules.jesters_for(self.players)


def view_of(position: PositionFields) -> tuple[View, tuple[str, ...]]:
    """The view that a position describes, and warnings that say what was assumed.

    Raises `InputError` for a position that no game can hold.
    """
    if not isinstance(position, PositionFields):
        raise InputError("position", f"must be a Position, not {quoted(position)}")
    rules = checked_rules(position.players, position.rules)
    damage = _damage(position)
    shield = checked_number(position.shield, "shield", 0, MAX_SHIELD)
    partners = _partners(position)
    cards = Placement(position, partners, rules)
    hands = (cards.hand, *cards.partners)
    view = View(
        players=len(hands),
        rules=rules,
        enemy=int(position.enemy),
        castle=cards.castle,
        paying=_paying(position),
        damage=damage,
        shield=shield,
        pending_shield=_pending_shield(position),
        immunity_cancelled=checked_type(position.immunity_cancelled, "immunity_cancelled", bool),
        jesters_left=_jesters_left(position, rules),
        yielded=_yielded(position, partners),
        hand_sizes=tuple([hand.size for hand in hands]),
        hands=tuple([hand.cards for hand in hands]),
        table=cards.table.cards,
        discard=cards.discard.cards,
        discard_size=cards.discard.size,
        layers=tuple([(layer.size, layer.cards) for layer in cards.layers]),
        unplaced=cards.unplaced,
    )
    assumed = [] if _is_opening(view) else _assumptions(position, view, cards.notes)
    return view, (*assumed, *_corrections(position, view), *_uncounted_table(view))


def _damage(position: PositionFields) -> int:
    health = position.full_health
    try:
        return checked_number(position.damage, "damage", 0, health - 1)
    except InputError as error:
        reason = f"{error.reason}: {position.enemy} has {health} health"
        raise InputError(error.field, reason) from None


def _partners(position: PositionFields) -> tuple[Partner, ...]:
    others = position.players - 1
    if position.partners and len(position.partners) != others:
        table = f"a game of {counted(position.players, 'player')} has {others}"
        raise InputError("partners", f"lists {len(position.partners)}, but {table}")
    return position.partners or (Partner(),) * others


def _paying(position: PositionFields) -> bool:
    """With nothing to pay, a solo player's next turn has begun; otherwise a partner's has."""
    if checked_type(position.phase, "phase", Phase) is Phase.PLAY:
        return False
    return position.players > 1 or position.attack_due > 0


def _pending_shield(position: PositionFields) -> int:
    pending = checked_number(position.pending_shield, "pending_shield", 0, MAX_SHIELD)
    return pending if position.enemy // RANKS == SPADES and not position.immunity_cancelled else 0


def _jesters_left(position: PositionFields, rules: Rules) -> int:
    set_aside = rules.jesters_for(1) if position.players == 1 else 0
    if position.jesters_left is None:
        return set_aside
    return checked_number(position.jesters_left, "jesters_left", 0, set_aside)


def _yielded(position: PositionFields, partners: tuple[Partner, ...]) -> tuple[bool, ...]:
    return (
        checked_type(position.yielded, "yielded", bool),
        *(
            checked_type(p.yielded, f"partners[{at}].yielded", bool)
            for at, p in enumerate(partners)
        ),
    )


def _is_opening(view: View) -> bool:
    """Whether the game has just been dealt, so that every default is a fact."""
    return (
        view.castle.bit_count() == ENEMIES - 1
        and not (view.damage or view.shield or view.table or view.discard_size)
        and min(view.hand_sizes) == view.hand_limit
    )


def is_first_turn(position: PositionFields, view: View) -> bool:
    """Whether it is just what a new game looks like, up to the first payment."""
    return (
        view.castle.bit_count() == ENEMIES - 1
        and not view.discard_size
        and len(position.hand) + len(position.table) == view.hand_limit
    )


def _assumptions(position: PositionFields, view: View, notes: list[str]) -> list[str]:
    assumed = list(notes)
    if notes and not position.hand:
        assumed.append("assuming that your hand is empty")
    if (
        notes
        and not position.defeated
        and (view.castle & ACES << view.enemy % RANKS).bit_count() == SUITS - 1
    ):
        assumed.append(f"assuming that no other {royal_name(view.enemy)} has fallen")
    if position.jesters_left is None and view.jesters_left:
        jesters = "both Jesters" if view.jesters_left > 1 else "your Jester"
        assumed.append(f"assuming that you still have {jesters}")
    for seat, partner in enumerate(_partners(position), 1):
        if partner.hand_size is None:
            assumed.append(f"assuming that partner {seat} has a full hand")
    return assumed


def _corrections(position: PositionFields, view: View) -> list[str]:
    """Warnings about fields that were given, but do not fit the rest."""
    warnings = []
    if position.phase is Phase.DISCARD and not view.paying:
        warnings.append("there is no attack to pay, so it is time to play")
    if position.pending_shield and not view.pending_shield:
        warnings.append("no shield waits for a Jester, unless the enemy is still immune to Spades")
    if JESTER in position.table and not view.immunity_cancelled:
        warnings.append(
            "the enemy counts as immune, although a Jester is on the table; "
            "say that its immunity is cancelled"
        )
    if view.immunity_cancelled and (view.players == 1 or not view.jesters):
        cause = "a solo Jester does not (rule J3)" if view.jesters else "this game has no Jester"
        warnings.append(f"immunity counts as cancelled, but nothing can cancel it: {cause}")
    if any(view.yielded) and (view.rules.never_yield or view.players + view.rules.solo_yield == 1):
        warnings.append("a player is said to have yielded, but nobody may yield (rules P4, H7)")
    return warnings


def _uncounted_table(view: View) -> list[str]:
    """Warnings about totals left at 0, which the cards on the table would have raised.

    The totals depend on which cards were played together, so the table gives only a lower bound.
    """
    if not view.table:
        return []
    spades = sum(map(_value, cards_of(view.table & ALL_SPADES)))
    totals = [("damage", view.damage, sum(map(_value, cards_of(view.table))))]
    if view.enemy // RANKS != SPADES or view.immunity_cancelled:
        totals.append(("shield", view.shield, spades))
    elif view.players > 1 and view.jesters:  # Otherwise no Jester can bring it into force.
        totals.append(("pending shield", view.pending_shield, spades))
    return [
        f"the {total} counts as 0, but the cards on the table make it {least} or more; give it too"
        for total, given, least in totals
        if least and not given
    ]
