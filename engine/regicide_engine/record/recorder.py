"""Writing down a game as it is played."""

from collections import Counter
from dataclasses import replace

from regicide_engine.checks import checked_type
from regicide_engine.game import Game
from regicide_engine.move import Effects, Move, MoveKind
from regicide_engine.position.legality import too_late
from regicide_engine.position.position import Position
from regicide_engine.position.view import view_of
from regicide_engine.record.fields import Turn
from regicide_engine.record.record import Record


class Recorder:
    """Makes moves in a game, and notes what one seat sees of them.

    >>> recorder = Recorder(Game())
    >>> effects = recorder.play(recorder.game.legal_moves()[0])
    >>> recorder.record.position() == recorder.game.position()
    True
    """

    def __init__(self, game: Game, seat: int = 0) -> None:
        self.game = checked_type(game, "game", Game)
        self._start = _shortest(replace(game.position(seat), phase=game.position().phase))
        self._seat = seat
        self._first_player = self._mover
        self._turns: list[Turn] = []

    def play(self, move: Move) -> Effects:
        """As `Game.play`."""
        game, mover = self.game, self._mover
        if game.is_over:
            raise too_late(checked_type(move, "move", Move))
        enemy = game.position().enemy
        kept, discard, table = Counter(game.hands[self._seat]), Counter(game.discard), game.table
        effects = game.play(move)
        if mover == 0:
            kept = Counter() if move.kind is MoveKind.FLIP_JESTER else kept - Counter(move.cards)
        if effects.defeats_enemy:
            discard += Counter((*table, *move.cards, *[enemy] * (not effects.exact_kill)))
        reveals = effects.defeats_enemy and not effects.wins_game
        self._turns.append(
            Turn(
                move,
                healed=tuple((discard - Counter(game.discard)).elements()),
                drawn=tuple((Counter(game.hands[self._seat]) - kept).elements()),
                revealed=game.position().enemy if reveals else None,
                seat=mover if self._start.players > 1 else None,
            )
        )
        return effects

    @property
    def record(self) -> Record:
        """The game so far."""
        return Record(
            start=self._start,
            first_player=self._first_player,
            turns=tuple(self._turns),
            lost=self.game.is_over and not self.game.is_won and self._mover != 0,
        )

    @property
    def _mover(self) -> int:
        return (self.game.seat - self._seat) % self._start.players


def _shortest(position: Position) -> Position:
    """A game that has just been dealt needs only the hand and the enemy."""
    dealt = Position(
        players=position.players, hand=position.hand, enemy=position.enemy, rules=position.rules
    )
    return dealt if view_of(dealt) == (view_of(position)[0], ()) else position
