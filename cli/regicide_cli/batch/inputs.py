"""The deals of a batch. Each source can be gone through again, and holds none in memory."""

from collections.abc import Callable, Iterator
from typing import Protocol

from regicide_cli.batch.rows import Job
from regicide_cli.files.deal_source import DealFile
from regicide_engine import InputError
from regicide_engine.deal import Deal


class Deals(Protocol):
    count: int
    """Bad ones included."""

    def jobs(
        self, wanted: Callable[[int], bool], on_fault: Callable[[InputError], None]
    ) -> Iterator[Job]:
        """Those whose number is wanted."""


class Seeds:
    def __init__(self, seeds: range) -> None:
        self._seeds = seeds
        self.count = len(seeds)

    def jobs(
        self, wanted: Callable[[int], bool], on_fault: Callable[[InputError], None]
    ) -> Iterator[Job]:
        numbered = enumerate(self._seeds, 1)
        return (Job(number, "", Deal(seed)) for number, seed in numbered if wanted(number))


class Listed:
    def __init__(self, file: DealFile) -> None:
        self._file = file
        self.count = file.count

    def jobs(
        self, wanted: Callable[[int], bool], on_fault: Callable[[InputError], None]
    ) -> Iterator[Job]:
        for number, entry in zip(range(1, self.count + 1), self._file.entries(), strict=False):
            if wanted(number):
                try:
                    yield Job(number, entry.label, self._file.deal_of(entry))
                except InputError as error:
                    on_fault(error)


class Numbers:
    """A set of the deals' numbers, at one bit each."""

    def __init__(self, most: int) -> None:
        self._bits = bytearray(most // 8 + 1)

    def add(self, number: int) -> None:
        self._bits[number // 8] |= 1 << number % 8

    def has(self, number: int) -> bool:
        return bool(self._bits[number // 8] >> number % 8 & 1)

    def lacks(self, number: int) -> bool:
        return not self.has(number)
