"""A position, with all that can be asked of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from regicide_engine.checks import checked_type
from regicide_engine.move import Effects, Move, unpack_move
from regicide_engine.position.fields import PositionFields
from regicide_engine.position.legality import checked_move
from regicide_engine.position.notation import format_position, read_values, split_fields
from regicide_engine.position.packing import effects_of, listed_moves, pack_view
from regicide_engine.position.view import view_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Position(PositionFields):
    """What the player to move knows, as a person gives it: in cards, and perhaps with gaps.

    It is checked, and its gaps are filled, when it is used.

    >>> print(Position.parse("enemy=jh hand=4c as"))
    hand=AS,4C enemy=JH
    """

    @staticmethod
    def parse(text: str) -> "Position":
        """Read the line that `str` writes; see docs/notation.md."""
        return read_fields(split_fields(checked_type(text, "", str)))

    def __str__(self) -> str:
        return format_position(self)

    def legal_moves(self) -> tuple[Move, ...]:
        """Every move but over-payments. There is none if the game is lost."""
        view, _ = view_of(self)
        return tuple(map(unpack_move, listed_moves(pack_view(view).board, view.hands[0])))

    def effects(self, move: Move) -> Effects:
        """What a move would do. Raises `IllegalMoveError` for one that breaks a rule."""
        view, _ = view_of(self)
        board, hand = pack_view(view).board, view.hands[0]
        return effects_of(board, hand, checked_move(move, board, hand))


def read_fields(texts: Mapping[str, str]) -> Position:
    """The position with these fields, each written as in a line."""
    return Position(**read_values(texts))
