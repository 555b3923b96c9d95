"""What happens in the next two turns after a move, in sampled worlds."""

from typing import Protocol

from regicide_engine.kernel.constants import ALL_DIAMONDS, FLIP_JESTER
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.rules import is_won, kind_of
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import value_moves
from regicide_solver.kernel.net.goal import aim_at
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.styles import is_modelled, seat_players
from regicide_solver.kernel.players.unaided import Unaided

NO_MOVE = -1
_MOVER, _TURNS = 0, 2


class Opening(Protocol):
    """Where the sequels begin. The mover has the first seat."""

    seat_view: SeatView
    move: int
    payment: int  # the discard that follows at once, or NO_MOVE
    jester_worth: float
    seed: Unsigned


class Sequel(Protocol):
    """One game, up to the end of the mover's second next turn."""

    turns: int  # that the mover has begun
    next_play: int  # the mover's in the first of them, or NO_MOVE
    falls_next_turn: bool  # the present enemy, by the end of that turn
    falls: bool
    cannot_pay: bool
    runs_out: bool  # of cards, and may not yield
    partner_stuck: bool
    flips: bool
    no_diamond: bool  # at the start of the first turn
    empty_tavern: bool  # likewise


@entry_point
def play_sequels(
    opening: Opening, table: Unaided, network: Network, judgement: Network, sequels: Array[Sequel]
) -> None:
    """`sequels` must be zeroed. Model players consult `judgement`, and the others `network`."""
    aim_at(table.evaluator.goal, opening.jester_worth)
    for game in range(len(sequels)):
        seed = split_mix(opening.seed, game + 1)
        sample_world(opening.seat_view, seed, table.world)
        seat_players(table.styles, split_mix(seed, -1), _MOVER)
        make_move(table.world, opening.move)
        if opening.payment != NO_MOVE:
            make_move(table.world, opening.payment)
        _play_on(opening, table, network, judgement, sequels[game])


@compiled
def _play_on(
    opening: Opening, table: Unaided, network: Network, judgement: Network, sequel: Sequel
) -> None:
    world, board, legal = table.world, table.world.board, table.evaluator.legal
    sequel.next_play = NO_MOVE
    while True:
        sequel.falls = board.defeated > opening.seat_view.board.defeated
        begins_turn = board.seat == _MOVER and not board.paying
        if is_won(board) or (
            sequel.turns == _TURNS and not (board.paying and board.seat == _MOVER)
        ):
            return
        list_moves(board, world.hands[board.seat], legal)
        if legal.count == 0:
            _note_loss(world, sequel)
            return
        move = _choose(table, network, judgement)
        sequel.flips |= kind_of(move) == FLIP_JESTER
        if begins_turn and kind_of(move) != FLIP_JESTER:
            _note_turn(world, move, sequel)
        is_early = sequel.turns == 0 or (sequel.turns == 1 and begins_turn)
        make_move(world, move)
        sequel.falls_next_turn |= is_early and board.defeated > opening.seat_view.board.defeated


@compiled
def _choose(table: Unaided, network: Network, judgement: Network) -> int:
    view, evaluator, styles = table.seat_view, table.evaluator, table.styles
    observe(table.world, table.world.board.seat, view)
    if styles.in_use and (view.seat != _MOVER or is_modelled(styles.own_skills)):
        return evaluator.legal.moves[model_choice(styles, judgement, view, evaluator)]
    return evaluator.legal.moves[value_moves(network, view, evaluator)]


@compiled
def _note_turn(world: World, move: int, sequel: Sequel) -> None:
    sequel.turns += 1
    if sequel.turns == 1:
        sequel.next_play = move
        sequel.no_diamond = world.hands[_MOVER] & ALL_DIAMONDS == 0
        sequel.empty_tavern = world.board.tavern_size == 0


@compiled
def _note_loss(world: World, sequel: Sequel) -> None:
    is_own = world.board.seat == _MOVER
    sequel.partner_stuck = not is_own
    sequel.cannot_pay = is_own and world.board.paying
    sequel.runs_out = is_own and not world.board.paying
