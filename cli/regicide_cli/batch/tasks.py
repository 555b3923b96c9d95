"""The work that is sent to a process, a Dask worker or a server: a few deals at a time."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from regicide_cli.batch.rows import Job, Row, row_of
from regicide_cli.client.backend import Backend
from regicide_service.wire import analysis
from regicide_solver.analysis import Budget, Conditions

_MOST_JOBS = 25
_GAMES_PER_TASK = 200
"""About a fifth of a second: long enough to hide the sending, short enough to lose to a kill."""
_NETWORK_GAMES_PER_SIMULATION = 4
_TASKS_PER_BATCH = 100
"""A small batch is cut finer, so that it still reaches every core."""


@dataclass(frozen=True, slots=True)
class Task:
    release: str
    budget: Budget
    conditions: Conditions
    jobs: tuple[Job, ...]


def tasks_of(
    jobs: Iterable[Job], count: int, release: str, budget: Budget, conditions: Conditions
) -> Iterator[Task]:
    """`count` is about how many jobs there are."""
    games = budget.fair_games * (1 + _NETWORK_GAMES_PER_SIMULATION * budget.fair_simulations)
    games += _GAMES_PER_TASK * (conditions.own_level is not None)
    size = max(1, min(_MOST_JOBS, _GAMES_PER_TASK // (games or 1), count // _TASKS_PER_BATCH))
    remaining = iter(jobs)
    while some := tuple(itertools.islice(remaining, size)):
        yield Task(release, budget, conditions, some)


def work_out(task: Task) -> list[Row]:
    """In this process."""
    _check_release("a worker", analysis.release(), task)
    analyze = partial(analysis.analyst().analyze, budget=task.budget, conditions=task.conditions)
    return [
        row_of(job, analysis.write_analysis(analyze(job.deal), task.budget)) for job in task.jobs
    ]


def ask(server: Backend, task: Task) -> list[Row]:
    rows = []
    for job in task.jobs:
        request = analysis.write_request(job.deal, task.budget, task.conditions)
        *_, last = server.analyze_deal(request)
        if last.analysis.interrupted or not last.HasField("analysis"):
            raise OSError("the server stopped an analysis early")
        _check_release("the server", last.analysis.release, task)
        rows.append(row_of(job, last.analysis))
    return rows


def _check_release(who: str, release: str, task: Task) -> None:
    if release != task.release:
        raise OSError(f"{who} has release {release}, but this batch is made with {task.release}")
