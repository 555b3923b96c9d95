"""What goes into a scenario, and what comes out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

QUICK_DIVISOR = 50


@dataclass(frozen=True, slots=True)
class Scale:
    quick: bool
    search_seconds: int
    transports: Sequence[str]
    """Those that the crowd, deadline and auth scenarios go through."""

    def of(self, full: int, least: int = 1) -> int:
        """A count at this scale."""
        return max(least, full // QUICK_DIVISOR) if self.quick else full


@dataclass(frozen=True, slots=True)
class Figure:
    """A measurement, with its target if it has one."""

    name: str
    value: float
    unit: str = ""
    least: float = -math.inf
    most: float = math.inf

    @property
    def is_met(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        digits = 0 if isinstance(self.value, int) else 2 if self.value < 10 else 1
        line = f"  {self.name:<58}{self.value:>9,.{digits}f} {self.unit:<3}"
        if math.isinf(self.least) and math.isinf(self.most):
            return line.rstrip()
        target = f"<= {self.most:g}" if math.isinf(self.least) else f">= {self.least:g}"
        return f"{line} {target:<8}{'met' if self.is_met else 'MISSED'}"


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
