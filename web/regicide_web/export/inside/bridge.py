"""The worker's side of a call: it steps through the replies, and names the files that are missing.

Only the modules of a first hint are there at the start. When a call wants a network or another
module, it is broken off, and the worker fetches that pack and begins the call again.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyodide.ffi import run_sync

from regicide_api.v1 import solver_pb2
from regicide_service.calls import call
from regicide_service.context import Context
from regicide_service.handlers import Service
from regicide_service.wire import analysis

_service = Service()


class Missing(BaseException):
    """No `Exception`, so that no handler takes it for a fault."""


class Call(Context):
    """`poll` gives whether the call was given up, or a promise of that to let other calls run."""

    def __init__(self, name: str, request: str, poll: Callable[[], Any]) -> None:
        self._poll = poll
        self._replies = call(_service, name, request, self)

    def step(self) -> str | None:
        """The next reply or error, or `{"missing": path}`; None after the last."""
        try:
            return next(self._replies, None)
        except Missing as missing:
            return json.dumps({"missing": missing.args[0]})

    def close(self) -> None:
        self._replies.close()

    def should_stop(self) -> bool:
        answer = self._poll()
        if answer if isinstance(answer, bool) else run_sync(answer):
            self.stop_reason = solver_pb2.STOP_REASON_DEADLINE
        return self.stop_reason is not None

    def spare_threads(self, most: int) -> int:
        return 0


class _Absent:
    """The last of the finders. A network that is not here yet is an empty file."""

    def __init__(self, lib: str, paths: list[str]) -> None:
        self._networks = {f"{lib}/{path}": path for path in paths if path.endswith(".npz")}
        self._modules = {
            path.partition(".")[0].removesuffix("/__init__").replace("/", "."): path
            for path in paths
        }

    def find_spec(self, name: str, *_: Any) -> None:
        if name in self._modules:
            raise Missing(self._modules[name])

    def audit(self, event: str, details: tuple[Any, ...]) -> None:
        path = event == "open" and self._networks.get(str(details[0]))
        if path and not Path(details[0]).stat().st_size:
            raise Missing(path)


def install(lib: str, paths: str, release: str) -> None:
    """`paths` is a JSON list of the files that come on demand.

    `release` holds a digest of the weights, whose files are laid out differently here.
    """
    absent = _Absent(lib, json.loads(paths))
    sys.meta_path.append(absent)
    sys.addaudithook(absent.audit)
    setattr(analysis, "release", lambda: release)  # noqa: B010
    Call("GameService/PlayGame", "{}", lambda: False).step()  # What it sets up joins the snapshot.
