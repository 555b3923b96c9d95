"""The dialogue of `drill`: one puzzle after another."""

from collections.abc import Sequence
from functools import partial

from regicide_api.v1 import coach_pb2
from regicide_cli.client.backend import Backend
from regicide_cli.files.coach_files import ProgressFile
from regicide_cli.terminal import board, entries, prompts
from regicide_engine import InputError, Move
from regicide_engine.errors import counted, printable
from regicide_engine.record.moment import Moment
from regicide_engine.words import move_words
from regicide_service.wire.game import read_move, read_state, write_move

_HELP = """\
8C, AS 5D  play these cards, or discard them when an attack is due
yield      play nothing, and take the attack
jester     flip a solo Jester; with partners: jester to 2, or jester to me
hint       name the puzzle's theme
answer     give up, and see the answer
piles      show the table, the discard pile and the tavern
quit       stop; your results so far are saved"""


class Drilling:
    def __init__(
        self, solver: Backend, file: ProgressFile, today: int, themes: Sequence[coach_pb2.ThemeInfo]
    ) -> None:
        self._solver, self._file, self._today = solver, file, today
        self._advice = {each.theme: f"{each.title}. {each.advice}" for each in themes}
        self.tried = self.solved = 0

    def ask(self, puzzle: coach_pb2.Puzzle, heading: str) -> None:
        """Until it is solved or given up. `prompts.Quit` may end it."""
        position, tries = read_state(puzzle.state), list[bool]()
        now = Moment(position, 0)
        print(f"\n{printable(heading)}\n{board.position(position)}")
        commands = {
            "help": partial(print, _HELP),
            "hint": partial(prompts.say, self._advice.get(puzzle.theme, "")),
            "piles": partial(print, board.piles(position)),
        }

        def enter(line: str) -> None:
            move = None if line.lower() == "answer" else _move(line, now)
            verdict = self._try(puzzle, move)
            if not tries:
                self.tried, self.solved = self.tried + 1, self.solved + verdict.solved
            tries.append(verdict.solved or move is None)
            self._tell(verdict, move, puzzle)

        while not any(tries):
            prompts.ask(
                f"You pay {now.attack} with" if now.is_paying else "You play", enter, commands
            )

    def _try(self, puzzle: coach_pb2.Puzzle, move: Move | None) -> coach_pb2.TryPuzzleResponse:
        request = coach_pb2.TryPuzzleRequest(
            puzzle=puzzle,
            move=write_move(move) if move else None,
            progress=self._file.read().get(puzzle.id),
            today=self._today,
        )
        verdict = self._solver.try_puzzle(request)
        self._file.keep(verdict.progress)
        return verdict

    def _tell(
        self, verdict: coach_pb2.TryPuzzleResponse, move: Move | None, puzzle: coach_pb2.Puzzle
    ) -> None:
        if move and not verdict.solved:
            prompts.say(f"No. {verdict.sentence} Try again, or type answer.")
            return
        opening = "Right." if move else f"The answer: {move_words(read_move(puzzle.answers[0]))}."
        wait = counted(verdict.progress.due - self._today, "day")
        prompts.say(f"{opening} {verdict.sentence} It comes back in {wait}.")


def _move(line: str, now: Moment) -> Move:
    if not line:
        raise InputError("", "type the move's cards, or hint, answer or help")
    first, *others = typed = entries.turns(line, now, ())
    if others:
        raise InputError("", "type one move and nothing else")
    if entries.lacks_next_player(line, typed, ()):
        raise InputError("", "say who goes next, as in: jester to 1, or jester to me")
    return first.move
