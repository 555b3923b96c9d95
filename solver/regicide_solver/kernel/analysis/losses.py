"""The states that are lost: at a glance, or by a proof that a table keeps.

A proof that never got to the end of the first tavern holds whatever was discarded or healed, so
one entry serves all such states, and its key is exact. Any other entry must also match a 64-bit
hash of the piles. A slot keeps its latest entry.
"""

from ctypes import c_int16, c_uint32
from typing import Annotated, Protocol

from regicide_engine.kernel.cards import total_value
from regicide_engine.kernel.constants import ALL_DIAMONDS, ENEMIES, HEALTH_BONUS_RANGE, MAX_JESTERS
from regicide_engine.kernel.intrinsics import unsigned
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned, table
from regicide_engine.kernel.rules import attack_due
from regicide_engine.kernel.shuffle import split_mix
from regicide_solver.kernel.analysis.open_state import HEALTHS, Deck, OpenState

SLOTS = 1 << 19
LAST_STAMP = 2**32 - 1
_POINTS = max(HEALTHS) + HEALTH_BONUS_RANGE[1]
"""More than any attack, and than the damage on a living enemy."""
_HEALTH_FROM = table(int, (sum(HEALTHS[place:]) for place in range(ENEMIES)))


class Loss(Protocol):
    """A lost state, and what its proof rests on."""

    hand: int
    fight: int
    piles: Unsigned
    stamp: Annotated[int, c_uint32]  # of the deal; older entries count as empty
    reach: Annotated[int, c_int16]  # see `Frame`
    covers_less: bool
    over_pays: bool  # see `Dive`


@compiled
def is_hopeless(state: OpenState) -> bool:
    """Whether the hand cannot pay, or can never draw again and is too weak for the castle.

    That holds for any part of the hand too, whatever the piles are.
    """
    board = state.board
    if board.jesters_left:
        return False
    spare = total_value(state.hand) - (attack_due(board) if board.paying else 0)
    if state.hand & ALL_DIAMONDS:
        return spare <= 0
    bonus = board.health_bonus * (ENEMIES - board.defeated)
    return 2 * spare < _HEALTH_FROM[board.defeated] + bonus - board.damage


@compiled
def _fight_of(state: OpenState) -> int:
    """All but the hand and the piles' cards, as one number."""
    board = state.board
    fight = state.top << ENEMIES | state.captives
    fight = fight * ENEMIES + board.defeated
    fight = fight * _POINTS + board.damage
    fight = fight * _POINTS + attack_due(board)
    fight = fight * (MAX_JESTERS + 1) + board.jesters_left
    return (fight << 1 | board.yielded) << 1 | board.paying


@compiled
def _piles_of(state: OpenState) -> Unsigned:
    """The table needs no part in it: it holds the cards that are nowhere else."""
    return split_mix(state.healed, state.discard)


@compiled
def slot_of(state: OpenState, losses: Array[Loss]) -> int:
    """Where the state's entry would be."""
    mixed = split_mix(split_mix(unsigned(0), state.hand), _fight_of(state))
    return int(mixed >> unsigned(1)) & len(losses) - 1


@compiled
def proves(loss: Loss, stamp: int, deck: Deck, state: OpenState) -> bool:
    """Whether the entry holds for this state."""
    if loss.hand != state.hand or loss.stamp != stamp or loss.fight != _fight_of(state):
        return False
    return loss.reach < deck.first_end or loss.piles == _piles_of(state)


@compiled
def claim(loss: Loss, stamp: int, state: OpenState, over_pays: bool) -> None:
    """Makes the entry this state's."""
    loss.hand, loss.fight, loss.piles = state.hand, _fight_of(state), _piles_of(state)
    loss.stamp, loss.over_pays = stamp, over_pays
