"""Plays a line's games on several processes, and keeps them so that a stopped run can go on."""

import functools
import hashlib
import json
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import regicide_solver
from benchmarks.strength.lines import Line
from regicide_solver.arena.games import Result
from regicide_solver.arena.lineup import games_of

Game = dict[str, Any]
_CHUNK = 10


def played(line: Line, games: int, folder: Path, pool: Executor) -> Iterator[Game]:
    """The deals with seeds from 1 on, in order."""
    path = folder / _solver_digest() / f"{line.key}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = path.read_text().split("\n")[:-1] if path.exists() else []  # The last may be cut off.
    path.write_text("".join(f"{row}\n" for row in rows))
    yield from map(json.loads, rows[:games])
    seeds = range(len(rows) + 1, games + 1)
    with path.open("a", buffering=1) as file:
        for game in pool.map(functools.partial(_play, line), seeds, chunksize=_CHUNK):
            print(json.dumps(game), file=file)
            yield game


@functools.cache
def _solver_digest() -> str:
    """Games of other weights or another search are never mixed in."""
    folder, digest = Path(regicide_solver.__file__).parent, hashlib.sha256()
    for pattern in (
        "*.py",
        "search/*.py",
        "network/*.py",
        "kernel/**/*.py",
        "arena/*.py",
        "weights/*.npz",
    ):
        for path in sorted(folder.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@functools.lru_cache(maxsize=1)
def _games_of(line: Line) -> Callable[[int], Result]:
    return games_of(line.side, players=line.players, blurred=line.blurred)


def _play(line: Line, seed: int) -> Game:
    result = _games_of(line)(seed)
    return {
        "won": result.won,
        "adjusted": None if result.luck is None else round(result.adjusted, 5),
        "points": result.medal_points,
        "enemies": result.enemies_defeated,
        "decisions": result.decisions,
        "seconds": result.seconds,
        "promises": [round(promise.chance, 5) for promise in result.promises],
    }
