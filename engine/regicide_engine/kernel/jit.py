"""The two decorators of compiled code.

Both turn off Numba's reference counting, so a kernel function cannot allocate, and both leave out
`fastmath`, so its results are the same on every processor.
"""

import logging
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import config, event
from numba.extending import register_jitable

from regicide_engine.kernel.cache import CACHE_VARIABLE, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_config_lock = threading.Lock()


def compiled(function: Function) -> Function:
    """Marks a function that only other compiled functions call."""
    return register_jitable(**_OPTIONS)(function)


def entry_point(function: Function) -> Function:
    """Marks a function that Python calls. It compiles on first use and releases the GIL."""
    folder = cache_folder(function.__module__)
    with _config_lock:
        settings = vars(config)
        previous, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(folder)
        try:
            dispatcher = numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(function)
        finally:
            settings["CACHE_DIR"] = previous
    _notice.watch(dispatcher, cached=folder is not None)
    return cast(Function, dispatcher)


class _CompileNotice(event.Listener):
    """Says once why the caller is kept waiting. Loading cached code raises no event."""

    def __init__(self) -> None:
        self._cached_by_id: dict[int, bool] = {}
        self._said = False

    def watch(self, dispatcher: object, *, cached: bool) -> None:
        self._cached_by_id[id(dispatcher)] = cached

    def on_start(self, event: Any) -> None:
        cached = self._cached_by_id.get(id(event.data["dispatcher"]))
        if cached is None or self._said:
            return
        self._said = True
        later = (
            "Later runs start at once."
            if cached
            else f"No folder is writable to keep the result; set {CACHE_VARIABLE} to one."
        )
        logging.getLogger("regicide").warning(
            "Compiling the solver for this machine, which takes up to a minute. %s", later
        )

    def on_end(self, event: Any) -> None:
        """The end of compiling needs no notice."""


_notice = _CompileNotice()
event.register("numba:compile", _notice)
