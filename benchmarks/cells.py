"""What the benchmarks' tables share."""

from regicide_solver.stats import Interval

Row = tuple[str, ...]


def percent(rate: Interval) -> str:
    """A mean's interval can reach just under zero, which reads as 0.0 and not as -0.0."""
    return f"{rate.value:.1%} ({100 * rate.low:z.1f} to {100 * rate.high:.1f})"
