"""From a position to a view, by checking it and filling its gaps, and back again."""

from dataclasses import dataclass

from regicide_engine.cards import JESTER, Card, cards_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import (
    ACES,
    ENEMIES,
    HAND_LIMITS,
    JESTER_COUNTS,
    MAX_HAND,
    MAX_PLAYERS,
    NUMBERS,
    RANKS,
    SPADES,
    SUITS,
)
from regicide_engine.position.fields import (
    ATTACK_BONUS_RANGE,
    HEALTH_BONUS_RANGE,
    Layer,
    Partner,
    Phase,
    Position,
    Rules,
    enemy_attack,
    enemy_health,
)
from regicide_engine.position.placement import Placement
from regicide_engine.position.view import View

MAX_SHIELD = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class ResolvedRules:
    """Checked rules for some number of players, with the official values filled in."""

    hand_limit: int
    jesters: int
    health_bonus: int
    attack_bonus: int
    solo_yield: bool


def resolve_rules(players: int, rules: Rules) -> ResolvedRules:
    """Check the number of players and the house rules."""
    players = checked_number(players, "players", 1, MAX_PLAYERS)
    checked_type(rules, "rules", Rules)
    official_jesters = JESTER_COUNTS[players - 1]
    hand_limit = HAND_LIMITS[players - 1] if rules.hand_limit is None else rules.hand_limit
    largest_hand = min(MAX_HAND, NUMBERS.bit_count() // players)
    jesters = official_jesters if rules.jesters is None else rules.jesters
    return ResolvedRules(
        hand_limit=checked_number(hand_limit, "rules.hand_limit", 1, largest_hand),
        jesters=checked_number(jesters, "rules.jesters", 0, official_jesters),
        health_bonus=checked_number(
            rules.enemy_health_bonus, "rules.enemy_health_bonus", *HEALTH_BONUS_RANGE
        ),
        attack_bonus=checked_number(
            rules.enemy_attack_bonus, "rules.enemy_attack_bonus", *ATTACK_BONUS_RANGE
        ),
        solo_yield=checked_type(rules.solo_yield, "rules.solo_yield", bool) and players == 1,
    )


def resolve(position: Position) -> tuple[View, tuple[str, ...]]:
    """The view that a position describes, and warnings that say what was assumed.

    Raises `InputError` for a position that no game can hold.
    """
    checked_type(position, "position", Position)
    rules = resolve_rules(position.players, position.rules)
    damage = _damage(position)
    shield = checked_number(position.shield, "shield", 0, MAX_SHIELD)
    partners = _partners(position)
    cards = Placement(position, partners, rules.hand_limit, rules.jesters)
    hands = (cards.hand, *cards.partners)
    view = View(
        players=len(hands),
        hand_limit=rules.hand_limit,
        jesters=rules.jesters,
        health_bonus=rules.health_bonus,
        attack_bonus=rules.attack_bonus,
        solo_yield=rules.solo_yield,
        enemy=int(position.enemy),
        castle=cards.castle,
        paying=_paying(position),
        damage=damage,
        shield=shield,
        pending_shield=_pending_shield(position),
        immunity_cancelled=checked_type(position.immunity_cancelled, "immunity_cancelled", bool),
        jesters_left=_jesters_left(position, rules),
        yielded=_yielded(position, partners),
        hand_sizes=tuple(hand.size for hand in hands),
        hands=tuple(hand.cards for hand in hands),
        table=cards.table.cards,
        discard=cards.discard.cards,
        discard_size=cards.discard.size,
        layers=tuple((layer.size, layer.cards) for layer in cards.layers),
        unplaced=cards.unplaced,
    )
    assumed = [] if _is_opening(view) else _assumptions(position, view, cards.notes)
    return view, (*assumed, *_corrections(position, view), *_uncounted_table(view))


def position_of(view: View) -> Position:
    """The position that leaves nothing of `view` to a default, other than official rules."""
    hand, *known_cards = map(cards_of, view.hands)
    layers = tuple(Layer(size=size, cards=cards_of(cards)) for size, cards in view.layers)
    partners = zip(view.hand_sizes[1:], known_cards, view.yielded[1:], strict=True)
    return Position(
        players=view.players,
        hand=hand,
        enemy=Card(view.enemy),
        phase=Phase.DISCARD if view.paying else Phase.PLAY,
        damage=view.damage,
        shield=view.shield,
        table=cards_of(view.table),
        discard=cards_of(view.discard),
        defeated=cards_of(ACES << view.enemy % RANKS & ~view.castle & ~(1 << view.enemy)),
        tavern=layers or (Layer(size=0),),
        jesters_left=view.jesters_left if view.players == 1 else None,
        partners=tuple(
            Partner(hand_size=size, known_cards=cards, yielded=yielded)
            for size, cards, yielded in partners
        ),
        yielded=view.yielded[0],
        immunity_cancelled=view.immunity_cancelled,
        pending_shield=view.pending_shield,
        rules=_house_rules(view),
    )


def _house_rules(view: View) -> Rules:
    return Rules(
        hand_limit=None if view.hand_limit == HAND_LIMITS[view.players - 1] else view.hand_limit,
        jesters=None if view.jesters == JESTER_COUNTS[view.players - 1] else view.jesters,
        enemy_health_bonus=view.health_bonus,
        enemy_attack_bonus=view.attack_bonus,
        solo_yield=view.solo_yield,
    )


def _damage(position: Position) -> int:
    health = enemy_health(position.enemy, position.rules)
    try:
        return checked_number(position.damage, "damage", 0, health - 1)
    except InputError as error:
        reason = f"{error.reason}: {position.enemy} has {health} health"
        raise InputError(error.field, reason) from None


def _partners(position: Position) -> tuple[Partner, ...]:
    others = position.players - 1
    if position.partners and len(position.partners) != others:
        raise InputError(
            "partners",
            f"lists {len(position.partners)}, but with players = {position.players} "
            f"there must be {others}",
        )
    return position.partners or (Partner(),) * others


def _paying(position: Position) -> bool:
    """With nothing to pay, a solo player's next turn has begun; otherwise a partner's has."""
    if checked_type(position.phase, "phase", Phase) is Phase.PLAY:
        return False
    return position.players > 1 or enemy_attack(position.enemy, position.rules) > position.shield


def _pending_shield(position: Position) -> int:
    pending = checked_number(position.pending_shield, "pending_shield", 0, MAX_SHIELD)
    return pending if position.enemy // RANKS == SPADES and not position.immunity_cancelled else 0


def _jesters_left(position: Position, rules: ResolvedRules) -> int:
    set_aside = rules.jesters if position.players == 1 else 0
    if position.jesters_left is None:
        return set_aside
    return checked_number(position.jesters_left, "jesters_left", 0, set_aside)


def _yielded(position: Position, partners: tuple[Partner, ...]) -> tuple[bool, ...]:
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


def _assumptions(position: Position, view: View, notes: list[str]) -> list[str]:
    assumed = list(notes)
    if notes and (view.castle & ACES << view.enemy % RANKS).bit_count() == SUITS - 1:
        assumed.append(f"defeated not given: assumed {position.enemy} is the first of its rank")
    if position.jesters_left is None and view.jesters_left:
        assumed.append(f"jesters_left not given: assumed {view.jesters_left}")
    if sum(partner.hand_size is not None for partner in position.partners) < view.players - 1:
        assumed.append(f"a partner's hand_size not given: assumed {view.hand_limit}, a full hand")
    return assumed


def _corrections(position: Position, view: View) -> list[str]:
    """Warnings about fields that were given, but do not fit the rest."""
    warnings = []
    if position.phase is Phase.DISCARD and not view.paying:
        warnings.append("phase: there is no attack to pay, so this is taken as the next play")
    if position.pending_shield and not view.pending_shield:
        warnings.append("pending_shield ignored: it needs a Spades enemy that is still immune")
    if JESTER in position.table and not view.immunity_cancelled:
        warnings.append("immunity_cancelled not set: the enemy is immune despite the X in table")
    return warnings


def _uncounted_table(view: View) -> list[str]:
    """Warnings about totals left at 0, which the cards on the table would have raised.

    The totals depend on which cards were played together, so the table gives only a lower bound.
    """
    cards = cards_of(view.table)
    spades = sum(card.value for card in cards if card // RANKS == SPADES)
    totals = [("damage", view.damage, sum(card.value for card in cards))]
    if view.enemy // RANKS != SPADES or view.immunity_cancelled:
        totals.append(("shield", view.shield, spades))
    elif view.players > 1 and view.jesters:  # Otherwise no Jester can bring it into force.
        totals.append(("pending_shield", view.pending_shield, spades))
    return [
        f"{field} is taken as 0, but the cards in table imply at least {least}; give {field} too"
        for field, given, least in totals
        if least and not given
    ]
