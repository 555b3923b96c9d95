"""Running many tasks on threads or in processes, with only a few in memory at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

TASKS_PER_WORKER = 3
"""Sent ahead, so that no worker waits, and no more, so that memory does not grow."""
_PATIENCE_SECONDS = 1.0
_MOST_ON_WINDOWS = 61
"""`ProcessPoolExecutor` refuses more."""

Piece = TypeVar("Piece")
Done = TypeVar("Done")


def as_finished(
    pool: Executor, work: Callable[[Piece], Done], tasks: Iterator[Piece], room: Callable[[], int]
) -> Generator[Done, None, None]:
    """No more than `room()` tasks are out at a time."""
    out: set[Future[Done]] = set()
    while True:
        while len(out) < room() and (task := next(tasks, None)) is not None:
            out.add(pool.submit(work, task))
        if not out:
            return
        finished, out = wait(out, _PATIENCE_SECONDS, FIRST_COMPLETED)
        yield from (future.result() for future in finished)


def in_order(numbered: Iterable[tuple[int, Done]], first: int) -> Iterator[Done]:
    """So that who finishes first changes nothing."""
    waiting = dict[int, Done]()
    for number, done in numbered:
        waiting[number] = done
        while first in waiting:
            yield waiting.pop(first)
            first += 1


def in_processes(
    work: Callable[[Piece], Done], tasks: Iterator[Piece], workers: int
) -> Generator[Done, None, None]:
    """Threads would not do, as part of each deal's time is Python's."""
    workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(lifeline,))
    try:
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # The workers inherit this.
        for _ in range(workers):
            pool.submit(os.getpid)  # The pool starts a process for each.
        signal.signal(signal.SIGINT, on_interrupt)
        yield from as_finished(pool, work, tasks, lambda: TASKS_PER_WORKER * workers)
    except BrokenProcessPool:
        raise OSError("a worker process died, perhaps for lack of memory") from None
    finally:
        held_end.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def on_threads(
    work: Callable[[Piece], Done], tasks: Iterator[Piece], threads: int
) -> Generator[Done, None, None]:
    pool = ThreadPoolExecutor(threads)
    try:
        yield from as_finished(pool, work, tasks, lambda: TASKS_PER_WORKER * threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """A pool's workers would outlive a killed parent, and finish their tasks after Ctrl-C."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)
