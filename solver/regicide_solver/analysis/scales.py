"""The random deals that a deal is ranked among: played as it is, at the same table."""

import functools
from collections.abc import Generator, Iterator
from dataclasses import replace
from statistics import fmean

from regicide_engine import Deal
from regicide_engine.game import world_of
from regicide_engine.kernel.state import World
from regicide_solver.analysis.difficulty import FIRST_SEED, Scale, official_scale
from regicide_solver.analysis.fair_play import Tally, games_to_the_kings, unaided_games
from regicide_solver.analysis.results import Conditions

_DEALS, _GAMES = 250, 24
_LEVEL_DEALS, _LEVEL_GAMES = 120, 160
"""For scales that are not shipped, which take a few seconds."""
_KEPT_SCALES = 64


def scale_for(conditions: Conditions) -> Generator[None, None, Scale]:
    """Pauses every few milliseconds. What a stopped call has measured is kept for the next."""
    table = replace(conditions, own_level=None)
    if table == Conditions(players=table.players):
        return official_scale(table.players)
    measured = _measured(table)
    for number in range(_DEALS):
        if number not in measured:
            yield from measure_deal(number, table, _GAMES, measured)
    return sorted(measured.values())


def measure_deal(
    number: int, conditions: Conditions, games: int, means: dict[int, float]
) -> Iterator[None]:
    """Enters the mean hardship of the scale's deal of this number."""
    start = _start(number, conditions)
    hardships = []
    for hardship in games_to_the_kings(start, conditions.blurred, range(games)):
        hardships.append(hardship)
        yield
    means[number] = fmean(hardships)


def scale_at(level: float, conditions: Conditions) -> Scale:
    """For players of a level. To them, a deal's hardship is the share of its games that is lost."""
    shares = []
    for number in range(_LEVEL_DEALS):
        start, tally = _start(number, conditions), Tally()
        list(unaided_games(start, conditions.blurred, level, _LEVEL_GAMES, tally))
        shares.append(sum(tally.losses) / tally.games)
    return sorted(shares)


def _start(number: int, conditions: Conditions) -> World:
    return world_of(conditions.game_of(Deal(FIRST_SEED + number)))


@functools.lru_cache(_KEPT_SCALES)
def _measured(_table: Conditions) -> dict[int, float]:
    return {}
