"""A hint that is not told the tavern's size, against one that is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from statistics import fmean

from benchmarks.cells import Row
from benchmarks.truth.positions import PLAYERS, choices, solver
from benchmarks.truth.runs import Run
from regicide_solver import Limit

_LIMIT, _EACH_GAME = Limit(simulations=300), 2


def _compare(player: str, rank: str, seed: int) -> list[tuple[float, float]]:
    """The figure less the informed one, and how far that lies outside the range."""
    found = []
    positions = choices(player, 1 + (seed % 4 == 0) * (1 + seed // 4 % 3), seed, blurred=True)
    for position in [each for each in positions if str(each.enemy)[0] == rank][:_EACH_GAME]:
        ask = partial(solver().recommend, limit=_LIMIT, top=1, seed=seed)
        (informed,) = ask(position, is_complete=True).recommendations
        (guessed,) = ask(replace(position, tavern=())).recommendations
        truth, reach = informed.win_probability, guessed.win_range
        found.append((guessed.win_probability - truth, max(reach.low - truth, truth - reach.high)))
    return found


def tavern(run: Run) -> Iterator[Row]:
    """Three games in four are solo."""
    yield (
        "Enemies",
        "Games of",
        "Positions",
        "Mean difference",
        "Ranges that hold",
        "Missed by 20 points",
    )
    for rank in ("Queens", "Kings"):
        found = {player: run.gathered(partial(_compare, player, rank[0])) for player in PLAYERS}
        for player, pairs in (found | {"all three": list(chain(*found.values()))}).items():
            gaps, misses = zip(*pairs, strict=True)
            yield (
                rank,
                player,
                f"{len(gaps):,}",
                f"{100 * fmean(gaps):+.1f}",
                f"{fmean(miss <= 0 for miss in misses):.1%}",
                f"{fmean(miss >= 0.2 for miss in misses):.2%}",
            )
