"""The file that keeps the arena's games, so that a run resumes."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from regicide_cli.batch.matches import Games, Match, Results
from regicide_cli.files import store
from regicide_cli.terminal import progress
from regicide_engine import InputError, Rules
from regicide_engine.errors import counted
from regicide_solver.arena.games import Promise, Result

FORMAT, FORMAT_VERSION = "regicide arena games", 1
_UNREADABLE = (ValueError, TypeError, LookupError, RecursionError)


def kept_in(path: Path, match: Match, play: Callable[[range], Games], seeds: range) -> Games:
    """First the games that the file holds, and then new ones, which are added to it."""
    header = _header(match)
    with store.opened(path) as file:
        lines = file.lines(lambda line: file.line_number > 1 or header.startswith(line))
        release = _release_in(path, next(lines, header), json.loads(header))
        earlier = [_read(file, line, seed) for seed, line in enumerate(lines, seeds.start)]
        if release != match.release:
            progress.say(f"the games in {path} are by release {release}")
        yield from earlier[: len(seeds)]
        if not (rest := seeds[len(earlier) :]):
            return
        if release != match.release:
            held = f"holds {counted(len(earlier), 'game')} of another release, so none can be added"
            advice = f"--games {len(earlier)} reports on them"
            raise InputError("--out", f"{path} {held}; {advice}")
        with closing(play(rest)) as games:
            for seed, results in zip(rest, games, strict=True):
                file.add(_line(seed, results) + "\n", header=header + "\n")
                yield results


def _header(match: Match) -> str:
    fields = {"format": FORMAT, "version": FORMAT_VERSION, **asdict(match)}
    for side, networks in zip(fields["sides"], fields.pop("networks"), strict=True):
        side["source" if side["bot"] else "networks"] = networks
    return json.dumps(fields, default=lambda member: member.value)


def _release_in(path: Path, line: str, wanted: dict[str, Any]) -> str:
    """That of a file's header, whose other settings must be the wanted ones."""
    found = {}
    with suppress(*_UNREADABLE):
        found = {"rules": asdict(Rules())} | dict(json.loads(line))
    if found.get("format") != FORMAT:
        raise InputError("--out", f"{path} does not hold the arena's games")
    for difference in _differences("settings", found | {"release": wanted["release"]}, wanted):
        raise InputError("--out", f"{path} is of another run: it has {difference}; choose another")
    return str(found.get("release"))


def _differences(name: str, old: object, new: object) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            yield from _differences(key, old.get(key), value)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _differences(name, len(old), len(new))
        for pair in zip(old, new, strict=False):
            yield from _differences(name, *pair)
    elif old != new:
        was, now = ("unset" if value is None else json.dumps(value) for value in (old, new))
        yield f"{name.replace('_', ' ')} {was}, not {now}"


def _line(seed: int, results: Results) -> str:
    """Of a promise, a report needs only the chance."""
    sides = [asdict(each) | {"promises": [p.chance for p in each.promises]} for each in results]
    for side in sides:
        del side["moves"]
    deal = {"seed": seed, "sides": sides}
    return json.dumps(deal | {"crc": zlib.crc32(json.dumps(deal).encode())})


def _read(file: store.Store, line: str, seed: int) -> Results:
    with suppress(*_UNREADABLE):
        results = list(map(_result, json.loads(line)["sides"]))
        if _line(seed, results) == line.strip():
            return results
    reason = f"is not as the arena wrote it for seed {seed}; delete it and all after it to go on"
    raise InputError("--out", f"line {file.line_number} of {file.path} {reason}")


def _result(side: dict[str, Any]) -> Result:
    side["promises"] = tuple(Promise(chance, None, 0, 0) for chance in side["promises"])
    return Result(**side)
