"""A user's own bot, named as `module:function`."""

import importlib
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from regicide_engine import IllegalMoveError, InputError, Move, Position
from regicide_engine.errors import quoted


class BotError(Exception):
    """A bot raised an exception or broke a rule."""

    def __init__(self, reason: str, position: str) -> None:
        super().__init__(reason, position)
        self.reason, self.position = reason, position


class OwnBot:
    """Imports it from the current folder or Python's path. Raises `InputError` if that fails."""

    def __init__(self, name: str) -> None:
        self.name = name
        path, _, function = name.partition(":")
        if not path.startswith("regicide_solver.") and str(Path.cwd()) not in sys.path:
            sys.path.insert(0, str(Path.cwd()))
        try:
            module = importlib.import_module(path)
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and f"{path}.".startswith(f"{error.name}."):
                reason = "is neither in the current folder nor on Python's path"
                raise InputError(name, f"the module {path} {reason}") from None
            raise InputError(name, f"importing {path} raised {_described(error)}") from None
        self.file = Path(file) if (file := getattr(module, "__file__", None)) else None
        if not callable(getattr(module, function, None)):
            raise InputError(name, f"{self.file or path} has no function {function}")
        self._choose: Callable[[Position, Sequence[Move]], object] = getattr(module, function)

    def move(self, position: Position, moves: Sequence[Move], seed: int) -> Move:
        """Raises `BotError` unless the bot gives a legal move."""
        try:
            move = self._choose(position, moves)
        except (Exception, SystemExit) as error:
            fault = f"raised {_described(error)}"
        else:
            if not isinstance(move, Move):
                fault = f"returned {quoted(move)}, which is not a Move"
            elif move in moves or not (fault := _broken_rule(position, move)):
                return move
        raise BotError(f"in the deal of seed {seed}, {self.name} {fault}", str(position))

    def loose_files(self) -> list[Path]:
        """Its own, and those that it imports from the current folder, in the order of import."""
        modules = (module for name, module in list(sys.modules.items()) if "." not in name)
        named = ((module.__name__, vars(module).get("__file__")) for module in modules if module)
        files = (Path(file) for name, file in named if file and Path(file).name == f"{name}.py")
        return [file for file in files if file == self.file or file.parent == Path.cwd()]


def _broken_rule(position: Position, move: Move) -> str:
    """For a move that is not listed. It is legal if it pays with a card to spare."""
    try:
        position.effects(move)
    except IllegalMoveError as error:
        return f"chose an illegal move: {error.reason}"
    if (
        sum(card.value for card in move.cards) - max(c.value for c in move.cards)
        >= position.attack_due
    ):
        return f"chose an illegal move: {move} goes on paying a covered attack (rule A1)"
    return ""


def _described(error: BaseException) -> str:
    """With the last line that ran in the file of the bot."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" at line {own[-1].lineno} of {Path(own[-1].filename).name}" if own else ""
    return f"{type(error).__name__}{place}: {error}".removesuffix(": ")
