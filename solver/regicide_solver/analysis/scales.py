"""The random deals that a deal is ranked among: played as it is, under the same rules."""

import functools
from collections.abc import Generator, Iterator
from statistics import fmean

from regicide_engine import Deal, Game, Rules
from regicide_engine.game import world_of
from regicide_engine.house_rules import OFFICIAL
from regicide_solver.analysis.difficulty import FIRST_SEED, Scale, official_scale
from regicide_solver.analysis.fair_play import Tally, network_games

_DEALS, _GAMES = 300, 40
"""For a scale that is not shipped, which takes a few seconds."""
_KEPT_SCALES = 64


def scale_for(rules: Rules, blurred: bool) -> Generator[None, None, Scale]:
    """Pauses every few milliseconds. What a stopped call has measured is kept for the next."""
    if rules == OFFICIAL and not blurred:
        return official_scale()
    measured = _measured(rules, blurred)
    for number in range(_DEALS):
        if number not in measured:
            yield from measure_deal(number, rules, blurred, _GAMES, measured)
    return sorted(measured.values())


def measure_deal(
    number: int, rules: Rules, blurred: bool, games: int, hardships: dict[int, float]
) -> Iterator[None]:
    """Enters the mean hardship of the scale's deal of this number."""
    start, tally = world_of(Game(Deal(FIRST_SEED + number), rules=rules)), Tally()
    yield from network_games(start, blurred, games, tally)
    hardships[number] = fmean(tally.hardships)


@functools.lru_cache(_KEPT_SCALES)
def _measured(_rules: Rules, _blurred: bool) -> dict[int, float]:
    return {}
