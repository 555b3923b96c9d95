"""Orders a state's moves by the value network, which is shown the top of the tavern."""

import math
from typing import Protocol

from regicide_engine.kernel.intrinsics import (
    copy_record,
    lowest,
    unsigned,
    without_lowest,
)
from regicide_engine.kernel.knowledge import add_top_layer
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.shuffle import uniform
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.analysis.open_state import Deck, OpenState
from regicide_solver.kernel.net.evaluator import Evaluator, value_moves
from regicide_solver.kernel.net.layers import WIN, Network

_LEAST_SPREAD = 0.05
"""Keeps some noise where the network is sure of the result."""


class Guide(Protocol):
    """The network's scratch space, and how far to stray from its order."""

    evaluator: Evaluator
    seat_view: SeatView
    noise: float
    dice: int  # random numbers used so far
    peek: int  # how many cards of the tavern the network is shown in order


@compiled
def order_moves(guide: Guide, network: Network, deck: Deck, state: OpenState) -> None:
    """Sorts `guide.evaluator.legal`, best first."""
    evaluator = guide.evaluator
    moves, scores = evaluator.legal.moves, evaluator.scores
    _show(deck, state, guide.seat_view, guide.peek)
    best = value_moves(network, guide.seat_view, evaluator)
    chance = evaluator.estimates[best, WIN]
    spread = guide.noise * (math.sqrt(chance * (1.0 - chance)) + _LEAST_SPREAD)
    for place in range(evaluator.legal.count):
        guide.dice += 1
        move, score = moves[place], scores[place] + spread * uniform(unsigned(0), guide.dice)
        while place and scores[place - 1] < score:
            moves[place], scores[place] = moves[place - 1], scores[place - 1]
            place -= 1
        moves[place], scores[place] = move, score


@compiled
def _show(deck: Deck, state: OpenState, view: SeatView, peek: int) -> None:
    """The view of a player who knows the order of the next cards: each is a layer of its own."""
    copy_record(view.board, state.board)
    view.hands[0], view.discard, view.layers.count = state.hand, state.discard, 0
    seen_end, unseen = min(state.top + peek, state.end), 0
    for place in range(seen_end, state.end):
        unseen |= 1 << deck.queue[place]
    if unseen:
        add_top_layer(view.layers, state.end - seen_end, unseen)
    for place in range(seen_end - 1, state.top - 1, -1):
        add_top_layer(view.layers, 1, 1 << deck.queue[place])
    captives = state.captives
    while captives:
        add_top_layer(view.layers, 1, 1 << deck.enemies[lowest(captives)])
        captives = without_lowest(captives)
