"""Spreads deals over the cores."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Run:
    pool: Executor
    seeds: range

    def gathered(self, measure: Callable[[int], list[Item]]) -> list[Item]:
        """All that `measure` finds, seed by seed."""
        found = self.pool.map(measure, self.seeds, chunksize=1 + len(self.seeds) // 200)
        return [item for items in found for item in items]
