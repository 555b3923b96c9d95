"""The luck-adjusted rate, the sequential test, and runs that resume."""

import json
import random
import shutil
from statistics import fmean, variance

import pytest

from regicide_solver import Limit, Objective
from regicide_solver.arena.games import Table, advised, at_random, play_game
from regicide_solver.network.folder import SHIPPED
from regicide_solver.stats import Sequential, mean_interval
from tests.cli.support import answer, complaint

NETWORK = "arena --objective gold --method network --json"


def test_taking_out_luck_keeps_the_rate_and_drops_most_of_the_variance(solver):
    table = Table(objective=Objective.GOLD, weighs_luck=True)
    games = [play_game(advised(solver, Limit(simulations=0)), table, seed) for seed in range(150)]
    plain, adjusted = [float(game.won) for game in games], [game.adjusted for game in games]
    luck = mean_interval([game.luck for game in games])
    assert luck.low < 0 < luck.high
    assert variance(adjusted) < 0.35 * variance(plain)


@pytest.mark.parametrize("players", [1, 4])
def test_luck_has_a_mean_of_zero_for_a_player_whom_the_network_misjudges(players):
    table = Table(players=players, weighs_luck=True)
    luck = mean_interval([play_game(at_random, table, seed).luck for seed in range(200)])
    assert luck.low < 0 < luck.high < 0.1


def settles_at(dice, gap):
    test = Sequential()
    for count in range(3000):
        test.add(dice.gauss(gap, 0.2))
        if (found := test.interval()) and not found.low <= 0 <= found.high:
            return count
    return None


def test_the_sequential_test_seldom_finds_a_gap_that_is_not_there():
    dice = random.Random(1)
    assert sum(settles_at(dice, 0) is not None for _ in range(100)) <= 5
    assert fmean(settles_at(dice, 0.03) for _ in range(20)) < 700


def test_a_clear_comparison_stops_early(monkeypatch):
    monkeypatch.setattr(Sequential, "FEWEST", 20)
    report = json.loads(answer(f"{NETWORK} --against random --games 5000 --settle 1"))
    assert (report["sequential"]["verdict"], report["games"] < 100) == ("first", True)
    assert "--settle: needs a second side" in complaint("arena --settle 1")
    assert "at least 20" in complaint("arena --against random --games 19 --settle 1")
    assert "The run stopped here" in answer("arena --simulations 0 --against random --settle 1")


def without_times(text):
    return [side | {"millis_per_move": 0} for side in json.loads(text)["sides"]]


def test_a_run_resumes_after_a_cut_line_and_refuses_another_runs_file(tmp_path):
    out = tmp_path / "run.jsonl"
    answer(f"{NETWORK} --games 3 --out", out)
    out.write_bytes(out.read_bytes()[:-40])
    resumed = answer(f"{NETWORK} --games 6 --threads 2 --out", out)
    assert without_times(resumed) == without_times(answer(f"{NETWORK} --games 6"))
    kept = out.read_text()
    assert len(kept.splitlines()) == 7
    assert "it has blurred false, not true" in complaint(f"{NETWORK} --blurred --out", out)
    assert "it has set limit 10, not 4" in complaint(f"{NETWORK} --set-limit 4 --out", out)
    assert out.read_text() == kept
    out.write_text("notes")
    assert "does not hold" in complaint(f"{NETWORK} --out", out)
    assert "is not a plain file" in complaint(f"{NETWORK} --out", tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: "",
        lambda line: "garbage\n",
        lambda line: line.replace('"medal_points": ', '"medal_points": 1'),
        lambda line: line.replace('"promises": [', '"promises": [null, '),
    ],
)
def test_a_changed_line_is_named_and_the_file_is_kept(tmp_path, damage):
    out = tmp_path / "run.jsonl"
    answer(f"{NETWORK} --games 3 --out", out)
    lines = out.read_text().splitlines(keepends=True)
    out.write_text(damaged := "".join([*lines[:2], damage(lines[2]), *lines[3:]]))
    assert f"line 3 of {out}" in complaint(f"{NETWORK} --games 4 --out", out)
    assert out.read_text() == damaged


def test_a_run_resumes_from_a_file_with_crlf_and_blank_lines(tmp_path):
    out = tmp_path / "run.jsonl"
    first = answer(f"{NETWORK} --games 2 --out", out)
    out.write_bytes(out.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert answer(f"{NETWORK} --games 2 --out", out) == first


def test_a_run_does_not_resume_with_other_networks_in_the_same_folder(tmp_path):
    command = (f"{NETWORK} --games 1 --weights", tmp_path, "--out", tmp_path / "run.jsonl")
    shutil.copy(SHIPPED / "models-solo.npz", tmp_path / "solo.npz")
    assert answer(*command) == answer(*command)
    shutil.copy(SHIPPED / "levels-solo.npz", tmp_path / "solo.npz")
    assert "it has networks" in complaint(*command)


def test_flags_that_cannot_work_are_refused():
    assert "needs a level" in complaint("arena --against-untold")
    assert "name the folder" in complaint("arena --weights", SHIPPED / "solo.npz")
