"""Which facts a position leaves out, and a few weighted guesses at them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from regicide_engine import InputError, Position
from regicide_engine.cards import cards_of
from regicide_engine.kernel.constants import ACES, RANKS
from regicide_engine.position.fields import Layer, Partner
from regicide_engine.position.view import View, is_first_turn, view_of
from regicide_solver.guesses import stages
from regicide_solver.search.objectives import FLIPS_ALLOWED
from regicide_solver.search.request import Request

_STRATA = np.array([0, 1, 4, 10, 20, 33, 47, 61, 74, 85, 93, 98, 100])
"""One guess stands for each stretch of games, in percent. Small taverns lose games, so that end
is finest."""
_PLAUSIBLE = 0.03
"""A discard pile is taken as complete if so many like games have the tavern that it implies."""


class Fact(Enum):
    """One that a position may leave out, by its field."""

    TAVERN = "tavern"
    DEFEATED = "defeated"
    JESTERS = "jesters_left"
    PARTNERS = "partners"


_COLUMNS: dict[Fact, Sequence[int]] = {
    Fact.TAVERN: [stages.TAVERN],
    Fact.DEFEATED: [stages.BEATEN],
    Fact.JESTERS: [stages.FLIPS],
    Fact.PARTNERS: stages.PARTNERS,
}


class Guess(NamedTuple):
    """The position with its missing facts filled in, and the chance of games like that."""

    position: Position
    weight: float
    facts: tuple[Fact, ...]


def guesses_for(request: Request) -> list[Guess]:
    """None, if nothing is missing. The first is a likely one, in which every move is legal."""
    if request.options.is_complete or not request.notes or not (facts := _missing(request)):
        return []
    given, view = request.position, request.view
    rows, weights = stages.games_like(view, [at for fact in facts for at in _COLUMNS[fact]])
    if Fact.TAVERN in facts and given.discard:
        as_large = weights[rows[:, stages.TAVERN] >= _largest_tavern(given, view)].sum()
        if as_large > _PLAUSIBLE * weights.sum():
            facts = tuple(fact for fact in facts if fact is not Fact.TAVERN)
    columns = [at for fact in facts for at in _COLUMNS[fact]]
    if not columns:
        return []
    if Fact.DEFEATED in facts:
        weights *= rows[:, stages.BEATEN] >= stages.numbers_of(view)[stages.BEATEN]
    if Fact.JESTERS in facts:
        weights *= rows[:, stages.FLIPS] <= _most_flips(request)
    order = np.lexsort(rows[:, columns[::-1]].T)
    ends = np.cumsum(weights[order])
    picked = order[np.searchsorted(ends, ends[-1] * (_STRATA[1:] + _STRATA[:-1]) / 200)]
    found = Counter[Position]()
    for row, weight in zip(rows[picked].tolist(), np.diff(_STRATA).tolist(), strict=True):
        if position := _filled(given, view, facts, row):
            found[position] += weight
    if facts == (Fact.DEFEATED,):  # Whoever gives all else most likely means that none has fallen.
        found = Counter(dict.fromkeys(found, 0) | {given: 1})
    guesses = [Guess(each, weight / found.total(), facts) for each, weight in found.most_common()]
    guesses.sort(key=lambda guess: guess.position.jesters_left == 0)
    if not guesses or (view.jesters_left and guesses[0].position.jesters_left == 0):
        guesses.insert(0, Guess(given, float(not guesses), facts))
    return guesses


def _missing(request: Request) -> tuple[Fact, ...]:
    position, view = request.position, request.view
    if is_first_turn(position, view):
        return ()
    sizes_given = sum(partner.hand_size is not None for partner in position.partners)
    is_missing = {
        Fact.TAVERN: not position.tavern,
        Fact.DEFEATED: bool(_waiting(view))
        and not position.defeated
        and (not position.tavern or view.discard_size > len(position.discard)),
        Fact.JESTERS: position.jesters_left is None and _most_flips(request) > 0,
        Fact.PARTNERS: sizes_given < view.players - 1,
    }
    return tuple(fact for fact in Fact if is_missing[fact])


def _most_flips(request: Request) -> int:
    """Whoever asks for a medal has the Jesters that it needs."""
    most = request.view.jesters_left
    return min(most, FLIPS_ALLOWED.get(request.options.objective, most))


def _waiting(view: View) -> int:
    """The royals of the enemy's rank that are not known to have fallen."""
    return view.castle & ACES << view.enemy % RANKS


def _filled(
    given: Position, view: View, facts: tuple[Fact, ...], row: list[int]
) -> Position | None:
    """With the row's facts, if a game can hold them."""
    position = given
    if Fact.DEFEATED in facts:
        waiting = cards_of(_waiting(view))
        more = row[stages.BEATEN] - stages.numbers_of(view)[stages.BEATEN]
        fallen = random.Random(sum(row[: stages.FLIPS])).sample(waiting, max(more, 0))
        position = replace(position, defeated=tuple(fallen))
    if Fact.JESTERS in facts:
        position = replace(position, jesters_left=max(view.jesters - row[stages.FLIPS], 0))
    if Fact.PARTNERS in facts:
        partners = given.partners or (Partner(),) * (view.players - 1)
        sizes = (view.hand_limit - row[at] for at in stages.PARTNERS)
        position = replace(position, partners=tuple(map(_sized, partners, sizes)))
    try:
        if Fact.TAVERN in facts:
            most = _largest_tavern(position, view_of(position)[0])
            return replace(position, tavern=(Layer(size=min(row[stages.TAVERN], most)),))
        view_of(position)
    except InputError:
        return None
    return position


def _largest_tavern(position: Position, view: View) -> int:
    """If the discard pile has only the cards that are named in it."""
    return stages.numbers_of(view)[stages.TAVERN] + view.discard_size - len(position.discard)


def _sized(partner: Partner, size: int) -> Partner:
    if partner.hand_size is not None:
        return partner
    return replace(partner, hand_size=max(size, len(partner.known_cards)))
