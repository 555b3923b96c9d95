"""A quick player: the network, with a look along the moves that turn no hidden card.

The network errs most in what follows within a few moves. So where moves are close, each is followed
up to the next draw or enemy. It is given a view and never the game, so it cannot peek.
"""

import math
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import SURVIVES
from regicide_engine.kernel.intrinsics import copy_record, unsigned
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import Evaluator
from regicide_solver.kernel.net.layers import SHARE_BEATEN, Network
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.players.dice import Dice, gumbel, roll
from regicide_solver.kernel.tree.nodes import key_of

_SLOTS, _KEPT_MOVES = 1024, 4
_SCREEN_WINDOW = 2.2
_CLOSE, _NOISE = 0.11, 0.018
"""As shares of the points at risk. The noise settles near ties in different ways, as searches do,
so that one slip is not repeated in every game."""
_SAFE, _LEAST_RISK = 0.015, 0.003
"""With fewer points at risk than the first, it does not look ahead."""
_STEPS, _FIRST_IMPRESSION = 3, 0.35
"""How far it looks, and the weight that a score keeps at each step: two err less than one."""


class Opinion(Protocol):
    """What the network makes of a view."""

    key: Unsigned
    points: float  # expected: one for a win, and one for each solo Jester kept
    count: int
    moves: Annotated[Array[int], int, _KEPT_MOVES]  # best first
    scores: Annotated[Array[float], float, _KEPT_MOVES]


class QuickPlayer(Protocol):
    """Its memory holds for one network and goal. A slot keeps its latest opinion."""

    evaluator: Evaluator
    dice: Dice
    is_careful: bool  # whether it looks ahead at all
    opinion: Opinion  # of the last decision
    sample: World
    ahead: World
    seat_view: SeatView
    memory: Annotated[Array[Opinion], Opinion, _SLOTS]


@compiled
def quick_choice(player: QuickPlayer, network: Network, view: SeatView) -> int:
    """The move for a view, whose legal moves are in `player.evaluator`."""
    opinion = player.opinion
    copy_record(opinion, player.memory[_slot_for(player, network, view)])
    risk, rivals = _LEAST_RISK + 1 + view.board.jesters_left - opinion.points, 1
    while rivals < opinion.count and opinion.scores[0] - opinion.scores[rivals] < _CLOSE * risk:
        rivals += 1
    looks_ahead = player.is_careful and rivals > 1 and risk > _SAFE
    if looks_ahead:
        player.dice.rolls += 1
        sample_world(view, player.dice.seed + unsigned(player.dice.rolls), player.sample)
    best, best_score = 0, -math.inf
    for i in range(rivals):
        score = _score_ahead(player, network, i) if looks_ahead else opinion.scores[i]
        score += _NOISE * risk * gumbel(roll(player.dice))
        if score > best_score:
            best, best_score = i, score
    return opinion.moves[best]


@compiled
def _score_ahead(player: QuickPlayer, network: Network, index: int) -> float:
    world, legal, seat = player.ahead, player.evaluator.legal, player.sample.board.seat
    move, score = player.opinion.moves[index], player.opinion.scores[index]
    copy_record(world, player.sample)
    for _ in range(_STEPS):
        make_move(world, move)
        if world.outcome.drawn or world.outcome.kill != SURVIVES or world.board.seat != seat:
            break
        list_moves(world.board, world.hands[seat], legal)
        if legal.count == 0:
            return 0.0
        observe(world, seat, player.seat_view)
        then = player.memory[_slot_for(player, network, player.seat_view)]
        move, score = then.moves[0], then.scores[0] + _FIRST_IMPRESSION * (score - then.scores[0])
    return score


@compiled
def _slot_for(player: QuickPlayer, network: Network, view: SeatView) -> int:
    """Where the opinion of this view is. It is formed now, unless it is remembered."""
    key, evaluator = key_of(view), player.evaluator
    slot = int(key >> unsigned(1)) & _SLOTS - 1
    opinion = player.memory[slot]
    if opinion.count and opinion.key == key:
        return slot
    best = value_likely_moves(network, view, evaluator, _SCREEN_WINDOW)
    opinion.key, opinion.points = key, 0.0
    for spare_jesters in range(SHARE_BEATEN):
        opinion.points += evaluator.estimates[best, spare_jesters]
    opinion.count = min(evaluator.legal.count, _KEPT_MOVES)
    for place in range(opinion.count):
        for i in range(evaluator.legal.count):
            best = i if evaluator.scores[i] > evaluator.scores[best] else best
        opinion.moves[place] = evaluator.legal.moves[best]
        opinion.scores[place], evaluator.scores[best] = evaluator.scores[best], -math.inf
    return slot
