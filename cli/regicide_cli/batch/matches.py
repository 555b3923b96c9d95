"""The arena's games: played on threads or on Dask."""

import functools
import hashlib
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

from regicide_cli.batch.runners import in_order, on_threads
from regicide_engine import Rules
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_service.wire import analysis
from regicide_solver.arena.games import Result
from regicide_solver.arena.lineup import games_of
from regicide_solver.arena.own_bot import OwnBot
from regicide_solver.arena.sides import Side
from regicide_solver.levels import Levels
from regicide_solver.network.folder import weights_path

Results = list[Result]
"""Of one deal, side by side."""
Games = Generator[Results, None, None]


@dataclass(frozen=True, slots=True)
class Match:
    """All that its games depend on, so a worker may keep its players while this stays the same."""

    sides: tuple[Side, ...]
    players: int
    blurred: bool
    rules: Rules
    levels: Levels
    first_seed: int
    release: str
    networks: tuple[str | None, ...]


def installed(sides: tuple[Side, ...]) -> tuple[str, tuple[str | None, ...]]:
    """The release, and each side's own networks or bot, as this machine has them now."""
    release = f"{analysis.release()}.{_digest(_digests(None).encode())}"
    return release, tuple(map(_own_files, sides))


def _own_files(side: Side) -> str | None:
    if side.bot:
        file = OwnBot(side.bot).file
        return _digest(file.read_bytes()) if file and file.is_file() else None
    return side.weights and _digests(side.weights)


def play_on(
    match: Match, threads: int, scheduler: str | None, seeds: range, keeps_moves: bool = False
) -> Games:
    """In the order of the seeds."""
    work = functools.partial(_play, match, keeps_moves)
    if scheduler:
        from regicide_cli.batch.cluster import on_a_cluster  # Only an extra has Dask.

        bots = (OwnBot(side.bot) for side in match.sides if side.bot)
        files = dict.fromkeys(file for bot in bots for file in bot.loose_files())
        finished = on_a_cluster(work, iter(seeds), scheduler, files)
    elif threads == 1:
        finished = (work(seed) for seed in seeds)
    else:
        _lineup(match, keeps_moves)  # Once, and not on every thread.
        finished = on_threads(work, iter(seeds), threads)
    with closing(finished):
        yield from in_order(finished, seeds.start)


def _play(match: Match, keeps_moves: bool, seed: int) -> tuple[int, Results]:
    return seed, [play(seed) for play in _lineup(match, keeps_moves)]


@functools.lru_cache(maxsize=1)
def _lineup(match: Match, keeps_moves: bool) -> list[Callable[[int], Result]]:
    release, networks = installed(match.sides)
    if release != match.release:
        raise OSError(f"a worker has release {release}, but this run has {match.release}")
    if networks != match.networks:
        raise OSError("a worker finds other networks or another bot than this run does")
    return [
        games_of(
            side,
            players=match.players,
            blurred=match.blurred,
            levels=match.levels,
            rules=match.rules,
            keeps_moves=keeps_moves,
        )
        for side in match.sides
    ]


def _digests(folder: str | None) -> str:
    """Training rewrites its weights, so a folder's name says too little."""
    sizes = range(1, MAX_PLAYERS + 1)
    paths = (weights_path(n, folder, levels=levels) for levels in (False, True) for n in sizes)
    return " ".join(dict.fromkeys(_digest(path.read_bytes()) for path in paths if path.exists()))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
