"""Pools the errors of many games into habits."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from regicide_solver.coach.notes import Fault, Notes
from regicide_solver.reasons.themes import THEMES
from regicide_solver.theme import Theme

FEWEST_GAMES = 5
_MOST_HABITS = 3
_LEAST_COST = 0.01
"""In a game."""
_FEWEST_GAMES_WITH_IT = 3
_ROUNDS, _PRIOR_FAULTS = 10, 0.3
_HEAD_START = 1.25
"""Of a fault's weightiest idea. With more, a habit hides behind the ideas that it drags along."""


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
    faults = [(game, fault) for game, notes in enumerate(games) for fault in notes.faults]
    shares = blame([fault for _, fault in faults])
    blamed = [(*fault, each) for fault, each in zip(faults, shares, strict=True) if each]
    whole = sum(each.share for each in games)
    habits = [
        Habit(
            theme=theme,
            cost_per_game=sum(fault.cost * share[theme] for _, fault, share in blamed) / whole,
            times_per_game=sum(share[theme] for _, _, share in blamed) / whole,
            games=len({game for game, _, share in blamed if share[theme] == max(share.values())}),
        )
        for theme in Theme
    ]
    return sorted(filter(_stands_out, habits), key=lambda each: -each.cost_per_game)[:_MOST_HABITS]


def blame(faults: Sequence[Fault]) -> list[defaultdict[Theme, float]]:
    """Each fault's shares by theme.

    An error often neglects several ideas at once, and the one that recurs is the likely cause. So
    this fits a mixture of ideas to all the faults, by expectation-maximisation.
    """
    counts = Counter(fault.ideas for fault in faults)
    leanings = dict.fromkeys(THEMES, 1.0)
    for _ in range(_ROUNDS):
        shares = {ideas: _shares(ideas, leanings) for ideas in counts}
        leanings = dict.fromkeys(THEMES, _PRIOR_FAULTS)
        for ideas, count in counts.items():
            for idea, share in zip(ideas, shares[ideas], strict=True):
                leanings[idea] += count * share
    found = [defaultdict[Theme, float](float) for _ in faults]
    for fault, by_theme in zip(faults, found, strict=True):
        for idea, share in zip(fault.ideas, shares[fault.ideas], strict=True):
            by_theme[THEMES[idea]] += share
    return found


def _shares(ideas: Sequence[str], leanings: dict[str, float]) -> list[float]:
    weights = [leanings[idea] * (1 if place else _HEAD_START) for place, idea in enumerate(ideas)]
    total = sum(weights)
    return [weight / total for weight in weights]


def _stands_out(habit: Habit) -> bool:
    return habit.cost_per_game >= _LEAST_COST and habit.games >= _FEWEST_GAMES_WITH_IT
