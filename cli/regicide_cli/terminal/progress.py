"""What long-running commands share: a progress bar on stderr, and a prompt end on Ctrl-C."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from regicide_cli.terminal import signals
from regicide_engine.errors import printable

LONGEST_MESSAGE = 500


@contextmanager
def counter(unit: str, total: int, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many are done. Only a terminal sees it."""
    if not (total and sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console  # Slow to import.
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn(" of ")
    console = Console(stderr=True, soft_wrap=True)
    shares_screen = bool(sys.stdout) and sys.stdout.isatty()
    with Progress(*columns, console=console, transient=True, redirect_stdout=shares_screen) as bar:
        console.show_cursor()  # Ctrl-C may end the process before it could be shown again.
        task = bar.add_task(unit, total=total, completed=done)
        yield lambda now_done: bar.update(task, completed=now_done)


def say(message: str) -> None:
    """One line on stderr. It may echo the user's text, so it is cut short and made printable."""
    if len(message) > LONGEST_MESSAGE:
        message = message[:LONGEST_MESSAGE] + "..."
    print(f"regicide: {printable(message)}", file=sys.stderr)


def write(text: str) -> None:
    """To stdout, at once."""
    print(text, end="", flush=True)


def exiting_on_interrupt(message: str = "interrupted") -> AbstractContextManager[None]:
    """Ends the process on Ctrl-C, without waiting for threads."""
    return signals.handling(lambda: signals.exit_now(1, message), signal.SIGINT)
