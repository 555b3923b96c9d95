"""Levels: how they are read, who the model players are, and what they do to the advice."""

import hashlib
import json
import math
from pathlib import Path

import numpy as np
import pytest

from regicide_engine import Deal, Game, InputError, Position
from regicide_engine.game import world_of
from regicide_engine.kernel.constants import JESTER_COUNTS
from regicide_solver import Levels, Objective, Solver
from regicide_solver.kernel.players.unaided import count_wins
from regicide_solver.levels import NAMED_LEVELS, NO_LEVELS, parse_level
from regicide_solver.models import model_players, table_at
from regicide_solver.network import skills
from regicide_solver.network.folder import models_path
from tests.engine.positions import possible_positions
from tests.solver.support import EVERY_MOVE, ask, best, turns

SOLO = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
PAIR = "players=2 hand=AS,4C,4S,6D,7H,8C,9D enemy=JH"
RELEASED_WEIGHTS = Path(__file__).parents[1] / "released/samples/weights"


@pytest.mark.parametrize(
    ("text", "level"),
    [("0.2", 0.2), ("20%", 0.2), (" 20 % ", 0.2), ("0,2", 0.2), ("Casual", 0.2), ("solver", None)],
)
def test_a_level_is_a_share_a_percentage_or_a_name(text, level):
    assert parse_level(text) == level


@pytest.mark.parametrize("text", ["", "20", "-1%", "nan", "expert", "101%"])
def test_anything_else_is_refused_with_the_names(text):
    with pytest.raises(InputError, match="beginner, casual, regular, strong, solver"):
        parse_level(text)


@pytest.mark.parametrize("level", [-0.1, 1.5, math.nan, "casual", True])
def test_the_library_takes_only_a_share(level):
    with pytest.raises(InputError, match=r"levels\.partners"):
        Levels(partners=level)


def test_the_table_of_skills_was_made_with_the_shipped_networks():
    digests = [hashlib.sha256(models_path(n).read_bytes()).hexdigest() for n in (1, 2, 3, 4)]
    assert json.loads(skills.TABLE.read_bytes())["weights_sha256"] == digests


@pytest.mark.parametrize("players", [1, 2, 3, 4])
@pytest.mark.parametrize("level", [NAMED_LEVELS["casual"], NAMED_LEVELS["strong"]])
def test_model_players_win_as_often_as_their_level_says(players, level):
    table = table_at(players, Levels(own=level, partners=level))
    table.world = world_of(Game(players=players))
    network, jesters = skills.judgement(players), JESTER_COUNTS[players - 1]
    wins = count_wins(table, network, jesters, np.uint64(12345), 400)
    assert wins / 400 == pytest.approx(level, abs=0.07)


def test_a_model_player_moves_legally_and_the_same_way_each_time():
    for seed, position in enumerate(possible_positions(150)):
        if moves := position.legal_moves():
            move = model_players(0.2, seed)(position, 1)
            assert move in moves
            assert model_players(0.2, seed)(position, 1) == move


@pytest.mark.parametrize(("line", "seat"), [(SOLO, "own"), (PAIR, "own"), (PAIR, "partners")])
def test_the_chance_rises_with_the_level(line, seat, solver):
    levels = [Levels(**{seat: level}) for level in (*NAMED_LEVELS.values(), None)]
    chances = [best(solver, line, levels=each).win_probability for each in levels]
    assert chances == sorted(set(chances))
    assert chances[0] < 0.6 < 0.9 < chances[-1]


def test_weak_partners_change_the_advice_itself(solver):
    positions = [game.position() for game in turns(solver, 1, 2)][:40]
    gaps = []
    for position in positions:
        plain = best(solver, position).move
        ranking = ask(solver, position, 1000, levels=Levels(partners=0.05), include=[plain])
        chances = {each.move: each.win_probability for each in ranking.recommendations}
        gaps.append(max(chances.values()) - chances[plain])
    assert max(gaps) > 0.03


def test_a_solo_game_has_no_partners_to_give_a_level(solver):
    assert ask(solver, SOLO, levels=Levels(partners=0.05)) == ask(solver, SOLO)


@pytest.mark.parametrize(("level", "nearest"), [(0, 0.025), (1, 0.9)])
def test_a_level_outside_the_models_is_taken_as_the_nearest(level, nearest, solver):
    advice = ask(solver, SOLO, levels=Levels(own=level))
    assert advice.recommendations == ask(solver, SOLO, levels=Levels(own=nearest)).recommendations
    assert f"taken as {nearest}" in advice.warnings[-1]


def test_released_weights_say_that_they_know_no_levels():
    released = Solver(weights=RELEASED_WEIGHTS)
    plain = ask(released, SOLO)
    for options in ({"levels": Levels(own=0.2)}, {"unaided_levels": Levels(own=0.2)}):
        advice = ask(released, SOLO, **options)
        assert advice.recommendations == plain.recommendations
        assert advice.warnings == (*plain.warnings, NO_LEVELS)


def test_the_chance_on_your_own_stands_beside_the_one_with_hints(solver):
    plain, both = best(solver, SOLO), best(solver, SOLO, unaided_levels=Levels(own=0.2))
    assert (plain.unaided_probability, plain.win_probability) == (None, both.win_probability)
    assert 0.1 < both.unaided_probability < 0.5


def test_the_plain_hint_keeps_a_jester_that_it_does_not_need(solver):
    line = "hand=9C,10S enemy=KS defeated=KC,KD,KH damage=22 tavern=KH jesters_left=2"
    assert best(solver, line).medals.gold == 1


@pytest.mark.parametrize("levels", [Levels(), Levels(own=0.3, partners=0.6)])
def test_the_figures_of_one_answer_agree(levels, solver):
    reported = Position.parse("hand=2S enemy=JH damage=19")
    for place, position in enumerate([reported, reported, *possible_positions(200, seed=3)]):
        aims = [Objective.WIN, Objective.GOLD, Objective.SILVER][
            : 3 if position.players == 1 else 1
        ]
        aim = aims[place % len(aims)]
        found = ask(solver, position, 30, objective=aim, levels=levels, top=EVERY_MOVE)
        chances = [each.win_probability for each in found.recommendations]
        if is_long_shot := any("all but gone" in warning for warning in found.warnings):
            assert max(chances) < 0.2
        assert is_long_shot or chances == sorted(chances, reverse=True)
        tied = [each.tied for each in found.recommendations]
        assert tied == sorted(tied, reverse=True)
        assert sum(tied) != 1
        assert is_long_shot or len(set(chances[: sum(tied)])) <= 1
        for each in found.recommendations:
            assert each.win_range.low <= each.win_probability <= each.win_range.high
            if each.medals:
                shares = [each.medals.gold, each.medals.silver, each.medals.bronze]
                counted = {Objective.GOLD: 1, Objective.SILVER: 2, Objective.WIN: 3}[aim]
                assert sum(shares[:counted]) == pytest.approx(each.win_probability), position
                assert min(shares) >= 0
                assert sum(shares) <= 1 + 1e-9


def test_the_top_moves_under_different_seeds_are_about_as_good(solver):
    position = Game(Deal(3)).position()
    tops = list({best(solver, position, simulations=300, seed=n).move for n in range(8)})
    golds = [each.medals.gold for each in ask(solver, position, 2000, moves=tops).recommendations]
    assert len(tops) <= 3
    assert max(golds) - min(golds) < 0.03
