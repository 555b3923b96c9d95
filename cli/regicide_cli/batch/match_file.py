"""The file that keeps the arena's games, so that a run resumes."""

import io
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from regicide_cli.batch.matches import Match, Results
from regicide_engine import InputError, Rules
from regicide_engine.saving import save
from regicide_service.info import describe_weights
from regicide_solver.arena.games import Promise, Result

FORMAT, FORMAT_VERSION = "regicide arena games", 1
_UNREADABLE = (ValueError, TypeError, LookupError)


@contextmanager
def kept_in(
    path: Path | None, match: Match
) -> Iterator[tuple[list[Results], Callable[[int, Results], object]]]:
    """The deals that the file holds, and the way to add the next, with its seed."""
    if path is None:
        yield [], lambda *_: None
        return
    if path.is_dir():
        raise InputError("--out", f"{path} is a folder; name a file")
    header = _header(match)
    if not path.exists():
        save(path, header + b"\n")
    with path.open("r+b", buffering=0) as file:
        *lines, cut_short = file.read().split(b"\n")
        _check_header(path, lines[0] if lines else b"", json.loads(header))
        rows = ((number, line) for number, line in enumerate(lines[1:], 2) if line.strip())
        earlier = [_read(path, *row, seed) for seed, row in enumerate(rows, match.first_seed)]
        file.truncate(file.seek(-len(cut_short), io.SEEK_END))
        yield earlier, lambda seed, results: file.write(_line(seed, results))


def _header(match: Match) -> bytes:
    fields = {"format": FORMAT, "version": FORMAT_VERSION, **asdict(match)}
    for side in fields["sides"]:
        side["networks"] = side["weights"] and _digests(Path(side["weights"]))
    return json.dumps(fields, default=lambda member: member.value).encode()


def _digests(folder: Path) -> str:
    """Training rewrites its weights, so a folder's name says too little."""
    found = (each for levels in (False, True) for each in describe_weights(folder, levels=levels))
    return " ".join(dict.fromkeys(each.sha256[:12] for each in found))


def _check_header(path: Path, line: bytes, wanted: dict[str, Any]) -> None:
    found = {}
    with suppress(*_UNREADABLE):
        found = {"rules": asdict(Rules())} | dict(json.loads(line))
    if found.get("format") != FORMAT:
        raise InputError("--out", f"{path} does not hold the arena's games")
    for name, old, new in _differences("settings", found, wanted):
        reason = f"is of another run: it has {name.replace('_', ' ')} {old}, not {new}"
        raise InputError("--out", f"{path} {reason}; choose another")


def _differences(name: str, old: object, new: object) -> Iterator[tuple[str, str, str]]:
    """Each setting's name, with both of its values in words."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            yield from _differences(key, old.get(key), value)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _differences(name, len(old), len(new))
        for pair in zip(old, new, strict=False):
            yield from _differences(name, *pair)
    elif old != new:
        yield name, _in_words(old), _in_words(new)


def _in_words(value: object) -> str:
    return "unset" if value is None else json.dumps(value)


def _line(seed: int, results: Results) -> bytes:
    """Of a promise, a report needs only the chance."""
    sides = [asdict(each) | {"promises": [p.chance for p in each.promises]} for each in results]
    deal = {"seed": seed, "sides": sides}
    return f"{json.dumps(deal | {'crc': zlib.crc32(json.dumps(deal).encode())})}\n".encode()


def _read(path: Path, number: int, line: bytes, seed: int) -> Results:
    with suppress(*_UNREADABLE):
        results = list(map(_result, json.loads(line)["sides"]))
        if _line(seed, results).strip() == line.strip():
            return results
    reason = f"is not as the arena wrote it for seed {seed}; delete it and all after it to go on"
    raise InputError("--out", f"line {number} of {path} {reason}")


def _result(side: dict[str, Any]) -> Result:
    side["promises"] = tuple(Promise(chance, None, 0, 0) for chance in side["promises"])
    return Result(**side)
