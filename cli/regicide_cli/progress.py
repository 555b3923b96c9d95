"""What long-running commands share: a counter on stderr, and a prompt end on Ctrl-C."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from regicide_cli import signals


@contextmanager
def counter(unit: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many are done. Only a terminal sees it."""
    visible = sys.stderr.isatty()

    def show(done: int) -> None:
        if visible:
            print(f"\r{done:,} of {total:,} {unit}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if visible:
            print(file=sys.stderr)


def exiting_on_interrupt(message: str = "interrupted") -> AbstractContextManager[None]:
    """Ends the process on Ctrl-C, without waiting for threads or for the compiler."""
    return signals.handling(lambda: signals.exit_now(1, message), signal.SIGINT)
