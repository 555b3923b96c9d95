"""The dialogue of `play`: a dealt game, in which the person has the first seat."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.dialogue import Dialogue
from regicide_cli.table.hints import Hints
from regicide_engine import Follower, Game, InputError, Recorder, Turn
from regicide_engine.record.payments import is_bare
from regicide_solver.bots import Bot, play_bots


class DealtGame(Dialogue):
    HELP = """\
8C, AS 5D  play these cards, or discard them when an attack is due (at once or one by one)
yield      play nothing, and take the attack
jester     play the Jester (X); in a solo game, flip one
hint       show the best moves; Enter then makes the first
moves      rank every move
piles      show the table, the discard pile and the tavern
quit       stop; the moves so far are saved"""

    def __init__(
        self, game: Game, title: str, names: Sequence[str], files: list[RecordFile], hints: Hints
    ) -> None:
        """`files` are by seat. Those after the first are for a review of the whole table."""
        self._title, self._recorder = title, Recorder(game, names=names)
        self._partners = [
            (Recorder(copy(game), seat, names=names), file)
            for seat, file in enumerate(files[1:], 1)
        ]
        super().__init__(Follower(replace(self._recorder.record, title=title)), files[0], hints)

    def run(self, bot: Bot) -> None:
        self._save()
        while not self._recorder.game.is_over:
            self._ask_move()
            for turn in play_bots(self._recorder, bot):
                self._follow(turn)
        if not self._recorder.game.is_won:
            self._show_position()
        self._tell_result()

    def _enter(self, turns: list[Turn]) -> None:
        if len(turns) > 1 or not is_bare(turns[0]):
            raise InputError("", "type one move and nothing else; the cards are dealt for you")
        self._recorder.play(turns[0].move, hinted=turns[0].hinted)
        self._follow(self._recorder.record.turns[-1])

    def _follow(self, turn: Turn) -> None:
        self._follower.enter(turn)
        if self._recorder.record.lost:
            self._follower.lose()
        for recorder, _ in self._partners:
            recorder.play(turn.move, hinted=turn.hinted)
        self._save()
        self._tell_new_turns()

    def _save(self) -> None:
        self._file.save(self._follower.record)
        for recorder, file in self._partners:
            file.save(replace(recorder.record, title=self._title))

    def _lose(self) -> None:
        raise InputError("", "a dealt game ends by itself; to stop, type quit")

    def _undo(self) -> None:
        raise InputError("", "a dealt game has no undo, since a move may have shown hidden cards")
