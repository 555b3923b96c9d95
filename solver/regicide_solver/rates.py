"""Intervals and tests for games won and lost."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Z_95 = 1.959964
BINS = 10


@dataclass(frozen=True, slots=True)
class Interval:
    """An estimate, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


def wilson(wins: int, games: int) -> Interval:
    """A win rate with Wilson's score interval, which holds near 0 and 1 too."""
    rate, pull = wins / games, Z_95**2 / games
    centre = (rate + pull / 2) / (1 + pull)
    margin = Z_95 * math.sqrt((rate * (1 - rate) + pull / 4) / games) / (1 + pull)
    return Interval(
        rate, max(0.0, min(centre - margin, rate)), min(1.0, max(centre + margin, rate))
    )


def paired_difference(only_first: int, only_second: int, games: int) -> Interval:
    """The gap between two win rates on the same deals, from the deals that only one side won.

    The interval is Agresti and Min's (2005): Wald's, with half a game added to each outcome.
    """
    first, second, total = only_first + 0.5, only_second + 0.5, games + 2
    centre = (first - second) / total
    margin = Z_95 * math.sqrt(first + second - (first - second) ** 2 / total) / total
    gap = (only_first - only_second) / games
    return Interval(gap, max(-1.0, centre - margin), min(1.0, centre + margin))


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value for two sides being equally strong."""
    split = only_first + only_second
    tail = sum(math.comb(split, k) for k in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail / (1 << split))


@dataclass(frozen=True, slots=True)
class Reliability:
    """How well promised chances came true."""

    gap: float
    """Between promised and real win rate in ten bins, weighted by their decisions."""
    brier: float
    brier_of_overall_rate: float
    """The score of always promising the same."""


def reliability(promises: Sequence[tuple[float, bool]]) -> Reliability:
    """From each decision's promised chance, and whether its game was won."""
    excess = [0.0] * BINS
    for chance, won in promises:
        excess[min(int(chance * BINS), BINS - 1)] += chance - won
    rate = _mean(won for _, won in promises)
    return Reliability(
        gap=sum(map(abs, excess)) / len(promises),
        brier=_mean((chance - won) ** 2 for chance, won in promises),
        brier_of_overall_rate=rate * (1 - rate),
    )


def _mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)
