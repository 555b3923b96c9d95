"""The entry point: pick the command, and turn its failure into a message and an exit code."""

import argparse
import errno
import io
import logging
import os
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from typing import NoReturn

from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_service.version import version

FAILURE = 1
BAD_INPUT = 2

COMMANDS = {
    "web": "open the page: follow a game, play or review, here or on a phone",
    "hint": "rank the moves of a position by their chance to win",
    "discard": "find the cheapest ways to pay an attack",
    "assist": "follow a game with real cards, with a hint at each move",
    "play": "play a seeded deal in the terminal, alone or with bots",
    "review": "grade each move of a recorded game, and tell luck from skill",
    "coach": "name your costliest habits and your level, from many games",
    "drill": "solve puzzles from your own errors, and fresh ones on the same themes",
    "analyze": "find out whether solo deals can be won, how, and how hard they are",
    "deals": "find solo deals of a given difficulty or best medal",
    "serve": "run the server, for gRPC and HTTP clients",
    "arena": "play seeded games and print the win rate",
    "train": "train a value network by self-play",
}
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""Whatever saves a file names it, which leaves only stdout."""


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_output()
    argv = sys.argv[1:] if argv is None else argv
    if "train" not in argv:  # Nothing else multiplies matrices, and NumPy's threads slow the start.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        args, unknown = build_parser(argv).parse_known_args(argv)
        if isinstance(getattr(args, "position", None), list) and not any(
            "-" in w[:1] for w in unknown
        ):
            args.position += unknown  # A position line may go on after a flag.
        elif unknown:
            args.refuse(f"unrecognized arguments: {' '.join(unknown)}")
        code: int = args.run(args)
        print(end="", flush=True)
    except InputError as error:
        return _fail(BAD_INPUT, str(error))
    except BrokenPipeError:
        return _fail(FAILURE, "the output was closed before it was all written")
    except KeyboardInterrupt:
        return _fail(FAILURE, "interrupted")
    except OSError as error:
        is_unnamed = error.errno in _FULL and not error.filename
        return _fail(FAILURE, f"stdout: {error.strerror}" if is_unnamed else str(error))
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _fail(FAILURE, f"internal error (PYTHONDEVMODE=1 shows where): {error!r}")
    return code


def build_parser(words: Collection[str] = COMMANDS) -> argparse.ArgumentParser:
    """Only the commands among `words` are imported, so that none pays for another's imports."""
    parser = _Parser(
        prog="regicide", description="A solver for the card game Regicide.", allow_abbrev=False
    )
    installed = version() if "--version" in words else ""  # It is slow to look up.
    parser.add_argument("--version", action="version", version=f"regicide {installed}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        # An abbreviation that works today would break when a similar flag is added.
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        if name in words:
            module = import_module(f"regicide_cli.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, refuse=command.error)
    return parser


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _fail(BAD_INPUT, message)
        self.exit(BAD_INPUT, f"See `{self.prog} --help`.\n")


def _prepare_output() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write a file or a pipe in its code page.
        is_settled = sys.stdout.isatty() or os.environ.get("PYTHONIOENCODING")
        sys.stdout.reconfigure(encoding=None if is_settled else "utf-8", errors="backslashreplace")
    logging.basicConfig(format="regicide: %(message)s")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # Its own log repeats our errors, less plainly.


def _flush_or_drop_output() -> None:
    """Output that cannot be written would fail again, noisily, when Python flushes it at exit."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(code: int, message: str) -> int:
    _flush_or_drop_output()
    progress.say(message)
    return code
