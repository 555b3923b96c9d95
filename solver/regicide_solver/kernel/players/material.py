"""What a person sees in a move without looking further: a count of material."""

import operator
from itertools import accumulate

from regicide_engine.kernel.cards import total_value
from regicide_engine.kernel.constants import (
    ALL_DIAMONDS,
    EXACT_KILL,
    FLIP_JESTER,
    JESTERS,
    ROYALS,
    SURVIVES,
    YIELD,
)
from regicide_engine.kernel.intrinsics import count
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, table
from regicide_engine.kernel.rules import attack_due, health_left, kept_cards, kind_of
from regicide_engine.kernel.state import PILE, Board, Outcome, SeatView

DAMAGE, SHIELD, DRAW, HEAL, KILL, EXACT, THRIFT, KEEP_ROYALS = range(8)
HABITS = 8
"""The facts up to here are those that a player may care for far too much."""
PAY_LITTLE, KEEP_CARDS, KEEP_DIAMOND, REFILL_TAVERN, USE_JESTER, PASS, HELP_NEXT = range(8, 15)
FACTS = 15

_WORTHS = {
    DAMAGE: 0.9,
    SHIELD: 1.2,
    DRAW: 3.6,
    HEAL: 0.9,
    KILL: 4.5,
    EXACT: 4.0,
    THRIFT: 1.0,
    KEEP_ROYALS: 1.0,
    PAY_LITTLE: 0.7,
    KEEP_CARDS: 1.0,
    KEEP_DIAMOND: 12.0,
    REFILL_TAVERN: 2.0,
    USE_JESTER: -3.0,
    PASS: -2.0,
    HELP_NEXT: 0.5,
}
USUAL_WORTHS = table(float, map(_WORTHS.__getitem__, range(FACTS)))
"""Of one unit of each fact to a sensible player, in points of card value."""

_LOW_TAVERN = 10
_NO_DIAMOND = table(float, accumulate([1.0] + [0.75] * PILE, operator.mul))
"""The chance that so many cards drawn hold none."""


@compiled
def material(view: SeatView, move: int, after: Board, outcome: Outcome, by: Array[float]) -> float:
    """The worth of a move that led to `after`, to a player who weighs each fact `by` so much."""
    before, hand = view.board, view.hands[view.seat]
    kept, kind = kept_cards(hand, move), kind_of(move)
    spent, no_diamond = hand & ~kept, 0.0 if kept & ALL_DIAMONDS else _NO_DIAMOND[outcome.drawn]
    worth = by[DRAW] * outcome.drawn - by[KEEP_DIAMOND] * no_diamond
    worth -= by[THRIFT] * total_value(spent) + by[KEEP_CARDS] * count(spent)
    worth -= by[KEEP_ROYALS] * count(spent & ROYALS)
    worth += by[HEAL] * outcome.healed
    worth += by[REFILL_TAVERN] * min(outcome.healed, max(_LOW_TAVERN - before.tavern_size, 0))
    worth += by[DAMAGE] * min(outcome.damage, health_left(before))
    if outcome.kill != SURVIVES:
        return worth + by[KILL] + by[EXACT] * (outcome.kill == EXACT_KILL)
    worth += by[SHIELD] * (attack_due(before) - attack_due(after))
    if after.paying and kind != FLIP_JESTER:
        worth -= by[PAY_LITTLE] * attack_due(after)
    if move & JESTERS:
        worth += by[USE_JESTER] + by[HELP_NEXT] * after.hand_sizes[after.seat]
    return worth + by[PASS] * (kind == YIELD)


@compiled
def costs_a_jester(view: SeatView, move: int, after: Board, outcome: Outcome) -> bool:
    """Whether the move flips a solo Jester, or leaves an attack that only a flip can pay."""
    if kind_of(move) == FLIP_JESTER:
        return True
    kept = total_value(kept_cards(view.hands[view.seat], move))
    return after.paying and outcome.own_drawn == 0 and kept < attack_due(after)
