"""Writing down a game as it is played."""

from collections import Counter
from collections.abc import Container, Sequence
from copy import copy
from dataclasses import replace

from regicide_engine.cards import Card
from regicide_engine.checks import checked_type
from regicide_engine.game import Game
from regicide_engine.move import Effects, Move, MoveKind
from regicide_engine.position.legality import too_late
from regicide_engine.position.position import Position
from regicide_engine.position.view import view_of
from regicide_engine.record.fields import Turn
from regicide_engine.record.names import checked_names, names_from
from regicide_engine.record.record import Record


class Recorder:
    """Makes moves in a game, and notes what one seat sees of them. `names` are by the game's seats.

    >>> recorder = Recorder(Game())
    >>> effects = recorder.play(recorder.game.legal_moves()[0])
    >>> recorder.record.position() == recorder.game.position()
    True
    """

    def __init__(self, game: Game, seat: int = 0, *, names: Sequence[str] = ()) -> None:
        self.game = checked_type(game, "game", Game)
        self._start = _shortest(replace(game.position(seat), phase=game.position().phase))
        self._seat = seat
        self._names = names_from(seat, checked_names(names, game.players), game.players)
        self._first_player = self._mover
        self._turns: tuple[Turn, ...] = ()

    def __copy__(self) -> "Recorder":
        """With a game of its own."""
        twin = Recorder.__new__(Recorder)
        vars(twin).update(vars(self), game=copy(self.game))
        return twin

    def play(self, move: Move, *, hinted: bool = False) -> Effects:
        """As `Game.play`. `hinted` marks a move that was made on a hint."""
        checked_type(hinted, "hinted", bool)
        game, mover = self.game, self._mover
        if game.is_won:
            raise too_late(checked_type(move, "move", Move))
        enemy, kept, discard, table = game.enemy, game.hands[self._seat], game.discard, game.table
        effects = game.play(move)
        healed: Counter[Card] = Counter()
        drawn: Counter[Card] = Counter()
        if effects.cards_healed:
            fallen = (*table, *move.cards, *[enemy] * (not effects.exact_kill))
            healed = Counter(discard + fallen * effects.defeats_enemy) - Counter(game.discard)
        if effects.cards_drawn:
            spent = kept if move.kind is MoveKind.FLIP_JESTER else move.cards * (mover == 0)
            drawn = Counter(game.hands[self._seat] + spent) - Counter(kept)
        turn = Turn(
            move,
            healed=tuple(healed.elements()),
            drawn=tuple(drawn.elements()),
            revealed=game.enemy if effects.defeats_enemy and not effects.wins_game else None,
            seat=mover if game.players > 1 else None,
            hinted=hinted,
        )
        self._turns += (turn,)
        return effects

    @property
    def record(self) -> Record:
        """The game so far."""
        return Record(
            start=self._start,
            first_player=self._first_player,
            turns=self._turns,
            lost=self._mover != 0 and self.game.is_over and not self.game.is_won,
            names=self._names,
        )

    @property
    def _mover(self) -> int:
        return (self.game.seat - self._seat) % self.game.players


def seat_records(
    game: Game, moves: Sequence[Move], *, hinted: Container[int] = (), names: Sequence[str] = ()
) -> tuple[Record, ...]:
    """Each seat's record of these moves. `hinted` has indices of them, and `game` is not changed.

    >>> records = seat_records(Game(players=2), [Move.parse("yield")], names=["Ann", "Bo"])
    >>> [(record.names, record.first_player) for record in records]
    [(('Ann', 'Bo'), 0), (('Bo', 'Ann'), 1)]
    """
    seats = range(checked_type(game, "game", Game).players)
    recorders = [Recorder(copy(game), seat, names=names) for seat in seats]
    for index, move in enumerate(moves):
        for recorder in recorders:
            recorder.play(move, hinted=index in hinted)
    return tuple(recorder.record for recorder in recorders)


def _shortest(position: Position) -> Position:
    """A game that has just been dealt needs only the hand and the enemy."""
    dealt = Position(
        players=position.players, hand=position.hand, enemy=position.enemy, rules=position.rules
    )
    return dealt if view_of(dealt) == (view_of(position)[0], ()) else position
