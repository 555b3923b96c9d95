"""The arena's games: played on threads or on Dask, and kept in a file so that a run resumes."""

import functools
import io
import json
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from regicide_cli.batch.runners import TASKS_PER_WORKER, as_finished, in_order
from regicide_engine import InputError
from regicide_engine.saving import save
from regicide_server.wire.analysis import release
from regicide_solver.arena.games import Promise, Result
from regicide_solver.arena.lineup import games_of
from regicide_solver.arena.sides import Side
from regicide_solver.levels import Levels

FORMAT_VERSION = 1

Results = list[Result]
"""Of one deal, side by side."""


@dataclass(frozen=True, slots=True)
class Match:
    sides: tuple[Side, ...]
    players: int
    blurred: bool
    levels: Levels
    first_seed: int
    release: str

    @property
    def header(self) -> str:
        fields = {"format": "regicide arena games", "version": FORMAT_VERSION, **asdict(self)}
        return json.dumps(fields, default=lambda member: member.value) + "\n"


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
        games_of(side, players=match.players, blurred=match.blurred, levels=match.levels)
        for side in match.sides
    ]


@contextmanager
def kept_in(
    path: Path | None, match: Match
) -> Iterator[tuple[list[Results], Callable[[Results], object]]]:
    """The deals that the file holds, and the way to add the next."""
    if path is None:
        yield [], lambda _: None
        return
    if not path.exists():
        save(path, match.header.encode())
    with path.open("r+b", buffering=0) as file:
        *lines, cut_short = file.read().split(b"\n")
        try:
            header, earlier = dict(json.loads(lines[0])), list(map(_read, lines[1:]))
        except (ValueError, TypeError, LookupError):
            raise InputError("--out", f"{path} does not hold the arena's games") from None
        for name, value in json.loads(match.header).items():
            if header.get(name) != value:
                reason = f"is of another run, which differs in its {name.replace('_', ' ')}"
                raise InputError("--out", f"{path} {reason}; choose another")
        file.truncate(file.seek(-len(cut_short), io.SEEK_END))
        yield earlier, lambda results: file.write(_line(results))


def _line(results: Results) -> bytes:
    """Of a promise, a report needs only the chance."""
    rows = [asdict(each) | {"promises": [p.chance for p in each.promises]} for each in results]
    return f"{json.dumps(rows)}\n".encode()


def _read(line: bytes) -> Results:
    return [
        Result(**row | {"promises": tuple(Promise(each, None, 0, 0) for each in row["promises"])})
        for row in json.loads(line)
    ]
