"""Describes house rules to the network. An official game turns on none of these inputs."""

from regicide_engine.kernel.constants import (
    ATTACK_BONUS_RANGE,
    HAND_LIMITS,
    HEALTH_BONUS_RANGE,
    RANK_VALUES,
    SET_LIMIT,
)
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import ace_partner_limit, health_left, seat_after, set_limit
from regicide_engine.kernel.state import Board
from regicide_solver.kernel.net import inputs
from regicide_solver.kernel.net.inputs import Features, turn_on, turn_on_cards, turn_on_cell
from regicide_solver.kernel.net.reach import up_to

_SET_TOTALS = sum(1 << total for total in (4, 6, 8, 9, 10, 12, 14, 15, 16, 18))
_CARD_VALUES = sum(1 << value for value in set(RANK_VALUES))


@compiled
def describe_house_rules(board: Board, out: Features) -> None:
    """H3 and H5 to H7. Limits that allow the same plays look the same."""
    if board.health_bonus:
        above_least = board.health_bonus - HEALTH_BONUS_RANGE[0]
        turn_on(out, inputs.HEALTH_BONUS, (board.health_bonus + 14) // 4)
        turn_on_cell(out, inputs.HEALTH_RULE, 0, above_least)
        turn_on_cell(out, inputs.HEALTH_RULE, 1, above_least // 7)
    if board.attack_bonus:
        above_least = board.attack_bonus - ATTACK_BONUS_RANGE[0]
        turn_on(out, inputs.ATTACK_BONUS, (board.attack_bonus + 8) // 2)
        turn_on_cell(out, inputs.ATTACK_RULE, 0, above_least)
        turn_on_cell(out, inputs.ATTACK_RULE, 1, above_least // 5)
    changed = up_to(set_limit(board)) ^ up_to(SET_LIMIT)
    turn_on_cards(out, inputs.CHANGED_SET, 0, _SET_TOTALS & changed)
    turn_on_cards(out, inputs.BARRED_PARTNER, 0, _CARD_VALUES & ~up_to(ace_partner_limit(board)))
    if board.never_yield or board.yield_after_play:
        turn_on_cell(out, inputs.YIELD_RULE, int(not board.never_yield), board.players - 1)


@compiled
def describe_excess(after: Board, mover: int, out: Features) -> None:
    """Health and hands that are larger than the other inputs tell apart (H1, H3)."""
    if health_left(after) >= inputs.HEALTH.columns:
        turn_on(out, inputs.LARGE_HEALTH, (health_left(after) - inputs.HEALTH.columns) // 2)
    for steps in range(after.players if after.hand_limit > HAND_LIMITS[0] else 0):
        extra = after.hand_sizes[seat_after(after, mover, steps)] - HAND_LIMITS[0]
        if extra > 0:
            turn_on_cell(out, inputs.LARGE_HAND, steps, extra - 1)
