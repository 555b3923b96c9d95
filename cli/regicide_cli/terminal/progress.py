"""What long-running commands share: a progress bar on stderr, and a prompt end on Ctrl-C."""

import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from regicide_cli.terminal import signals
from regicide_engine.errors import printable

LONGEST_MESSAGE = 500
_LAYOUT = "{percentage:3.0f}% |{bar}| {n:,} of {total:,}{unit} [{elapsed}<{remaining}]"


@contextmanager
def counter(unit: str, total: int, done: int = 0) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many are done. Only a terminal sees it."""
    if not total or not _is_watched():
        yield lambda _: None
        return
    from tqdm import tqdm  # Slow to import.

    size = shutil.get_terminal_size()  # tqdm draws nothing on a terminal that gives no size.
    with tqdm(
        total=total,
        initial=done,
        unit=f" {unit}",
        bar_format=_LAYOUT,
        leave=False,
        ncols=size.columns - 1,
        nrows=size.lines,
    ) as bar:

        def show(now_done: int) -> None:
            bar.update(now_done - bar.n)

        yield show


def say(message: str) -> None:
    """One line on stderr. It may echo the user's text, so it is cut short and made printable."""
    if len(message) > LONGEST_MESSAGE:
        message = message[:LONGEST_MESSAGE] + "..."
    with _above_the_bar():
        print(f"regicide: {printable(message)}", file=sys.stderr)


def write(text: str) -> None:
    """To stdout, at once."""
    with _above_the_bar():
        print(text, end="", flush=True)


def exiting_on_interrupt(message: str = "interrupted") -> AbstractContextManager[None]:
    """Ends the process on Ctrl-C, without waiting for threads."""
    return signals.handling(lambda: signals.exit_now(1, message), signal.SIGINT)


def _is_watched() -> bool:
    return bool(sys.stderr) and sys.stderr.isatty()


def _above_the_bar() -> AbstractContextManager[object]:
    if not _is_watched():
        return nullcontext()
    from tqdm import tqdm

    return tqdm.external_write_mode()
