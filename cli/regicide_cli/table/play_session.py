"""A dealt game in the terminal: the person has seat 0, and the solver any others."""

from dataclasses import replace
from functools import partial

from regicide_cli.client.adviser import EVERY_MOVE, Adviser
from regicide_cli.files.record_files import RecordFile
from regicide_cli.terminal import board, entries, prompts
from regicide_engine import Game, InputError, Move, Phase, Position, Record, Recorder, Turn
from regicide_engine.position.fields import enemy_attack
from regicide_server.wording.moves import result

HELP = """\
8C, AS 5D  play these cards, or discard them when an attack is due
yield      also: flip (a solo Jester), X next 1 (a Jester, and who goes next)
hint       show the best moves; Enter then makes the first
moves      rank every move
piles      show the table, the discard pile and the tavern
quit       stop; the moves so far are saved"""


class Session:
    def __init__(self, game: Game, title: str, file: RecordFile, adviser: Adviser) -> None:
        self._game = game
        self._recorder = Recorder(game)
        self._title = title
        self._file = file
        self._adviser = adviser
        self._hint: Move | None = None

    def run(self) -> None:
        """Until the game is over, or `prompts.Quit` is raised."""
        game = self._game
        self._file.save(self._record)
        while not game.is_over:
            if game.seat:
                self._make(self._adviser.best_move(game.position()))
            else:
                self._ask_move(game.position())
        if not game.is_won:
            print(f"\n{board.position(game.position(0))}")
        print(f"\n{result(game.enemies_defeated, game.jesters_used, len(game.hands))}.")

    @property
    def _record(self) -> Record:
        return replace(self._recorder.record, title=self._title)

    def _ask_move(self, position: Position) -> None:
        print(f"\n{board.position(position)}")
        attack = enemy_attack(position.enemy, position.rules) - position.shield
        commands: prompts.Commands = {
            "help": partial(print, HELP),
            "hint": self._show_hint,
            "moves": partial(self._show_hint, EVERY_MOVE),
            "piles": lambda: print(board.piles(position)),
            "undo": _refuse_undo,
        }
        self._hint = None
        prompt = f"You pay {attack} with" if position.phase is Phase.DISCARD else "You play"
        prompts.ask(prompt, lambda line: self._make(self._read_move(line, position)), commands)

    def _read_move(self, line: str, position: Position) -> Move:
        if not line:
            if self._hint is None:
                raise InputError("", "type your move's cards, or hint, or help")
            return self._hint
        paying = position.phase is Phase.DISCARD
        turns = entries.turns(line, seat=0, players=position.players, paying=paying)
        if turns != [Turn(turns[0].move, seat=turns[0].seat)]:
            raise InputError("", "type one move and nothing else; the cards are dealt for you")
        return turns[0].move

    def _show_hint(self, top: int | None = None) -> None:
        self._hint = self._adviser.show(self._record, top=top)
        if self._hint is not None:
            print(f"Press Enter to {self._hint}.")

    def _make(self, move: Move) -> None:
        before = self._game.position(0)
        effects = self._recorder.play(move)
        self._file.save(self._record)
        print(board.turn(self._recorder.record.turns[-1], effects, before))


def _refuse_undo() -> None:
    raise InputError("", "a dealt game has no undo, since a move may have shown hidden cards")
