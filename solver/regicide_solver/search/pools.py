"""The scratch memory that a solver's requests share."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Generic, TypeVar

from regicide_solver.search.endgames import Prover
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.tuning import Tuning

_IDLE_PER_CORE, _CORES = 4, os.cpu_count() or 1
"""A burst of streams or threads may need more, but does not keep their memory."""

Item = TypeVar("Item")


class _Pool(Generic[Item]):
    """Idle searchers or provers, which are large enough to be worth keeping between requests."""

    def __init__(self, make: Callable[[], Item]) -> None:
        self._make = make
        self._idle: list[Item] = []

    def borrow(self, loans: ExitStack) -> Item:
        try:
            item = self._idle.pop()
        except IndexError:
            item = self._make()
        loans.callback(self._put_back, item)
        return item

    def _put_back(self, item: Item) -> None:
        if len(self._idle) < _IDLE_PER_CORE * _CORES:
            self._idle.append(item)


class Pools:
    """Searchers and provers, to borrow."""

    def __init__(self, tuning: Tuning = Tuning()) -> None:
        self.searchers = _Pool(lambda: Searcher(tuning))
        self.provers = _Pool(Prover)
