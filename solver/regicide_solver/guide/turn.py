"""A turn as a person sees it: their hand, the open table, and what each move would do."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from regicide_engine import Effects, MoveKind
from regicide_engine.cards import cards_of
from regicide_engine.kernel.constants import ALL_CARDS, DIAMONDS, JESTERS, RANKS
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import Board
from regicide_engine.move import unpack_move
from regicide_engine.position.packing import effects_of, listed_moves

_REMEMBERED_MASKS = 4096


class Choice(NamedTuple):
    """A packed move, with masks of the cards that it spends and that it leaves in the hand."""

    move: int
    spent: int
    kept: int
    effects: Effects


class Turn:
    """Sorts the packed `moves` by kind. A board holds no hidden card."""

    def __init__(self, board: Board, hand: int, moves: Iterable[int]) -> None:
        self.board, self.hand = board, hand
        self.choices: list[Choice] = []
        """The plays of cards other than a Jester, or the payments."""
        self.jesters: list[Choice] = []
        self.flips: list[Choice] = []
        self.yields: list[Choice] = []
        for move in moves:
            spent = move & ALL_CARDS
            choice = Choice(move, spent, hand & ~spent, effects_of(board, hand, move))
            if spent:
                (self.jesters if spent & JESTERS else self.choices).append(choice)
            elif unpack_move(move).kind is MoveKind.YIELD:
                self.yields.append(choice)
            else:
                self.flips.append(choice)

    @property
    def blocks_diamonds(self) -> bool:
        return self.board.enemy // RANKS == DIAMONDS and not self.board.immunity_cancelled

    def cards_held(self, seats_on: int) -> int:
        """By the player so many seats after the mover."""
        return self.board.hand_sizes[(self.board.seat + seats_on) % self.board.players]

    @cached_property
    def plays(self) -> list[Choice]:
        """What the hand could play against this enemy, even while there is an attack to pay."""
        if not self.board.paying:
            return self.choices
        board: Board = new(Board, self.board)
        board.paying = False
        return Turn(board, self.hand, listed_moves(board, self.hand)).choices


@lru_cache(maxsize=_REMEMBERED_MASKS)
def worth(cards: int) -> int:
    """The attack that a mask of cards can pay."""
    return sum(card.value for card in cards_of(cards))
