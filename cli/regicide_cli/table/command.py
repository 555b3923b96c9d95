"""What `assist` and `play` share: their flags, and how they begin and end."""

import argparse
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from regicide_cli.client import backend
from regicide_cli.files.record_files import RecordFile
from regicide_cli.flags import level_flags, search_flags, state_flags
from regicide_cli.flags.arguments import whole_number
from regicide_cli.table.hints import ALWAYS, ASKED, Hints
from regicide_cli.terminal import progress, prompts
from regicide_engine import Follower, InputError, Record
from regicide_engine.errors import printable
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.record.names import checked_names, read_names
from regicide_solver.advice import DEFAULT_MILLIS


def add_arguments(parser: argparse.ArgumentParser, *, hints: str) -> argparse._ArgumentGroup:
    """Returns the group of the search's flags."""
    parser.add_argument("--players", type=whole_number(1, MAX_PLAYERS), metavar="N", help="1 to 4")
    parser.add_argument(
        "--names", metavar="NAMES", help="yours, then the others' to your left, as in 'Ann, Bo, Cy'"
    )
    parser.add_argument("--title", metavar="TEXT", help="a title for the record")
    parser.add_argument(
        "--hints",
        type=str.lower,
        choices=(ALWAYS, ASKED),
        default=hints,
        help="at each move, or only when you type hint (default: %(default)s)",
    )
    state_flags.add_rule_arguments(parser)
    search = search_flags.add_arguments(parser, default_millis=DEFAULT_MILLIS)
    search_flags.add_hint_arguments(search)
    level_flags.add_hint_arguments(parser)
    backend.add_server_arguments(parser)
    return search


def names_of(args: argparse.Namespace, players: int | None) -> tuple[str, ...]:
    """Those of `--names`, for a table whose size may not be known yet."""
    try:
        return checked_names(read_names(args.names or ""), players or MAX_PLAYERS)
    except InputError as error:
        raise InputError("--names", error.reason) from None


@contextmanager
def running(args: argparse.Namespace, file: RecordFile, *others: RecordFile) -> Iterator[Hints]:
    """Ends quietly on `quit` or at the end of input, and says where the game is."""
    names = [printable(shlex.quote(str(each.path))) for each in (file, *others)]
    name = names[0] + ", with each partner's record beside it" * bool(others)
    prompts.prepare_input()
    with (
        backend.connect(args) as solver,
        progress.exiting_on_interrupt(f"interrupted; every entry so far is in {name}"),
        suppress(prompts.Quit),
    ):
        try:
            yield Hints(solver, args)
        finally:
            if file.unsaved:
                print(f"\nThe game so far, to save by hand:\n\n{file.unsaved}")
    if file.path.exists():
        review = f" To go over the game: regicide review {' '.join(names)}"
        print(f"Saved in {name}.{review * _has_a_move_to_review(file.record)}")


def _has_a_move_to_review(record: Record | None) -> bool:
    return record is not None and any(not step.turn.seat for step in Follower(record).steps)
