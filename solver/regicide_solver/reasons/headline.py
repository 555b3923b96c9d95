"""The one figure that tells a hint's moves apart."""

from dataclasses import replace

from regicide_solver.advice import Advice, Objective
from regicide_solver.reasons.explain import BY_RANK, chance_of

_LEAST_CHANCE = 0.01


def with_headline(advice: Advice, asked: Objective) -> Advice:
    """In solo it is the best medal in reach, unless the player has asked for Silver."""
    if not advice.recommendations:
        return advice
    best, headline = advice.recommendations[0], Objective.WIN
    if best.medals:
        aims = BY_RANK[asked is Objective.SILVER :]
        headline = next((aim for aim in aims if chance_of(best, aim) >= _LEAST_CHANCE), headline)
    rows = (
        replace(row, headline_probability=chance_of(best if row.tied else row, headline))
        for row in advice.recommendations
    )
    return replace(advice, recommendations=tuple(rows), headline=headline)
