"""Side lines from the open moments of a game. A decided position has little left to teach."""

from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.state import World
from regicide_solver.kernel.players.dice import Dice, roll

MAX_RETRIES = 16
_MOVES, _MOVES_PER_SEAT = 16, 4


class Retries(Protocol):
    """Those of one game. The worlds that they start from are in an array of their own."""

    count: int
    is_wanted: bool
    doubts: Annotated[Array[float], float, MAX_PLAYERS]  # p(1 - p), when each seat last moved


@compiled
def begin_game(retries: Retries, is_wanted: bool) -> None:
    """Forgets the last game."""
    retries.count, retries.is_wanted = 0, is_wanted
    for seat in range(MAX_PLAYERS):
        retries.doubts[seat] = 0.0


@compiled
def offer_start(
    retries: Retries, starts: Array[World], dice: Dice, world: World, chance: float
) -> None:
    """Keeps the world the more often, the more open the game is.

    The least worried seat decides. To follow one seat's worry would teach the others to expect
    bad cards in their partners' hands.
    """
    players = world.board.players
    doubt = retries.doubts[world.board.seat] = chance * (1.0 - chance)
    for seat in range(players):
        doubt = min(doubt, retries.doubts[seat])
    if retries.is_wanted and retries.count < MAX_RETRIES and roll(dice) < players * doubt:
        copy_record(starts[retries.count], world)
        retries.count += 1


@compiled
def retry_length(players: int) -> int:
    """In moves."""
    return _MOVES + _MOVES_PER_SEAT * players
