"""A closer look at a move, which only a deep network takes: what each card kept could do next."""

from regicide_engine.kernel.cards import card_value, suit_of, worth_at_least
from regicide_engine.kernel.constants import (
    ALL_CARDS,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ALL_SPADES,
    JESTERS,
    SUITS,
)
from regicide_engine.kernel.intrinsics import highest, lowest, without_lowest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import attack_due, health_left, play_damage, powerless_cards
from regicide_engine.kernel.state import Board
from regicide_solver.kernel.net import inputs
from regicide_solver.kernel.net.inputs import Features, turn_on, turn_on_cell
from regicide_solver.kernel.net.reach import kill_options, least_overpayment, play_totals, up_to

_GOES_ON, _THEN_KILL, _THEN_EXACT_KILL, _KILLS, _KILLS_EXACTLY = range(inputs.PROSPECTS)
_SPARE_STEP, _STEPS_SHORT = 4, 3
"""The value left in a hand is binned by so many points, with so many bins below 0."""
_MAX_TOTAL = 61


@compiled
def describe_tactics(after: Board, hand: int, value: int, out: Features) -> None:
    """`hand` holds the known cards, and `value` also counts those that are still to be drawn."""
    powers, health = ALL_CARDS & ~powerless_cards(after), health_left(after)
    attack, paying = attack_due(after), int(after.paying)
    spare = value - attack * paying
    playable = hand & ~JESTERS & ~worth_at_least(max(spare + 1, 0))
    options, most_damage = kill_options(after, playable, powers, health)
    turn_on_cell(out, inputs.AFFORDABLE_KILL, paying, options)
    _describe_cards(after, playable, spare, most_damage, out)
    turn_on_cell(out, inputs.OVERPAYMENT, paying, least_overpayment(hand, attack))
    turn_on_cell(out, inputs.FIGHT, 2 * (health // 4) + (powers & ALL_DIAMONDS == 0), attack // 2)
    diamonds = playable & ALL_DIAMONDS
    if diamonds:
        best = card_value(highest(diamonds))
        turn_on_cell(out, inputs.DIAMOND_RESERVE, min(best, 12) // 2, _spare_bin(spare - best))
    turn_on_cell(out, inputs.SUPPLY, after.defeated, after.tavern_size // 3)
    turn_on(
        out, inputs.UNPLAYABLE, (hand & ~playable != 0) + (hand & ALL_DIAMONDS & ~playable != 0)
    )


@compiled
def _describe_cards(after: Board, hand: int, spare: int, most_damage: int, out: Features) -> None:
    """For each card: how near to the kill it comes if played next, and what is then left."""
    powers, health = ALL_CARDS & ~powerless_cards(after), health_left(after)
    cards = hand
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        value, power = card_value(card), 1 << card & powers
        left, kept = health - play_damage(value, power), spare - value
        prospect = _KILLS if left else _KILLS_EXACTLY
        if left > 0:
            kept -= max(attack_due(after) - (value if power & ALL_SPADES else 0), 0)
            is_near = left <= most_damage and kept > 0
            prospect = _follow_up(after, hand ^ 1 << card, left, kept) if is_near else _GOES_ON
        suit = suit_of(card) if power else SUITS
        turn_on_cell(
            out, inputs.CARD_PROSPECT, inputs.PROSPECTS * suit + prospect, _spare_bin(kept)
        )


@compiled
def _follow_up(after: Board, hand: int, health: int, most: int) -> int:
    """What a second play could do, if it may total `most`."""
    clubs, allowed = ALL_CLUBS & ~powerless_cards(after), up_to(min(most, _MAX_TOTAL))
    plain = play_totals(after, hand & ~clubs, hand) & allowed
    doubled = play_totals(after, hand, clubs) & allowed
    if max(highest(plain), 2 * highest(doubled)) < health:
        return _GOES_ON
    is_exact = (plain >> health | doubled >> (health >> 1) & ~health) & 1
    return _THEN_EXACT_KILL if is_exact else _THEN_KILL


@compiled
def _spare_bin(spare: int) -> int:
    return spare // _SPARE_STEP + _STEPS_SHORT
