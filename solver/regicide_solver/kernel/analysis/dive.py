"""One dive: a depth-first search that wins, proves a loss, or stalls.

The network orders the moves while the dive gains ground. After that, plain search, which is far
quicker, backs out of the dead end until a line defeats more enemies than any before it. What a
stalled dive has proved stays in the table of losses for the next.

An over-payment, as far as rule A1 allows one, can help in only two ways: by making room for a draw,
or by changing what Hearts return. So each proof records whether either could have mattered to it,
and a payment is extended by further cards only if one could.
"""

from typing import Annotated, Protocol

from regicide_engine.kernel.cards import card_value, total_value
from regicide_engine.kernel.constants import ALL_CARDS, CARDS, DISCARD, MAX_HAND, PLAY, YIELD
from regicide_engine.kernel.intrinsics import copy_record, lowest, without_lowest
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won, kind_of
from regicide_engine.kernel.state import Outcome, World
from regicide_solver.kernel.analysis.guide import Guide, order_moves
from regicide_solver.kernel.analysis.losses import Loss, claim, is_hopeless, proves, slot_of
from regicide_solver.kernel.analysis.open_state import Deck, OpenState, copy_world, step
from regicide_solver.kernel.analysis.referee import may_pay
from regicide_solver.kernel.net.goal import aim
from regicide_solver.kernel.net.layers import Network

OPEN, WON, LOST, STALLED = range(4)
"""How a dive stands."""
NOT_BEGUN = -1
"""As a dive's depth or a frame's count."""
_MOST_MOVES = 1 << MAX_HAND
"""Every part of a hand but the empty one, and a Jester."""
_NODES_PER_EVALUATION = 20
"""What the network takes to value a move, in the time that it takes to make one."""
_GUIDED_STATES = 15
"""How many states the network orders after each gain of ground."""


class Frame(Protocol):
    """A state on the current line, and what the proofs of its lost moves rest on."""

    state: OpenState
    reach: int  # the furthest `top` in them; no later card of the queue played a part
    covers_less: bool  # they hold for any part of the hand too, since it never limited a draw
    tried: int
    count: int
    moves: Annotated[Array[int], int, _MOST_MOVES]


class Dive(Protocol):
    """All state of a dive but its frames and the table of losses."""

    guide: Guide
    deck: Deck
    stamp: int  # marks this deal's losses
    jesters: int  # how many may be flipped
    over_pays: bool  # without over-payments, a loss is no proof
    stamina: int  # how many nodes it may spend without gaining ground
    depth: int  # of the current frame
    nodes: int  # work done on this deal
    most_defeated: int
    guidance: int  # how many more states the network will order
    give_up_at: int


@entry_point
def advance_dive(
    dive: Dive,
    frames: Array[Frame],
    losses: Array[Loss],
    network: Network,
    world: World,
    pause_at: int,
) -> int:
    """Searches from `world` until `pause_at` nodes are done. Pauses do not change the result.

    After WON, the line is the last move tried in each frame up to `dive.depth`.
    """
    if dive.depth == NOT_BEGUN:
        _begin(dive, frames[0], world)
    while dive.nodes < pause_at:
        frame = frames[dive.depth]
        if frame.count == NOT_BEGUN:
            _list_moves(dive, frame, network)
        if dive.nodes >= dive.give_up_at:
            return STALLED
        if frame.tried < frame.count:
            if _try_next_move(dive, frame, frames[dive.depth + 1], losses):
                return WON
        elif dive.depth == 0:
            return LOST
        else:
            loss = losses[slot_of(frame.state, losses)]
            claim(loss, dive.stamp, frame.state, dive.over_pays)
            loss.reach, loss.covers_less = frame.reach, frame.covers_less
            dive.depth -= 1
            _learn(dive, frames[dive.depth], frame.reach, frame.covers_less)
    return OPEN


@compiled
def _begin(dive: Dive, root: Frame, world: World) -> None:
    aim(dive.guide.evaluator.goal, False)
    copy_world(world, dive.deck, root.state)
    root.state.board.jesters_left = dive.jesters
    root.count = NOT_BEGUN
    dive.depth, dive.most_defeated = 0, -1


@compiled
def _list_moves(dive: Dive, frame: Frame, network: Network) -> None:
    state, legal = frame.state, dive.guide.evaluator.legal
    list_moves(state.board, state.hand, legal)
    if state.board.defeated > dive.most_defeated:
        dive.most_defeated, dive.guidance = state.board.defeated, _GUIDED_STATES
        dive.give_up_at = dive.nodes + dive.stamina
    if dive.guidance and legal.count > 1:
        dive.guidance -= 1
        dive.nodes += _NODES_PER_EVALUATION * legal.count
        order_moves(dive.guide, network, dive.deck, state)
    for place in range(legal.count):
        frame.moves[place] = legal.moves[place]
    frame.tried, frame.count = 0, legal.count
    frame.reach, frame.covers_less = state.top, True


@compiled
def _try_next_move(dive: Dive, frame: Frame, child: Frame, losses: Array[Loss]) -> bool:
    """Settles the move at once or goes down to it. Returns whether it wins the game."""
    move, state = frame.moves[frame.tried], child.state
    frame.tried += 1
    dive.nodes += 1
    copy_record(state, frame.state)
    step(dive.deck, state, move)
    if is_won(state.board):
        return True
    if _lacked_room(state, move, dive.deck.outcome):
        frame.covers_less = False
    if is_hopeless(state):
        frame.reach = max(frame.reach, state.top)
        return False
    loss = losses[slot_of(state, losses)]
    if proves(loss, dive.stamp, dive.deck, state) and loss.over_pays >= dive.over_pays:
        _learn(dive, frame, loss.reach, loss.covers_less)
    else:
        child.count = NOT_BEGUN
        dive.depth += 1
    return False


@compiled
def _lacked_room(after: OpenState, move: int, outcome: Outcome) -> bool:
    """Whether a smaller hand could have drawn more with this play. A play leaves room for one."""
    is_full = kind_of(move) == PLAY and after.board.hand_sizes[0] == after.board.hand_limit
    return is_full and outcome.drawn < total_value(move & ALL_CARDS)


@compiled
def _learn(dive: Dive, frame: Frame, reach: int, covers_less: bool) -> None:
    """Takes in the proof that the last move tried loses.

    Whatever a smaller hand could keep, this one can keep by over-paying, and that is either tried
    or covered. So a payment spoils `covers_less` only where A1 forbids an over-payment.
    """
    move = frame.moves[frame.tried - 1]
    frame.reach = max(frame.reach, reach)
    if kind_of(move) in (PLAY, YIELD):
        frame.covers_less &= covers_less
    elif kind_of(move) == DISCARD and dive.over_pays:
        drew_no_later_heal = reach < frame.state.end
        if not (covers_less and drew_no_later_heal):
            _add_over_payments(frame, move)


@compiled
def _add_over_payments(frame: Frame, payment: int) -> None:
    """Adds one card that is cheaper than all in the payment, which reaches each set just once."""
    cards, cheapest = payment & ALL_CARDS, _price(lowest(payment))
    while cards:
        cheapest = min(cheapest, _price(lowest(cards)))
        cards = without_lowest(cards)
    cards = frame.state.hand & ~payment
    while cards:
        if _price(lowest(cards)) < cheapest:
            longer = payment | 1 << lowest(cards)
            if may_pay(frame.state.board, longer & ALL_CARDS):
                frame.moves[frame.count] = longer
                frame.count += 1
            else:
                frame.covers_less = False
        cards = without_lowest(cards)


@compiled
def _price(card: int) -> int:
    """Orders cards by value, with no ties."""
    return card_value(card) * CARDS + card
