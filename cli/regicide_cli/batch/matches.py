"""The arena's games: played on threads or on Dask."""

import functools
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from regicide_cli.batch.runners import TASKS_PER_WORKER, as_finished, in_order
from regicide_engine import Rules
from regicide_service.wire.analysis import release
from regicide_solver.arena.games import Result
from regicide_solver.arena.lineup import games_of
from regicide_solver.arena.sides import Side
from regicide_solver.levels import Levels

Results = list[Result]
"""Of one deal, side by side."""


@dataclass(frozen=True, slots=True)
class Match:
    sides: tuple[Side, ...]
    players: int
    blurred: bool
    rules: Rules
    levels: Levels
    first_seed: int
    release: str


def play_on(
    match: Match, seeds: range, threads: int, scheduler: str | None
) -> Generator[Results, None, None]:
    """In the order of the seeds."""
    work = functools.partial(_play, match)
    if scheduler:
        from regicide_cli.batch.cluster import on_a_cluster  # Only an extra has Dask.

        with closing(on_a_cluster(work, iter(seeds), scheduler)) as finished:
            yield from in_order(finished, seeds.start)
        return
    _lineup(match)  # Once, and not on every thread.
    with ThreadPoolExecutor(threads) as pool:
        finished = as_finished(pool, work, iter(seeds), lambda: TASKS_PER_WORKER * threads)
        yield from in_order(finished, seeds.start)


def _play(match: Match, seed: int) -> tuple[int, Results]:
    if release() != match.release:
        raise OSError(f"a worker has release {release()}, but this run has {match.release}")
    return seed, [play(seed) for play in _lineup(match)]


@functools.lru_cache(maxsize=1)
def _lineup(match: Match) -> list[Callable[[int], Result]]:
    return [
        games_of(
            side,
            players=match.players,
            blurred=match.blurred,
            levels=match.levels,
            rules=match.rules,
        )
        for side in match.sides
    ]
