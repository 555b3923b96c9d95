"""The search's signature. Only a change that is meant to alter the search may alter it."""

import json
from pathlib import Path

import pytest

from regicide_engine import Position
from regicide_solver import Limit, Objective, Solver

SIGNATURE = json.loads(Path(__file__).with_name("signature.json").read_text())
"""By table size and objective, then by position: the evaluations, and each best move's visits."""


def signature_of(solver, line, objective):
    advice = solver.recommend(
        Position.parse(line), limit=Limit(simulations=200), objective=objective, seed=1
    )
    return [advice.stats.evaluations, *(f"{r.move}: {r.visits}" for r in advice.recommendations)]


@pytest.mark.parametrize("search", SIGNATURE)
def test_a_seeded_search_does_the_same_work_and_chooses_the_same_moves(search):
    solver, objective = Solver(), Objective(search.split()[1])
    found = {line: signature_of(solver, line, objective) for line in SIGNATURE[search]}
    assert found == SIGNATURE[search]
