"""The dialogue of `play`: a dealt game, in which the person has the first seat."""

from dataclasses import replace

from regicide_cli.files.record_files import RecordFile
from regicide_cli.table.dialogue import Dialogue
from regicide_cli.table.hints import Hints
from regicide_engine import Follower, Game, InputError, Recorder, Turn
from regicide_solver.bots import Bot, play_bots


class DealtGame(Dialogue):
    HELP = """\
8C, AS 5D  play these cards, or discard them when an attack is due (at once or one by one)
yield      also: flip (a solo Jester), X next 1 (a Jester, and who goes next)
hint       show the best moves; Enter then makes the first
moves      rank every move
piles      show the table, the discard pile and the tavern
quit       stop; the moves so far are saved"""

    def __init__(self, game: Game, title: str, file: RecordFile, hints: Hints) -> None:
        self._recorder = Recorder(game)
        super().__init__(Follower(replace(self._recorder.record, title=title)), file, hints)

    def run(self, bot: Bot) -> None:
        self._file.save(self._follower.record)
        while not self._recorder.game.is_over:
            self._ask_move()
            for turn in play_bots(self._recorder, bot):
                self._follow(turn)
        if not self._recorder.game.is_won:
            self._show_position()
        self._tell_result()

    def _enter(self, turns: list[Turn]) -> None:
        if turns != [Turn(turns[0].move, seat=turns[0].seat)]:
            raise InputError("", "type one move and nothing else; the cards are dealt for you")
        self._recorder.play(turns[0].move)
        self._follow(self._recorder.record.turns[-1])

    def _follow(self, turn: Turn) -> None:
        self._follower.enter(turn)
        if self._recorder.record.lost:
            self._follower.lose()
        self._file.save(self._follower.record)
        self._tell_new_turns()

    def _lose(self) -> None:
        raise InputError("", "a dealt game ends by itself; to stop, type quit")

    def _undo(self) -> None:
        raise InputError("", "a dealt game has no undo, since a move may have shown hidden cards")
