"""A little of everything that an entry point may take and give."""

from ctypes import c_int16
from typing import Annotated, Protocol

from regicide_engine.kernel.maths import exp, log
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array, Unsigned, table

SQUARES = table(c_int16, [0, 1, 4, 9])


class Tally(Protocol):
    is_used: bool
    total: float
    counts: Annotated[Array[int], c_int16, 4]


@compiled
def add(tally: Tally, number: int, weight: float) -> None:
    tally.is_used = True
    tally.total += weight * SQUARES[number]
    tally.counts[number] += 1


@entry_point
def tally_up(numbers: Array[int], weight: float, tally: Tally) -> bool:
    for place in range(len(numbers)):
        add(tally, numbers[place], weight)
    return len(numbers) > 0


@entry_point
def turned_over(bits: Unsigned) -> Unsigned:
    return ~bits


@entry_point
def exponential(power: float) -> float:
    return exp(power)


@entry_point
def logarithm(number: float) -> float:
    return log(number)
