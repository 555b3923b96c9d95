"""Finds the files that a first solo hint needs, and compiles its modules and ours to bytecode."""

import json
import py_compile
import sys
from pathlib import Path
from typing import Any

from regicide_web.export.inside.bridge import Call

_LIB = Path("/mnt/0")
_START = {"hand": ["AS", "4C", "4S", "6D", "7H", "8C", "9D", "10S"], "enemy": "JH"}
_HINT = {"limit": {"simulations": 10}, "explain": True, "unaidedLevels": {"own": 0.45}}
_CALLS: tuple[tuple[str, object], ...] = (
    ("GameService/PlayGame", {}),
    ("GameService/FollowGame", {"record": {"start": _START}}),
    ("SolverService/StreamRecommend", {"record": {"start": _START}, **_HINT}),
    ("SolverService/Recommend", {"state": {"hand": ["2C"], "enemy": "KH"}, **_HINT}),
)


def _opened_by_calls() -> set[str]:
    opened = set()

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event == "open":
            opened.add(str(details[0]))

    sys.addaudithook(note)
    for name, request in _CALLS:
        for text in iter(Call(name, json.dumps(request), lambda: False).step, None):
            if "reply" not in json.loads(text):
                sys.exit(text)
    return set(opened)


def _imported() -> set[str]:
    """The standard library's modules come from its zip file, of which the folder has a copy."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    origins = (spec.origin for spec in specs if spec and spec.has_location)
    return {str(_LIB / origin.rpartition(".zip/")[2]) for origin in origins}


def _compiled(path: Path) -> Path:
    """Bytecode takes the source's place. It has no docstrings, and no date."""
    if path.suffix != ".py":
        return path
    target, mode = path.with_suffix(".pyc"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    name = str(path.relative_to(_LIB))
    py_compile.compile(str(path), str(target), name, True, optimize=2, invalidation_mode=mode)
    path.unlink()
    return target


if __name__ == "__main__":
    used = {Path(name) for name in _opened_by_calls() | _imported() if name.startswith(f"{_LIB}/")}
    needed = {_compiled(path) for path in sorted(used) if path.is_file()}
    for source in sorted(_LIB.glob("regicide_*/**/*.py")):
        _compiled(source)
    print(json.dumps([str(path.relative_to(_LIB)) for path in sorted(needed)]))
