"""The guide's words, positions and figures agree with its player, the solver and the manual."""

import json

import pytest

from benchmarks.guide.page import PAGE, page_of
from benchmarks.guide.play import CHECKED_DEALS, measure, played
from benchmarks.guide.rivals import PARTNER_WITHOUT, SOLO_WITHOUT
from regicide_engine.move import pack_move, unpack_move
from regicide_solver import Limit
from regicide_solver.guide.player import choose, player_for, turn_at
from regicide_solver.guide.text import FIGURES, load_guide
from regicide_solver.reasons.ideas import WORTH

GUIDE = load_guide()
each_maxim = pytest.mark.parametrize("maxim", GUIDE.maxims, ids=lambda maxim: maxim.key)


def test_the_manual_says_the_same_and_is_short():
    page = PAGE.read_text(encoding="utf-8")
    assert page == page_of(GUIDE), "run: python3 scripts/run.py benchmarks.guide --games 0"
    assert len(page.split()) <= 650


def test_the_maxims_are_few_and_in_the_players_order():
    assert [each.key for each in GUIDE.maxims] == [*SOLO_WITHOUT, *PARTNER_WITHOUT]
    assert [each.number for each in GUIDE.maxims if not each.for_partners] == [*range(1, 13)]


def test_the_maxims_name_ideas_that_hints_use():
    assert {each.idea for each in GUIDE.maxims} <= {idea.__name__ for idea in WORTH}


@each_maxim
def test_the_maxim_decides_its_position(maxim):
    moves = maxim.position.legal_moves()
    assert choose(maxim.position, moves) == maxim.answer
    turn = turn_at(maxim.position, [pack_move(move) for move in moves])
    assert unpack_move((SOLO_WITHOUT | PARTNER_WITHOUT)[maxim.key].pick(turn)) != maxim.answer


@each_maxim
def test_the_solver_agrees(maxim, solver):
    advice = solver.recommend(maxim.position, limit=Limit(simulations=400), seed=1)
    assert advice.recommendations[0].move == maxim.answer


def test_the_figures_are_those_of_this_player():
    stored = json.loads(FIGURES.read_bytes())
    seeds = range(stored["first_seed"], stored["first_seed"] + CHECKED_DEALS)
    for players, wins in enumerate(stored["first_wins"], 1):
        won = [seed for seed in seeds if played(player_for(players), players, seed).is_won]
        assert won == wins, "run: python3 scripts/run.py benchmarks.guide"


def test_the_benchmark_measures_every_maxim_and_saying():
    figures = measure(range(1, 11))
    assert [*figures["worths"]] == [each.key for each in GUIDE.maxims]
    assert [*figures["gains"]] == [each.key for each in GUIDE.usual_advice]
    assert figures["worths"]["hoard_diamonds"][0] > 0
