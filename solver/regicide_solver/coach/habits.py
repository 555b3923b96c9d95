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
_ROUNDS, _PRIOR_FAULTS = 15, 0.3
_BY_CHANCE = 0.35
"""An error neglects any one idea up to about this often, without a habit behind it."""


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
    shares = _blame([fault for _, fault in faults])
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


def _blame(faults: Sequence[Fault]) -> list[defaultdict[Theme, float]]:
    """Each fault's shares by theme.

    An error often neglects several ideas at once. Either it is an accident, which is laid on the
    weightiest of them as in a review, or a habit that recurs is behind it. This fits that mixture
    to all the faults by expectation-maximisation.
    """
    counts = Counter(fault.ideas for fault in faults if fault.ideas)
    causes: dict[str | None, float] = dict.fromkeys((*THEMES, None), 1.0)
    for _ in range(_ROUNDS):
        shares = {ideas: _shares(ideas, causes) for ideas in counts}
        causes = dict.fromkeys(causes, _PRIOR_FAULTS)
        for ideas, count in counts.items():
            for cause, share in shares[ideas].items():
                causes[cause] += count * share
    found = [defaultdict[Theme, float](float) for _ in faults]
    for (_cost, ideas), by_theme in zip(faults, found, strict=True):
        for cause, share in shares.get(ideas, {}).items():
            by_theme[THEMES[cause or ideas[0]]] += share
    return found


def _shares(ideas: Sequence[str], causes: dict[str | None, float]) -> dict[str | None, float]:
    """None stands for an accident."""
    weights = {cause: causes[cause] * (1 if cause else _BY_CHANCE) for cause in (None, *ideas)}
    total = sum(weights.values())
    return {cause: weight / total for cause, weight in weights.items()}


def _stands_out(habit: Habit) -> bool:
    return habit.cost_per_game >= _LEAST_COST and habit.games >= _FEWEST_GAMES_WITH_IT
