"""Work on a Dask cluster. The scheduler gives a lost worker's tasks to the others."""

import logging
import time
from collections.abc import Callable, Collection, Generator, Iterator
from concurrent.futures import CancelledError
from pathlib import Path

from distributed import Client, KilledWorker

from regicide_cli.batch.runners import TASKS_PER_WORKER, Done, Piece, as_finished
from regicide_cli.terminal import progress

CONNECT_SECONDS = 10
_CENSUS_SECONDS = 2.0


def on_a_cluster(
    work: Callable[[Piece], Done],
    tasks: Iterator[Piece],
    address: str,
    modules: Collection[Path] = (),
) -> Generator[Done, None, None]:
    """`modules` are sent to the workers first, also to those that join later."""
    log = logging.getLogger("distributed")  # It logs, with tracebacks, what it also raises.
    log.handlers, log.propagate = [logging.NullHandler()], False
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise ConnectionError(f"no answer from {address}; is `dask scheduler` running?") from None
    except (TypeError, RuntimeError) as error:
        raise ConnectionError(f"cannot connect to {address}: {error}") from None

    threads, due = None, time.monotonic()

    def room() -> int:
        """Follows the cluster's size, since workers may come and go."""
        nonlocal threads, due
        if time.monotonic() >= due:
            before, threads = threads, sum(client.nthreads().values())
            due = time.monotonic() + _CENSUS_SECONDS
            if not threads and before != 0:
                progress.say(f"waiting for a worker; start one with `dask worker {address}`")
        return TASKS_PER_WORKER * (threads or 1)

    with client:
        try:
            for module in modules:
                client.upload_file(str(module))
            yield from as_finished(client.get_executor(pure=False), work, tasks, room)
        except KilledWorker:
            raise OSError("one task was lost with several workers in a row") from None
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError):
                raise ConnectionError(f"lost the scheduler at {address}") from None
            if isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
                needed = "regicide-solver" + " and all that the bot imports" * bool(modules)
                raise OSError(f"the scheduler and each worker need {needed} too") from None
            raise
