"""The kernel's entry points for Python."""

from typing import Protocol

from regicide_engine.kernel.constants import EXACT_KILL, SURVIVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import add_spare_payments, list_moves
from regicide_engine.kernel.native import entry_point
from regicide_engine.kernel.rules import (
    advance,
    attack_due,
    health_left,
    is_sure_loss,
    is_won,
    kept_cards,
    unpaid,
)
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.state import Board, Outcome
from regicide_engine.kernel.world import make_move, shuffle_decks, start_game

shuffle_new_game = entry_point(shuffle_decks)
deal_new_game = entry_point(start_game)
sample_game = entry_point(sample_world)
play_move = entry_point(make_move)
look = entry_point(observe)
find_moves = entry_point(list_moves)
find_spare_payments = entry_point(add_spare_payments)
left_to_pay = entry_point(unpaid)


class Preview(Protocol):
    """The fields of `Effects`."""

    damage: int
    defeats_enemy: bool
    exact_kill: bool
    wins_game: bool
    enemy_health_left: int
    shield_added: int
    cards_healed: int
    cards_drawn: int
    own_cards_drawn: int
    attack_to_pay: int
    cancels_immunity: bool
    power_blocked: bool
    loses_game: bool


@entry_point
def preview_move(
    board: Board, hand: int, move: int, after: Board, outcome: Outcome, out: Preview
) -> None:
    """Tries a move on a copy of the board."""
    copy_record(after, board)
    advance(after, move, outcome)
    out.damage, out.shield_added, out.cards_healed = outcome.damage, outcome.shield, outcome.healed
    out.cards_drawn, out.own_cards_drawn = outcome.drawn, outcome.own_drawn
    out.defeats_enemy, out.exact_kill = outcome.kill != SURVIVES, outcome.kill == EXACT_KILL
    out.enemy_health_left = 0 if out.defeats_enemy else health_left(after)
    out.attack_to_pay = attack_due(after) if after.paying else 0
    out.cancels_immunity = after.immunity_cancelled and not board.immunity_cancelled
    out.power_blocked, out.wins_game = outcome.blocked, is_won(after)
    out.loses_game = is_sure_loss(after, kept_cards(hand, move), outcome)
