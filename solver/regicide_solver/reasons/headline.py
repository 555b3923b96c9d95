"""The one figure that tells a hint's moves apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.guesses.facts import Guess
from regicide_solver.reasons.explain import BY_RANK, chance_of

_LEAST_CHANCE, _SURE = 0.01, 90
"""The second is in percent."""
_LEAST_RISE = 0.03
"""Moves are ranked by every medal, so one medal's chance may rise. Less than this is noise."""


def with_headline(advice: Advice, asked: Objective, guesses: Sequence[Guess]) -> Advice:
    """In solo it is the best medal in reach, unless the player has asked for Silver.

    If the Jesters left are in doubt, a medal's chance would mostly be that of the guess.
    """
    if not advice.recommendations:
        return advice
    best, headline = advice.recommendations[0], Objective.WIN
    jesters = Counter[int | None]()
    for guess in guesses:
        jesters[guess.position.jesters_left] += round(100 * guess.weight)
    if best.medals and (asked is Objective.SILVER or max(jesters.values(), default=100) >= _SURE):
        aims = BY_RANK[asked is Objective.SILVER :]
        headline = next((aim for aim in aims if chance_of(best, aim) >= _LEAST_CHANCE), headline)
    rows: list[Recommendation] = []
    for row in advice.recommendations:
        chance = chance_of(best if row.tied else row, headline)
        if rows and chance < (above := rows[-1].headline_probability) + _LEAST_RISE:
            chance = min(chance, above)
        rows.append(replace(row, headline_probability=chance))
    return replace(advice, recommendations=tuple(rows), headline=headline)


def with_obvious(advice: Advice, row: Recommendation) -> Advice:
    """For a move that ranks below all that are listed, and was valued in another search."""
    most = min(each.headline_probability for each in advice.recommendations)
    chance = min(chance_of(row, advice.headline), most)
    return replace(advice, obvious=replace(row, headline_probability=chance, tied=False))
