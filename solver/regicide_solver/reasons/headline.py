"""The one figure that tells a hint's moves apart."""

from dataclasses import replace

from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.reasons.explain import BY_RANK, chance_of

_LEAST_CHANCE = 0.01
_LEAST_RISE = 0.03
"""Moves are ranked by every medal, so one medal's chance may rise. Less than this is noise."""


def with_headline(advice: Advice, asked: Objective) -> Advice:
    """In solo it is the best medal in reach, unless the player has asked for Silver."""
    if not advice.recommendations:
        return advice
    best, headline = advice.recommendations[0], Objective.WIN
    if best.medals:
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
