"""Fair play never peeks, shuffles afresh, and is ranked soundly."""

import json
import random
from collections import Counter

import numpy as np
import pytest

from regicide_engine import Deal, Game
from regicide_engine.game import world_of
from regicide_engine.kernel.records import new
from regicide_engine.move import unpack_move
from regicide_solver.analysis import Budget, difficulty
from regicide_solver.analysis.difficulty import SOLO_WEIGHTS
from regicide_solver.analysis.kernel.fair import Series, advance_series, shuffle_seed
from regicide_solver.network.files import load_weights
from tests import oracle
from tests.solver.analysis.support import (
    BARREN,
    BARREN_CASTLE,
    deal_of,
    oracle_at_start,
    order_of,
    replayed,
)


@pytest.fixture(scope="module")
def network():
    return load_weights(SOLO_WEIGHTS).network


def lines_played(network, game, games):
    series, lines = new(Series), [[] for _ in range(games)]
    while True:
        advance_series(series, network, world_of(game), games, 1)
        if series.games == games:
            return lines
        lines[series.games].append(unpack_move(int(series.move)))


def first_move(network, game):
    series = new(Series)
    advance_series(series, network, world_of(game), 1, 1)
    return series.move


def test_the_move_is_the_same_in_every_game_that_looks_the_same(network):
    for seed in range(4):
        game = Game(Deal(seed))
        while not game.is_over:
            move = first_move(network, game)
            twins = (Game.sample(game.position(), other) for other in range(3))
            assert {first_move(network, twin) for twin in twins} == {move}
            game.play(unpack_move(int(move)))


def test_the_counts_are_those_of_legal_games_with_fresh_shuffles(analyst, network):
    for seed in (5, 7):
        tavern, castle = order_of(seed)
        lines, ends = lines_played(network, Game(Deal(seed)), 8), Counter()
        for number, line in enumerate(lines):
            plain = oracle_at_start(int(shuffle_seed(np.uint64(seed), number)), tavern, castle)
            assert replayed(plain, line) == 0
            assert not plain.legal_moves()
            ends[plain.enemy or plain.jesters_used] += 1
        fair = analyst.analyze(Deal(seed), budget=Budget(node_limit=0, fair_games=8)).fair_play
        lost = {str(enemy): games for enemy, games in fair.losses}
        assert Counter({0: fair.gold, 1: fair.silver, 2: fair.bronze, **lost}) == ends
        assert len(set(map(tuple, lines))) > 1


def test_no_fair_game_has_the_deals_own_shuffles():
    seeds = [int(shuffle_seed(np.uint64(seed), game)) for seed in (0, 1) for game in range(50)]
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


@pytest.mark.parametrize("games", [1, 20, 50, 200, 10_000])
def test_less_gold_is_harder(games):
    counts = sorted({0, games, *random.Random(1).sample(range(games), min(games, 20))})
    percentiles = [difficulty.percentile(gold, games) for gold in counts]
    assert percentiles == sorted(percentiles, reverse=True)
    assert 100 > percentiles[0] > 50 > percentiles[-1] > 0


def test_the_tables_own_deals_have_a_mean_percentile_of_fifty():
    table = json.loads(difficulty.TABLE.read_text())
    deals = table["deals_by_gold"]
    ranks = [difficulty.percentile(gold, len(deals) - 1) for gold in range(len(deals))]
    assert table["version"] == difficulty.FORMAT_VERSION
    assert np.average(ranks, weights=deals) == pytest.approx(50)
    assert ranks[0] == pytest.approx(100 - 50 * deals[0] / sum(deals))
