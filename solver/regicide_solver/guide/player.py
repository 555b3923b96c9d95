"""The player who follows the guide, with no network, search or weights."""

from collections.abc import Sequence
from typing import NamedTuple

from regicide_engine import Move, Position
from regicide_engine.cards import cards_of
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import CLUBS, DIAMONDS, HEARTS, JESTERS, RANKS, SPADES
from regicide_engine.move import pack_move
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from regicide_solver.guide import maxims
from regicide_solver.guide.maxims import Step
from regicide_solver.guide.turn import Choice, Turn

_SUITS_RISING = HEARTS, CLUBS, SPADES, DIAMONDS


class Player(NamedTuple):
    """Maxims, in the order in which they are read."""

    playing: tuple[Step, ...]
    paying: tuple[Step, ...]

    def pick(self, turn: Turn) -> int:
        """The packed move."""
        choices = [each for each in turn.choices if each.effects.wins_game]
        if not choices:
            choices = turn.choices
            for step in self.paying if turn.board.paying else self.playing:
                choices = step(turn, choices) or choices
        choices = choices or turn.flips or maxims.jester_play(turn) or turn.yields
        return min(choices, key=_from_the_top).move

    def without(self, *steps: Step) -> "Player":
        return Player(*(tuple(step for step in each if step not in steps) for each in self))

    def putting_first(self, *steps: Step) -> "Player":
        """With more steps for playing, just after the one that stays alive."""
        return self._replace(playing=(self.playing[0], *steps, *self.playing[1:]))


SOLO = Player(
    playing=(
        maxims.stay_alive,
        maxims.refill,
        maxims.keep_a_diamond,
        maxims.heal_the_tavern,
        maxims.kill_exactly,
        maxims.set_up_a_kill,
        maxims.take_the_smallest_hit,
        maxims.get_close,
        maxims.use_red_powers,
    ),
    paying=(
        maxims.keep_your_kill,
        maxims.keep_a_heart,
        maxims.keep_your_aces,
        maxims.hoard_diamonds,
    ),
)
PLANNING_PARTNER = SOLO.putting_first(
    maxims.unblock_diamonds, maxims.yield_to_stay_alive, maxims.leave_the_kill
)
PARTNER = PLANNING_PARTNER.without(maxims.set_up_a_kill, maxims.keep_your_kill)


def player_for(players: int) -> Player:
    return SOLO if players == 1 else PARTNER


def choose(position: Position, moves: Sequence[Move]) -> Move:
    """The guide's choice among legal moves.

    >>> position = Position.parse("hand=2H,6C,9D enemy=JS health=12")
    >>> print(choose(position, position.legal_moves()))
    play 9D
    """
    if not moves:
        raise InputError("moves", "must hold at least one move")
    packed = [pack_move(move) for move in moves]
    return moves[packed.index(player_for(position.players).pick(turn_at(position, packed)))]


def turn_at(position: Position, moves: Sequence[int]) -> Turn:
    view, _ = view_of(position)
    return Turn(pack_view(view).board, view.hands[0], moves)


def _from_the_top(choice: Choice) -> list[tuple[int, int]]:
    """The tie-break."""
    cards = cards_of(choice.spent & ~JESTERS)
    return sorted((card % RANKS, _SUITS_RISING.index(card // RANKS)) for card in cards)[::-1]
