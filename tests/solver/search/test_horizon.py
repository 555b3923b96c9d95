"""How far a simulation looks."""

import math

import pytest

from regicide_engine import Deal, Game, Rules
from regicide_engine.position.view import view_of
from regicide_solver import Objective
from regicide_solver.network.skills import strongest
from regicide_solver.search.objectives import task_for
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.tuning import Tuning


def evaluations(players, simulations, tuning):
    game, searcher = Game(Deal(3), players=players, rules=Rules(jesters=0)), Searcher(tuning)
    task = task_for(view_of(game.position())[0], Objective.WIN)
    searcher.begin(strongest(players), task, task.moves, named=0, seed=1)
    while searcher.simulations < simulations:
        searcher.advance(1.0, simulations)
    return searcher.evaluations


@pytest.mark.parametrize(("players", "short"), [(1, 50), (4, 200)])
def test_only_a_long_search_passes_a_second_chance_event(players, short):
    never = Tuning(patience=math.inf)
    assert evaluations(players, short, Tuning()) == evaluations(players, short, never)
    assert evaluations(players, 20 * short, Tuning()) > 1.3 * evaluations(
        players, 20 * short, never
    )
