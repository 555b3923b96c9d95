"""Intervals and tests for games won and lost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, linear_regression, stdev

Z_95, SIGNIFICANCE = 1.959964, 0.05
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


def mean_interval(values: Sequence[float]) -> Interval:
    """A mean with its normal interval, which needs a few dozen values to hold."""
    mean = fmean(values)
    margin = Z_95 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0
    return Interval(mean, mean - margin, mean + margin)


def less_luck(results: Sequence[float], lucks: Sequence[float]) -> list[float]:
    """Takes out as much of a luck whose true mean is 0 as least squares says that it counts."""
    weight = linear_regression(lucks, results).slope if len(set(lucks)) > 1 else 0.0
    return [result - weight * luck for result, luck in zip(results, lucks, strict=True)]


class Sequential:
    """A mean whose 95% interval holds however often it is looked at, so a run may stop on it.

    It is the asymptotic confidence sequence of Waudby-Smith and others (2024), by Robbins' mixture.
    """

    FEWEST = 200
    """Values, before the variance can be trusted."""
    _MIXTURE = 0.004
    """Makes it narrowest, against a plain interval, at about 2,000 values."""

    def __init__(self) -> None:
        self._count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        """One more result."""
        self._count += 1
        self._sum += value
        self._squares += value * value

    def interval(self) -> Interval | None:
        """None while there are too few values."""
        if (count := self._count) < self.FEWEST:
            return None
        mean, spread = self._sum / count, count * self._MIXTURE + 1
        # One more value of 1, or a run with no loss yet would seem to have no variance.
        variance = (self._squares + 1) / count - mean**2
        odds = math.log(math.sqrt(spread) / SIGNIFICANCE)
        margin = math.sqrt(2 * variance * spread * odds / self._MIXTURE) / count
        return Interval(mean, mean - margin, mean + margin)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value for two sides being equally strong."""
    split = only_first + only_second
    tail = sum(math.comb(split, k) for k in range(min(only_first, only_second) + 1))
    return min(1.0, 2 * tail / (1 << split))


@dataclass(frozen=True, slots=True)
class Bin:
    """The decisions whose promise fell in one tenth of the scale."""

    decisions: int
    promised: float
    won: float


@dataclass(frozen=True, slots=True)
class Reliability:
    """How well promised chances came true."""

    gap: float
    """Between promised and real win rate in ten bins, weighted by their decisions."""
    brier: float
    brier_of_overall_rate: float
    """The score of always promising the same."""
    bins: tuple[Bin, ...]
    """Without the empty ones."""


def reliability(promises: Sequence[tuple[float, bool]]) -> Reliability:
    """From each decision's promised chance, and whether its game was won."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for promise in promises:
        groups[min(int(promise[0] * BINS), BINS - 1)].append(promise)
    bins = [Bin(len(group), *map(fmean, zip(*group, strict=True))) for group in groups if group]
    rate = fmean(won for _, won in promises)
    return Reliability(
        gap=sum(each.decisions * abs(each.promised - each.won) for each in bins) / len(promises),
        brier=fmean((chance - won) ** 2 for chance, won in promises),
        brier_of_overall_rate=rate * (1 - rate),
        bins=tuple(bins),
    )
