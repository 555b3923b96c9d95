import json
import math
import random
import shutil
from functools import partial

import numpy as np
import pytest

from regicide_engine import InputError, Position
from regicide_solver import Limit, Medals, Objective, Solver
from regicide_solver.arena.games import Promise, Result, Table, advised, play_game
from regicide_solver.kernel.training.curriculum import ANY_TABLE
from regicide_solver.network.calibration import Calibration, Kind
from regicide_solver.network.files import layers_of, load_weights
from regicide_solver.network.folder import SHIPPED, file_name, models_path, weights_path
from regicide_solver.network.shape import Size, size_of
from regicide_solver.training import calibrate
from regicide_solver.training.calibrate import fit
from regicide_solver.training.run import Recipe, train
from tests.cli.support import OPENING, answer, complaint


def recipe(**changes):
    usual = {"players": 1, "games": 64, "seed": 1, "learning_rate": 0.003, "trace_decay": 0.65}
    return Recipe(**{**usual, "batch_games": 4, **changes})


def same_layers(first, second):
    theirs = layers_of(second.network, size_of(second.network))
    ours = layers_of(first.network, size_of(first.network))
    return ours.keys() == theirs.keys() and all(np.array_equal(ours[n], theirs[n]) for n in ours)


def mean_enemies(folder):
    player = advised(Solver(weights=folder), Limit(simulations=0))
    return np.mean([play_game(player, Table(), seed).enemies_defeated for seed in range(30)])


def test_self_play_makes_a_random_network_stronger(tmp_path):
    list(train(recipe(games=1, learning_rate=0), tmp_path / "before" / file_name(1)))
    list(train(recipe(games=6000), tmp_path / "after" / file_name(1)))
    assert mean_enemies(tmp_path / "after") > mean_enemies(tmp_path / "before") + 2


@pytest.mark.parametrize(("players", "depth", "threads"), [(0, 0, 1), (1, 2, 2)])
def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path, players, depth, threads):
    whole, broken = tmp_path / "whole.npz", tmp_path / "broken.npz"
    run = partial(train, recipe(players=players, depth=depth, games=300), threads=threads)
    list(run(whole))
    assert next(run(broken, report_seconds=0)).games == 4
    assert [report.games for report in run(broken)][-1] == 300
    first, second = load_weights(whole), load_weights(broken)
    assert first.recipes == second.recipes
    assert same_layers(first, second)


def test_a_run_keeps_the_weights_and_history_that_it_starts_from(tmp_path):
    shipped, out = weights_path(2), tmp_path / "out.npz"
    list(train(recipe(players=2, learning_rate=0), out, start_from=shipped))
    before, after = load_weights(shipped), load_weights(out)
    assert after.recipes[:-1] == before.recipes
    assert same_layers(before, after)


def test_a_network_that_has_just_grown_gives_the_same_chances(tmp_path):
    (tmp_path / "small").mkdir()
    shutil.copy(models_path(1), tmp_path / "small" / "solo.npz")
    line = "train --games 1 --learning-rate 0 --width 1152 --depth 6 --out"
    answer(line, tmp_path / "solo.npz", "--start-from", models_path(1))
    assert size_of(load_weights(tmp_path / "solo.npz").network) == Size(1152, 6)
    position, limit = Position.parse(f"{OPENING} jesters_left=0"), Limit(simulations=0)
    small, large = (
        Solver(weights=folder).recommend(position, limit=limit, top=99).recommendations
        for folder in (tmp_path / "small", tmp_path)
    )
    assert [(r.move, r.win_probability) for r in small] == [
        (r.move, r.win_probability) for r in large
    ]


def test_a_size_that_cannot_be_had_is_refused(tmp_path):
    out, deep = tmp_path / "out.npz", tmp_path / "deep.npz"
    assert complaint("train --width 500 --out", out) == "--width: must be one of 384, 768, 1152"
    answer("train --games 1 --depth 2 --out", deep)
    refusal = complaint("train --depth 1 --out", out, "--start-from", deep)
    assert refusal == "--depth: must be at least 2, as in the starting weights"
    assert not out.exists()


def test_the_command_trains_calibrates_and_overwrites_nothing(tmp_path):
    out, start = tmp_path / "solo.npz", weights_path(1)
    line = "train --games 40 --calibration-games 3 --calibration-simulations 4"
    assert "40 games" in answer(line, "--out", out, "--start-from", start)
    assert load_weights(out).calibration != Calibration()
    assert "won " in answer("arena --games 1 --simulations 0 --weights", tmp_path)
    assert complaint("train --games 41 --out", out).startswith("--games: is 41")
    assert complaint("train --learning-rate nan --out", out).startswith("--learning-rate")
    (tmp_path / "notes.txt").write_text("mine")
    assert "exists" in complaint("train --out", tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_network_for_every_table_is_fitted_on_small_and_large_ones(tmp_path, monkeypatch):
    sizes, path = [], shutil.copyfile(models_path(2), tmp_path / "partners.npz")

    def counted(player, table, seed):
        sizes.append(table.players)
        return play_game(player, table, seed)

    monkeypatch.setattr(calibrate, "play_game", counted)
    assert list(calibrate.calibrate(path, ANY_TABLE, games=3, simulations=4, seed=1)) == [1, 2, 3]
    assert sizes == [2, 4, 3]
    assert load_weights(path).calibration != load_weights(models_path(2)).calibration


def test_the_fit_recovers_a_known_miscalibration():
    rng, truth, results = random.Random(1), Calibration({Kind.WIN: (0.9, 0.0, 0.2)}), []
    for _ in range(20_000):
        promise = Promise(1 / (1 + math.exp(rng.uniform(-3, 3))), None, rng.randrange(12), 200)
        won = rng.random() < truth.chance(
            Kind.WIN, promise.chance, 12 - promise.enemies_defeated, 200
        )
        facts = {"medal_points": 0, "enemies_defeated": 0, "decisions": 1, "seconds": 0}
        results.append((Table(), Result(won=won, promises=(promise,), **facts)))
    fitted = fit(results)
    for case in [(Kind.WIN, 0.2, 12, 200), (Kind.WIN, 0.5, 6, 900), (Kind.WIN, 0.8, 9, 50)]:
        assert fitted.chance(*case) == pytest.approx(truth.chance(*case), abs=0.03)


def test_luck_after_a_promise_does_not_move_the_fit():
    promise = Promise(0.5, None, 0, 200, luck_so_far=0.25)
    facts = {"medal_points": 0, "enemies_defeated": 12, "decisions": 1, "seconds": 0}
    lucky = Result(won=True, promises=(promise,), luck=0.75, **facts)
    assert fit([(Table(), lucky)] * 99).chance(Kind.WIN, 0.5, 12, 200) == pytest.approx(0.5)


def test_each_kind_of_medal_chance_is_fitted_on_the_games_that_test_it():
    promise = Promise(0.5, Medals(gold=0.5, silver=0.25, bronze=0.125), 0, 200)
    facts = {"enemies_defeated": 12, "decisions": 1, "seconds": 0, "promises": (promise,)}
    silver = Result(won=False, medal_points=2, **facts)
    gold = Result(won=True, medal_points=3, **facts)
    for_gold, for_medals = Table(objective=Objective.GOLD), Table(objective=Objective.BEST_MEDAL)
    fitted = fit([(for_gold, silver), (for_medals, gold)] * 99)
    assert fitted.chance(Kind.RESCUE, 0.5, 12, 200) > 0.6
    assert fitted.chance(Kind.MEDAL, 0.66, 12, 200) > 0.7


def test_the_shipped_weights_carry_their_recipes_and_are_small():
    paths = [weights_path(players) for players in (1, 2)]
    paths += [weights_path(players, levels=True) for players in (1, 2)]
    assert all(load_weights(path).recipes[0]["games_played"] > 0 for path in paths)
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 18e6


def _header(**changes):
    return np.array(json.dumps({"version": 1, "recipes": [], **changes}))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"header": _header(version=99)}, "has format 99"),
        ({"header": _header(version=3, size={"width": 5})}, "width and depth"),
        ({"header": _header(calibration=[1.0])}, "calibration"),
        ({"header": _header(calibration={"win": ["1", 2, 3]})}, "calibration"),
        ({"header": np.array([{}], dtype=object)}, "not a weights file"),
        ({"first": np.zeros((3, 3), np.int16)}, "needs first as int16"),
        ({"last": np.full((33, 4), np.nan, np.float32)}, "not finite"),
    ],
)
def test_a_bad_weights_file_is_refused(tmp_path, changes, message):
    with np.load(models_path(1)) as good:
        np.savez(tmp_path / "bad.npz", **{**good, **changes})
    with pytest.raises(InputError, match=message):
        load_weights(tmp_path / "bad.npz")


def test_a_missing_or_cut_off_weights_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        load_weights(tmp_path / "cut.npz")
    (tmp_path / "cut.npz").write_bytes((weights_path(1)).read_bytes()[:5000])
    with pytest.raises(InputError, match="damaged"):
        load_weights(tmp_path / "cut.npz")


def test_no_damage_to_a_weights_file_is_blamed_on_the_position(tmp_path):
    whole, dice = weights_path(1).read_bytes(), random.Random(1)
    for place in [8, 10, 60, *dice.sample(range(len(whole) - 400, len(whole)), 25)]:
        (tmp_path / "solo.npz").write_bytes(whole[:place] + b"\xfe" + whole[place + 1 :])
        try:
            load_weights(tmp_path / "solo.npz")
        except InputError as error:
            assert error.field == str(tmp_path / "solo.npz")  # noqa: PT017 - some damage is harmless
    (tmp_path / "solo.npz").write_bytes(whole[:9000])
    assert "solo.npz: is not a weights file" in complaint(f"hint {OPENING} --weights", tmp_path)


def test_a_folder_with_solo_weights_alone_warms_up(tmp_path):
    shutil.copy(weights_path(1), tmp_path)
    solver = Solver(weights=tmp_path)
    solver.warm_up()
    assert not solver.knows_levels(1)


def test_a_finished_run_writes_its_weights_again_from_the_checkpoint(tmp_path):
    out = tmp_path / "solo.npz"
    answer("train --games 8 --seed 5 --out", out)
    first = load_weights(out)
    out.unlink()
    answer("train --out", out)  # The omitted flags take the stored settings.
    assert load_weights(out).recipes == first.recipes
    assert np.array_equal(load_weights(out).network.first, first.network.first)


def test_weights_know_levels_once_they_are_trained_on_them(tmp_path):
    out = tmp_path / "levels-partners.npz"
    answer("train --levels --players 2-4 --games 8 --out", out, "--start-from", weights_path(2))
    shutil.copy(weights_path(2), tmp_path)
    assert Solver(weights=tmp_path).knows_levels(3)
