"""Fair play never peeks, shuffles afresh, and is ranked soundly."""

import json
from collections import Counter

import numpy as np
import pytest

from regicide_engine import Deal, Game, Move, Rules
from regicide_engine.game import world_of
from regicide_engine.kernel.records import new
from regicide_engine.move import unpack_move
from regicide_solver.analysis import Budget, Conditions, difficulty, scales
from regicide_solver.analysis.fair_play import Tally, games_to_the_kings, network_games
from regicide_solver.kernel.analysis.fair import Series, play_fairly, shuffle_seed
from regicide_solver.network.skills import strongest
from scripts.difficulty import weights_digests
from tests import oracle
from tests.solver.analysis.support import (
    BARREN,
    BARREN_CASTLE,
    deal_of,
    oracle_at_start,
    order_of,
    replayed,
)


def played(game, number, moves, *, blurred=False):
    series = new(Series)
    series.blurred = blurred
    play_fairly(series, strongest(game.players), world_of(game), number, moves)
    return series


def line_played(game, number):
    line, board = [], None
    while bytes((series := played(game, number, len(line) + 1)).world.board) != board:
        line.append(unpack_move(series.move))
        board = bytes(series.world.board)
    return line


@pytest.mark.parametrize("blurred", [False, True])
def test_the_move_is_the_same_in_every_game_that_looks_the_same(blurred):
    for seed, players in enumerate((1, 1, 2, 3)):  # Four have two Jesters, which may swap.
        game = Game(Deal(seed), players=players)
        while not game.is_over:
            twins = [Game.sample(game.position(blurred=blurred), other) for other in range(3)]
            moves = {unpack_move(played(twin, 0, 1, blurred=blurred).move) for twin in twins}
            own = unpack_move(played(game, 0, 1, blurred=blurred).move)
            assert len(moves) == 1
            assert game.seat or moves == {own}  # A twin's mover is seat 0, which samples otherwise.
            game.play(own)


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


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_table_is_of_the_shipped_weights_and_of_this_measure(analyst, players):
    assert json.loads(difficulty.TABLE.read_text())["weights_sha256"] == weights_digests()
    found = [fair_play(analyst, seed, 9, players=players) for seed in range(100, 170)]
    ranks = [each.difficulty_percentile for each in found]
    assert np.quantile(ranks, [0.25, 0.5, 0.75]) == pytest.approx([25, 50, 75], abs=17)
    assert len(set(ranks)) > 60
    assert sum(each.wins for each in found) > 0.95 * 9 * 70
    assert any(each.gold for each in found) == (players == 1)


@pytest.mark.parametrize("seed", [62, 95, 97, 124])
def test_one_networks_slip_does_not_make_a_deal_hard(analyst, seed):
    assert fair_play(analyst, seed, 200).difficulty_percentile < 80


def test_a_short_game_is_scored_like_the_whole_one():
    start, tally = world_of(Game(Deal(7))), Tally()
    list(network_games(start, False, 6, tally))
    assert list(games_to_the_kings(start, False, range(6))) == tally.hardships
    assert len(set(tally.hardships)) > 3


def test_short_games_go_only_to_deals_whose_difficulty_is_unsure(analyst, monkeypatch):
    def widths():
        found = [fair_play(analyst, seed, 12) for seed in range(1, 21)]
        assert {each.games for each in found} == {12}
        return np.array([high - low for low, high in (each.difficulty_range for each in found)])

    spent = widths()
    monkeypatch.setattr("regicide_solver.analysis.analyst._MOST_SHORT_GAMES", 0)
    is_unsure = (plain := widths()) > 24
    assert 0 < is_unsure.sum() < 20
    assert list(spent[~is_unsure]) == list(plain[~is_unsure])
    assert spent[is_unsure].mean() < 0.8 * plain[is_unsure].mean()


def test_the_range_of_few_games_holds_the_percentile_of_many(analyst):
    held = 0
    for seed in range(20):
        low, high = fair_play(analyst, seed, 24).difficulty_range
        held += low <= fair_play(analyst, seed, 96).difficulty_percentile <= high
        assert high - low < 90
    assert held >= 16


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


@pytest.mark.parametrize("players", [1, 3])
def test_players_of_a_level_win_about_as_often_as_it_says(analyst, monkeypatch, players):
    monkeypatch.setattr("regicide_solver.analysis.analyst._UNAIDED_GAMES", 8)
    budget = Budget(node_limit=0, fair_games=0)
    conditions = Conditions(players=players, own_level=0.45)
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
