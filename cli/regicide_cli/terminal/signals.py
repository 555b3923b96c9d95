"""Handling Ctrl-C and SIGTERM where KeyboardInterrupt will not do."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn


@contextmanager
def handling(action: Callable[[], None], *signals: signal.Signals) -> Iterator[None]:
    """Call `action` on any of `signals`."""
    previous = {number: signal.signal(number, lambda *_: action()) for number in signals}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def exit_now(code: int, message: str) -> NoReturn:
    """End the process without unwinding, or waiting for its threads."""
    with suppress(OSError):
        os.write(2, f"regicide: {message}\n".encode())
    os._exit(code)
