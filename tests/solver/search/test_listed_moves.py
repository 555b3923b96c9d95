"""Each listed move has a figure of its own, and a tie is shown, not assumed."""

import pytest

from regicide_engine import Move
from regicide_solver import Objective
from tests.solver.support import ask, best

PAYING = "hand=3C,3D,4C,4H,6S,9C,10H enemy=JH phase=discard damage=9 shield=9 table=9S"
POOR = Move.parse("discard 3C")
GOLD = {"objective": Objective.GOLD}


@pytest.mark.parametrize("seed", range(6))
def test_a_poor_move_is_never_tied(solver, seed):
    first, *others = ask(
        solver, PAYING, simulations=200, seed=seed, include=[POOR], **GOLD
    ).recommendations
    (poor,) = (each for each in others if each.move == POOR)
    assert not poor.tied
    assert poor.win_probability < first.win_probability - 0.1


def test_without_a_search_nothing_is_tied(solver):
    assert not any(each.tied for each in ask(solver, PAYING, simulations=0, **GOLD).recommendations)


def test_every_listed_move_is_near_what_a_search_of_it_alone_finds(solver):
    for each in ask(solver, PAYING, simulations=800, top=7, **GOLD).recommendations[:6]:
        alone = best(solver, PAYING, simulations=800, moves=[each.move], **GOLD).win_probability
        assert each.visits >= 40
        assert each.win_range.low <= alone <= each.win_range.high
        assert each.win_probability == pytest.approx(alone, abs=0.1)
