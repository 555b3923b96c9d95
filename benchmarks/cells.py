"""What the benchmarks' tables share."""

from collections.abc import Iterable

from regicide_solver.stats import Interval

Row = tuple[str, ...]


def percent(rate: Interval) -> str:
    """A mean's interval can reach just under zero, which reads as 0.0 and not as -0.0."""
    return f"{rate.value:.1%} ({100 * rate.low:z.1f} to {100 * rate.high:.1f})"


def gain(gap: Interval, digits: int = 1) -> str:
    """A difference of two rates, in points."""
    value, low, high = (f"{100 * each:+.{digits}f}" for each in (gap.value, gap.low, gap.high))
    return f"{value} ({low} to {high})"


def print_table(rows: Iterable[Row]) -> None:
    """In Markdown, each row as soon as it is known."""
    for place, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if place == 0:
            print(f"{'|---' * len(row)}|")
