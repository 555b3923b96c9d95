"""Fair play never peeks, shuffles afresh, and is ranked soundly."""

import hashlib
import json
from collections import Counter

import numpy as np
import pytest

from regicide_engine import Deal, Game, Move, Rules
from regicide_engine.game import world_of
from regicide_engine.kernel.records import new
from regicide_engine.move import unpack_move
from regicide_solver.analysis import Budget, Conditions, difficulty, scales
from regicide_solver.analysis.difficulty import SOLO_WEIGHTS
from regicide_solver.analysis.fair_play import _leanings
from regicide_solver.kernel.analysis.fair import Series, play_fairly, shuffle_seed
from regicide_solver.kernel.net.evaluator import LEANINGS_ROW
from regicide_solver.levels import Levels
from regicide_solver.network.skills import judgement, set_levels
from tests import oracle
from tests.solver.analysis.support import (
    BARREN,
    BARREN_CASTLE,
    deal_of,
    oracle_at_start,
    order_of,
    replayed,
)

SHARED_SLIP, NO_GOLD = 9_000_085, 9_000_030


def played(game, number, moves, *, blurred=False, level=None):
    series = new(Series)
    series.blurred = blurred
    np.asarray(series.evaluator.shared_sums)[LEANINGS_ROW, 0] = _leanings()[number]
    set_levels(series.styles, 1, Levels(own=level))
    play_fairly(series, judgement(1), world_of(game), number, moves)
    return series


def line_played(game, number):
    line, board = [], None
    while bytes((series := played(game, number, len(line) + 1)).world.board) != board:
        line.append(unpack_move(series.move))
        board = bytes(series.world.board)
    return line


@pytest.mark.parametrize("blurred", [False, True])
def test_the_move_is_the_same_in_every_game_that_looks_the_same(blurred):
    for seed in range(4):
        game = Game(Deal(seed))
        while not game.is_over:
            move = played(game, 0, 1, blurred=blurred).move
            twins = (Game.sample(game.position(blurred=blurred), other) for other in range(3))
            assert {played(twin, 0, 1, blurred=blurred).move for twin in twins} == {move}
            game.play(unpack_move(move))


def test_the_counts_are_those_of_legal_games_with_fresh_shuffles(analyst):
    for seed in (5, 7):
        tavern, castle = order_of(seed)
        lines, ends = [line_played(Game(Deal(seed)), game) for game in range(8)], Counter()
        for number, line in enumerate(lines):
            plain = oracle_at_start(shuffle_seed(seed, number), tavern, castle)
            assert replayed(plain, line) == 0
            assert not plain.legal_moves()
            ends[plain.enemy or plain.jesters_used] += 1
        fair = analyst.analyze(Deal(seed), budget=Budget(node_limit=0, fair_games=8)).fair_play
        lost = {str(enemy): games for enemy, games in fair.losses}
        assert Counter({0: fair.gold, 1: fair.silver, 2: fair.bronze, **lost}) == ends
        assert len(set(map(tuple, lines))) > 1


def test_no_fair_game_has_the_deals_own_shuffles():
    seeds = [shuffle_seed(seed, game) for seed in (0, 1) for game in range(50)]
    assert len({0, 1, *seeds}) == 102
    assert seeds[50] == oracle.mix((1 - 0x9E3779B97F4A7C15) % 2**64)


@pytest.mark.parametrize("simulations", [0, 2])
def test_a_hopeless_deal_is_lost_early_and_ranks_hard(analyst, simulations):
    budget = Budget(node_limit=0, fair_games=4, fair_simulations=simulations)
    fair = analyst.analyze(deal_of(BARREN, BARREN_CASTLE), budget=budget).fair_play
    assert (fair.games, fair.wins) == (4, 0)
    assert {str(enemy) for enemy, _ in fair.losses} <= set(BARREN_CASTLE[:6])
    assert fair.difficulty_percentile > 80


def test_fair_play_by_search_repeats_and_ranks_by_the_network(analyst):
    def fair(simulations):
        budget = Budget(node_limit=0, fair_games=2, fair_simulations=simulations)
        return analyst.analyze(Deal(7), budget=budget).fair_play

    searched = fair(4)
    assert searched == fair(4)
    assert searched.wins > 0
    assert searched.difficulty_percentile == fair(0).difficulty_percentile


def test_a_percentile_runs_evenly_between_the_scales_deals():
    ranks = [difficulty.percentile([each], [1, 2, 2, 4]).value for each in (0, 1, 1.5, 2, 3, 5)]
    assert ranks == [0, 12.5, 25, 50, 75, 100]


def test_the_table_is_of_the_shipped_weights_and_of_this_measure(analyst):
    table = json.loads(difficulty.TABLE.read_text())
    assert table["weights_sha256"] == hashlib.sha256(SOLO_WEIGHTS.read_bytes()).hexdigest()
    ranks = [fair_play(analyst, seed, 32).difficulty_percentile for seed in range(100, 200)]
    assert np.quantile(ranks, [0.25, 0.5, 0.75]) == pytest.approx([25, 50, 75], abs=12)
    assert len(set(ranks)) > 97


@pytest.mark.parametrize("seed", [62, 95, 97, 124])
def test_one_networks_slip_does_not_make_a_deal_hard(analyst, seed):
    assert fair_play(analyst, seed, 200).difficulty_percentile < 80


def test_the_search_overrules_only_where_it_wins_gold_every_time(analyst):
    shared_slip, no_gold = (fair_play(analyst, seed, 100) for seed in (SHARED_SLIP, NO_GOLD))
    assert shared_slip.gold < 60
    assert shared_slip.difficulty_percentile < 80 < shared_slip.difficulty_range[1]
    assert no_gold.difficulty_percentile > 85


def test_the_range_of_few_games_holds_the_percentile_of_many(analyst):
    held = 0
    for seed in range(30):
        low, high = fair_play(analyst, seed, 24).difficulty_range
        held += low <= fair_play(analyst, seed, 96).difficulty_percentile <= high
        assert high - low < 90
    assert held >= 24


def test_harder_rules_lose_more_and_rank_among_their_own_deals(analyst, monkeypatch):
    monkeypatch.setattr(scales, "_DEALS", 20)
    hard = [fair_play(analyst, n, 16, rules=Rules(enemy_attack_bonus=3)) for n in range(20)]
    assert sum(each.gold for each in hard) < 0.65 * 16 * 20
    assert 25 < np.median([each.difficulty_percentile for each in hard]) < 75


def test_a_blurred_view_wins_less_gold(analyst, monkeypatch):
    monkeypatch.setattr(scales, "_DEALS", 2)
    clear, blurred = (
        sum(fair_play(analyst, seed, 16, blurred=each).gold for seed in range(30))
        for each in (False, True)
    )
    assert 0 < blurred < 0.95 * clear


def test_players_of_a_level_win_about_as_often_as_it_says(analyst, monkeypatch):
    monkeypatch.setattr("regicide_solver.analysis.analyst._UNAIDED_GAMES", 8)
    budget, conditions = Budget(node_limit=0, fair_games=0), Conditions(own_level=0.45)
    found = [analyst.analyze(Deal(n), budget=budget, conditions=conditions) for n in range(150)]
    assert sum(each.unaided.wins for each in found) / (8 * 150) == pytest.approx(0.45, abs=0.07)


def test_every_first_move_is_tried_and_a_flip_wins_no_gold(analyst):
    budget = Budget(node_limit=0, fair_games=0, first_move_games=6)
    moves = dict(analyst.analyze(Deal(7), budget=budget).first_moves)
    assert set(moves) == set(Game(Deal(7)).legal_moves())
    points = [games.medal_points for games in moves.values()]
    assert points == sorted(points, reverse=True)
    assert (points[0], moves[Move.parse("flip")].gold) == (3, 0)


def fair_play(analyst, seed, games, **conditions):
    budget = Budget(node_limit=0, fair_games=games)
    return analyst.analyze(Deal(seed), budget=budget, conditions=Conditions(**conditions)).fair_play
