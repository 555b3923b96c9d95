"""A batch on a Dask cluster. The scheduler gives a lost worker's tasks to the others."""

import logging
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError

from distributed import Client, KilledWorker

from regicide_cli.batch.rows import Row
from regicide_cli.batch.runners import TASKS_PER_WORKER, Pending, as_finished
from regicide_cli.batch.tasks import Task, work_out
from regicide_cli.terminal import progress

CONNECT_SECONDS = 10
_CENSUS_SECONDS = 2.0


def on_a_cluster(tasks: Iterator[Task], address: str) -> Generator[list[Row], None, None]:
    log = logging.getLogger("distributed")  # It logs, with tracebacks, what it also raises.
    log.handlers, log.propagate = [logging.NullHandler()], False
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise ConnectionError(f"no answer from {address}; is `dask scheduler` running?") from None
    except (TypeError, RuntimeError) as error:
        raise ConnectionError(f"cannot connect to {address}: {error}") from None

    def submit(task: Task) -> Pending:
        future: Pending = client.submit(work_out, task, pure=False)
        return future

    with client:
        try:
            yield from as_finished(tasks, submit, _Census(client, address).room)
        except KilledWorker:
            raise OSError("one task was lost with several workers in a row") from None
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError):
                raise ConnectionError(f"lost the scheduler at {address}") from None
            if isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
                raise OSError("the scheduler and each worker need regicide-solver too") from None
            raise


class _Census:
    """Follows the cluster's size, since workers may come and go."""

    def __init__(self, client: Client, address: str) -> None:
        self._client, self._address = client, address
        self._threads: int | None = None
        self._due = time.monotonic()

    def room(self) -> int:
        if time.monotonic() >= self._due:
            threads = sum(self._client.nthreads().values())
            if not threads and self._threads != 0:
                progress.say(f"waiting for a worker; start one with `dask worker {self._address}`")
            self._threads, self._due = threads, time.monotonic() + _CENSUS_SECONDS
        return TASKS_PER_WORKER * (self._threads or 1)
