"""Hints as a person follows them: whether they tell moves apart, hold, and survive a review."""

import random
import shutil
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.cells import Row, gain
from benchmarks.truth.positions import solver
from benchmarks.truth.runs import Run
from regicide_engine import Deal, Game, Move, MoveKind, Position, Record, Recorder
from regicide_solver import Advice, Limit, Options, Solver
from regicide_solver.explanation import NO_MATTER
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players
from regicide_solver.network.folder import file_name, weights_path
from regicide_solver.reasons.explain import chance_of
from regicide_solver.reasons.hint import CLEAR_GAP
from regicide_solver.review import review_game
from regicide_solver.search.taste import PEOPLE
from regicide_solver.stats import mean_interval

_HINT, _REVIEW, _LONG = Limit(simulations=2000), Limit(simulations=1200), Limit(simulations=10_000)
"""The first two are about what the default times give on a fast core."""
_TABLES = (1, 2, 1, 3, 1, 4)


class _Hinted(NamedTuple):
    turn: int
    position: Position
    advice: Advice

    @property
    def move(self) -> Move:
        return self.advice.recommendations[0].move


def _hint(position: Position, seed: int, by: Solver | None = None, **options: Any) -> Advice:
    usual = Options(limit=_HINT, seed=seed, is_complete=True)
    return (by or solver()).recommend(position, usual, **options)


def _game(seed: int, players: int, every: int) -> tuple[Record, list[_Hinted]]:
    """Regular players. The first takes a hint at so many of its choices, with a fresh seed."""
    recorder = Recorder(game := Game(Deal(seed), players=players))
    bot, hinted, choices = model_players(NAMED_LEVELS["regular"], seed), [], 0
    while moves := game.legal_moves():
        position, turn = game.position(), len(recorder.record.turns)
        choices += (is_choice := len(moves) > 1 and not game.seat)
        if is_choice and choices % every == 0:
            hinted.append(_Hinted(turn, position, _hint(position, 1000 * seed + turn)))
            recorder.play(hinted[-1].move)
        else:
            recorder.play(bot(position, game.seat))
    return recorder.record, hinted


def _headlines(seed: int) -> list[tuple[bool, bool | None]]:
    """At a third of a regular player's solo choices."""
    game, bot, found = Game(Deal(seed)), model_players(NAMED_LEVELS["regular"], seed), []
    dice = random.Random(seed)
    while moves := game.legal_moves():
        position, agrees = game.position(), None
        if len(moves) > 1 and dice.random() < 1 / 3:
            advice = _hint(position, seed, explain=True)
            assert advice.explanation
            if any(reason.sentence == NO_MATTER for reason in advice.explanation.reasons):
                listed = [row.move for row in advice.recommendations]
                rows = _hint(position, 0, limit=_LONG, moves=listed).recommendations
                chances = [chance_of(row, advice.headline) for row in rows]
                agrees = max(chances) - min(chances) <= CLEAR_GAP
            figures = [
                row.headline_probability for row in (*advice.recommendations, advice.obvious) if row
            ]
            found.append((figures[0] - min(figures) >= CLEAR_GAP, agrees))
        game.play(bot(position, 0))
    return found


def headlines(run: Run) -> Iterator[Row]:
    yield "Hints", "Figures differ by 2 points", "Said not to matter", "A long search agrees"
    differ, agrees = zip(*run.gathered(_headlines), strict=True)
    said = [each for each in agrees if each is not None]
    yield f"{len(differ):,}", f"{fmean(differ):.0%}", f"{len(said):,}", f"{fmean(said):.1%}"


@cache
def _without_taste() -> Solver:
    """With no networks for levels, near-equal moves stay in the search's own order."""
    with tempfile.TemporaryDirectory() as folder:
        for players in set(_TABLES):
            shutil.copy(weights_path(players, None), f"{folder}/{file_name(players)}")
        (bare := Solver(weights=folder)).warm_up()
    return bare


def _steadiness(players: int, seed: int) -> list[tuple[str, float]]:
    """The order's cost adds up the gaps, by a fresh search, wherever it changes the first move."""
    hinted, found, cost = _game(seed, players, 1)[1], [], 0.0
    for each in hinted:
        other = _hint(each.position, 1000 * seed + each.turn + 1).recommendations[0].move
        found.append(("same", float(other == each.move)))
        own = _hint(each.position, each.advice.stats.seed, _without_taste()).recommendations[0].move
        if own != each.move:
            rows = _hint(each.position, 0, moves=(own, each.move)).recommendations
            chances = {row.move: chance_of(row, each.advice.headline) for row in rows}
            cost += chances[own] - chances[each.move]
    for each, later in pairwise(hinted):
        payment = each.advice.recommendations[0].planned_discard
        if payment and later.turn == each.turn + 1:
            plan = Move(MoveKind.DISCARD, payment)
            told = _hint(later.position, later.turn, planned=plan).recommendations[0].move
            found += [("kept", later.move == plan), ("told", told == plan)]
    return [*found, ("cost", cost)]


def steadiness(run: Run) -> Iterator[Row]:
    yield "Players", "Same first move", "Payment kept", "With `planned`", "Cost of the order"
    for players in (1, 2):
        found = run.gathered(partial(_steadiness, players))
        *shares, costs = (
            [value for name, value in found if name == wanted]
            for wanted in ("same", "kept", "told", "cost")
        )
        cells = (f"{fmean(each):.1%} of {len(each):,}" for each in shares)
        yield str(players), *cells, gain(mean_interval(costs), digits=2)


def _faults(every: int, seed: int) -> list[tuple[bool, bool]]:
    """The record has no marks."""
    record, hinted = _game(seed, _TABLES[seed % len(_TABLES)], every)
    if not hinted:
        return []
    review = review_game(solver(), record, limit=_REVIEW, levels=PEOPLE, count_medals=True, seed=0)
    turns = {each.turn for each in hinted}
    return [(each.turn in turns, each.is_error) for each in review.decisions]


def faults(run: Run) -> Iterator[Row]:
    yield "A hint at", "Hinted moves called errors", "The regular player's own"
    for name, every in (("every choice", 1), ("every second", 2)):
        found = run.gathered(partial(_faults, every))
        errors = ([error for kind, error in found if kind == hinted] for hinted in (True, False))
        yield name, *(f"{sum(each)} of {len(each):,}" for each in errors)
