"""Pools the errors of many games into habits."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from regicide_solver.coach.notes import Notes
from regicide_solver.theme import Theme

FEWEST_GAMES = 5
_MOST_HABITS = 3
_LEAST_COST = 0.02
"""In a game."""
_FEWEST_GAMES_WITH_IT = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Habit:
    theme: Theme
    cost_per_game: float
    times_per_game: float
    games: int
    """In which it came up."""


def games_needed(games: Sequence[Notes]) -> int:
    """Whole ones without hints, before habits can be told from accidents."""
    return max(math.ceil(round(FEWEST_GAMES - sum(each.share for each in games), 1)), 0)


def find_habits(games: Sequence[Notes]) -> list[Habit]:
    """The costliest first."""
    if games_needed(games):
        return []
    habits = (_habit(theme, games) for theme in Theme)
    real = (
        h for h in habits if h.cost_per_game >= _LEAST_COST and h.games >= _FEWEST_GAMES_WITH_IT
    )
    return sorted(real, key=lambda habit: -habit.cost_per_game)[:_MOST_HABITS]


def _habit(theme: Theme, games: Sequence[Notes]) -> Habit:
    whole, tallies = sum(each.share for each in games), [each.tallies[theme] for each in games]
    return Habit(
        theme=theme,
        cost_per_game=sum(tally.cost for tally in tallies) / whole,
        times_per_game=sum(tally.times for tally in tallies) / whole,
        games=sum(tally.times > 0 for tally in tallies),
    )
