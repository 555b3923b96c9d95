import json
import sys
from dataclasses import asdict
from types import SimpleNamespace

import pytest

from regicide_cli.terminal import arena_report
from regicide_engine import Deal, Game, Move
from regicide_solver import Limit, Objective
from regicide_solver.arena.games import Table, advised, at_random, play_game
from regicide_solver.stats import mcnemar, paired_difference, reliability, wilson
from tests.cli.support import answer, complaint


def figures(line):
    return json.loads(answer(f"arena --json {line}"))


def comparison_text(first, second, games, medal_points=None):
    comparison = {
        "only_first_won": first,
        "only_second_won": second,
        "difference": asdict(paired_difference(first, second, games)),
        "p_value": mcnemar(first, second),
        "medal_points": medal_points,
    }
    table = {"players": 1, "objective": "win", "blurred": False, "first_seed": 1, "games": games}
    return arena_report.text({**table, "sides": [], "comparison": comparison})


def test_wilson_intervals():
    half, all_won = wilson(50, 100), wilson(1000, 1000)
    assert (half.low, half.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert (all_won.low, all_won.high) == pytest.approx((1000 / 1003.8415, 1))


def test_paired_tests():
    assert mcnemar(0, 5) == 2 / 32
    assert mcnemar(9, 1) == 2 * 11 / 1024
    assert mcnemar(0, 0) == mcnemar(3, 3) == 1
    gap = paired_difference(150, 50, 1000)
    assert (gap.value, gap.low, gap.high) == pytest.approx((0.1, 0.0728, 0.1268), abs=2e-4)


def test_reliability():
    promises = [(0.75, True)] * 3 + [(0.75, False), (0.1, True), (0.1, False)]
    found = reliability(promises)
    assert found.gap == pytest.approx(0.4 * 2 / 6)
    assert found.brier == pytest.approx((3 * 0.0625 + 0.5625 + 0.81 + 0.01) / 6)
    assert found.brier_of_overall_rate == pytest.approx(2 / 9)


@pytest.mark.parametrize("blurred", [False, True])
def test_a_player_is_shown_the_position_that_a_client_sends(blurred):
    shown = []

    def spy(position, objective, dice):
        shown.append(position)
        return at_random(position, objective, dice)

    play_game(spy, Table(players=3, blurred=blurred), 11)
    assert shown[0] == Game(Deal(11), players=3).position(blurred=blurred)


def test_a_flip_forfeits_gold_and_the_game_goes_on(solver):
    def flipper(position, objective, dice):
        if position.jesters_left in (None, 2):
            return Move.parse("flip")
        return advised(solver, Limit(simulations=50))(position, objective, dice)

    result = play_game(flipper, Table(objective=Objective.GOLD), 1)
    assert (result.won, result.promises, result.medal_points > 0) == (False, (), True)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_every_shipped_network_wins_most_games(players):
    report = figures(f"--games 20 --players {players} --simulations 0 --against random")
    assert [side["wins"] >= 15 for side in report["sides"]] == [True, False]
    assert report["comparison"]["p_value"] < 0.001


def test_mcts_with_random_rollouts_lies_between_random_play_and_flat_rollouts():
    plain, blind = figures("--games 8 --method plain-mcts --simulations 300 --against random")[
        "sides"
    ]
    (flat,) = figures("--games 3 --method flat --simulations 16")["sides"]
    assert blind["mean_enemies"] + 1 < plain["mean_enemies"] < flat["mean_enemies"] - 1
    assert flat["name"] == "flat paired rollouts, 16 simulations"


def test_two_objectives_are_compared_in_medal_points():
    aims = "--objective best-medal --against random --against-objective gold"
    report = figures(f"--games 30 --method network {aims}")
    first, second = (side["mean_medal_points"] for side in report["sides"])
    assert report["comparison"]["medal_points"]["value"] == pytest.approx(first - second)
    assert first != second


def test_the_peer_is_optional_and_comes_with_its_caveat(monkeypatch):
    monkeypatch.setitem(sys.modules, "regicide", None)
    assert "pip install regicide==0.1.5" in complaint("arena --method peer")
    playouts = []

    def player(count, **_):
        return SimpleNamespace(play=lambda _: playouts.append(count))

    def game(seats, _):
        return SimpleNamespace(playout=lambda: seats[0].play(None) or "Lost", reward=lambda: 3)

    package = SimpleNamespace(players=SimpleNamespace(MCTSPlayer=player), RegicideGame=game)
    monkeypatch.setitem(sys.modules, "regicide", package)
    text = answer("arena --games 2 --method network --against peer:70sims")
    assert playouts == [70, 70]
    assert "3.00 enemies a game" in text
    assert "its sampler loses a damaged enemy" in text
    assert "Difference" not in text


def test_a_count_budget_repeats_with_any_number_of_threads(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    line = "--games 6 --first-seed 40 --simulations 20 --objective gold"
    one, two = (figures(f"{line} --threads {threads}")["sides"][0] for threads in (1, 2))
    assert {**one, "millis_per_move": 0} == {**two, "millis_per_move": 0}


def test_house_rules_are_played_and_reported():
    line = "--games 4 --method network --against random"
    rules = "--hand-limit 3 --enemy-attack-bonus 10 --solo-yield"
    official, harder = figures(line), figures(f"{line} {rules}")
    assert official["rules"] == {}
    assert harder["rules"] == {"hand_limit": 3, "enemy_attack_bonus": 10, "solo_yield": True}
    assert (official["sides"][0]["wins"], harder["sides"][0]["wins"]) == (4, 0)
    assert harder["sides"][1]["mean_enemies"] < official["sides"][1]["mean_enemies"]
    assert f"House rules: {rules}\n" in answer(f"arena {line} {rules}")


def test_the_report_gives_seeds_budget_and_interval():
    text = answer("arena --games 2 --first-seed 5 --simulations 8 --against network")
    for part in ("deal seeds 5 to 6", "search, 8 simulations: won", "95% interval", "Difference"):
        assert part in text


@pytest.mark.parametrize(
    ("first", "second", "games", "ending"),
    [
        (4, 0, 4, "points, but too few deals were won by one side alone to tell (p = 0.12)"),
        (7, 1, 20, "points, but too few deals were won by one side alone to tell (p = 0.07)"),
        (3, 3, 20, "), not significant (p = 1)"),
        (6, 0, 20, "), significant (p = 0.031)"),
    ],
)
def test_the_verdict_never_contradicts_the_interval(first, second, games, ending):
    text = comparison_text(first, second, games)
    assert text.splitlines()[-2].endswith(ending)


@pytest.mark.parametrize(
    ("games", "interval"), [(49, ""), (50, " (95% interval +0.100 to +0.700)")]
)
def test_medal_points_have_an_interval_only_with_enough_games(games, interval):
    printed = comparison_text(4, 0, games, {"value": 0.4, "low": 0.1, "high": 0.7})
    assert printed.endswith(f"medal points a game: +0.400{interval}")


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("--games 0", "--games"),
        ("--against fast", "--against"),
        ("--against 5", "--against"),
        ("--players 2 --against-objective gold", "--against-objective"),
        ("--against peer --blurred", "--blurred"),
        ("--against peer --enemy-health-bonus 5", "--enemy-health-bonus: the peer"),
        ("--players 4 --hand-limit 11", "--hand-limit"),
        ("--players 2 --objective gold", "--objective"),
        (f"--first-seed {2**64 - 1}", "--first-seed"),
    ],
)
def test_bad_flags_are_named(line, flag):
    assert flag in complaint(f"arena {line}")
