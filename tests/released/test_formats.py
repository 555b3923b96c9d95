"""Files of every stored format, in samples/ as a release wrote or shipped them, still open."""

import csv
import json
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from regicide_cli.files.record_files import RecordFile
from regicide_engine import Card, Deal, Game, Layer, Move, Partner, Position, Record, Turn
from regicide_engine import parse_cards as cards
from regicide_solver import Limit, Objective, Solver
from tests.cli.support import answer, complaint, regicide

SAMPLES = Path(__file__).parent / "samples"
UNSEEN = "AC AD AH 2D 2S 3C 3D 3H 3S 4C 4D 4H 5D 5H 6D 7C 7D 8D 8S 9H 9S 10D 10H 10S X"
POSITION = Position(
    players=3,
    hand=cards("5C 7S 8H 9C JD"),
    enemy=Card.parse("JS"),
    damage=16,
    table=cards("7H 9D"),
    discard=cards("2C 2H 4S 6H 8C"),
    defeated=cards("JD"),
    tavern=(Layer(size=19, cards=cards(UNSEEN)), Layer(size=5, cards=cards("AS 5S 6C 6S 10C"))),
    partners=(Partner(hand_size=3), Partner(hand_size=3, yielded=True)),
)
RECORD = Record(
    title="Friday night",
    start=Position(players=3, hand=cards("AH 2C 5S 6H 6S X"), enemy=Card.parse("JD")),
    turns=(
        Turn(Move.parse("play 6S"), seat=0),
        Turn(Move.parse("discard 5S"), seat=0),
        Turn(Move.parse("play AS 6C"), revealed=Card.parse("JS"), seat=1),
        Turn(Move.parse("play 9D"), drawn=cards("2H 4H"), seat=1),
        Turn(Move.parse("discard 10C"), seat=1),
        Turn(Move.parse("play 7H"), healed=cards("AS 5S 6C 6S 10C"), seat=2),
        Turn(Move.parse("discard 4S 8C"), seat=2),
        Turn(Move.parse("yield"), seat=0),
    ),
)
UNANALYSED = "--nodes 1 --fair-games 0"
BATCH = "analyze --nodes 100000 --fair-games 2 --workers 1"


def test_a_position_line():
    assert Position.parse((SAMPLES / "position.txt").read_text()) == POSITION


def test_a_record_as_text():
    assert Record.parse((SAMPLES / "record.txt").read_text()) == RECORD


@pytest.mark.parametrize("name", ["record-2.txt", "record-2.json"])
def test_a_record_with_names_and_a_hint(name):
    turns = (replace(RECORD.turns[0], hinted=True), *RECORD.turns[1:])
    record = RecordFile(SAMPLES / name).read((SAMPLES / name).read_text())
    assert record == replace(RECORD, turns=turns, names=("Ann", "Bo, Jr", "Cy"))


@pytest.mark.parametrize("name", ["position.txt", "position.json", "record.txt", "record.json"])
def test_a_hint_on_a_stored_file_is_the_hint_on_its_position(name):
    position = POSITION if name.startswith("position") else RECORD.position()
    advice = Solver().recommend(position, limit=Limit(simulations=50), seed=1)
    printed = json.loads(answer("hint --json --simulations 50 --seed 1", SAMPLES / name))
    assert [(r["move"]["cards"], r["win_probability"]) for r in printed["recommendations"]] == [
        (list(map(str, r.move.cards)), pytest.approx(r.win_probability, abs=1e-4))
        for r in advice.recommendations
    ]


def test_a_record_as_json_is_reviewed_like_its_text():
    text, message = (
        answer("review --simulations 0 --seed 1", SAMPLES / f"record.{form}")
        for form in ("txt", "json")
    )
    assert "Friday night" in message
    assert message == text


def test_a_typed_deal():
    printed = answer(f"analyze {UNANALYSED} --json", SAMPLES / "deal.txt")
    deal = json.loads(printed)["analysis"]["deal"]
    assert " ".join(deal["castle"]) == "JD JC JS JH QC QS QH QD KH KD KC KS"
    assert " ".join(deal["tavern"]) == (
        "10H 3D 4S 4D 10C 6S AD 5D 9C 5S 4C 7H 2S 6H 2C 5H 3S 8H 7D 6D "
        "8D 2D 9D AH 9S 3C 10D 9H 6C 7S 4H 5C 8C AS AC 3H 8S 7C 10S 2H"
    )


def deals_in(path):
    printed = answer(f"analyze {UNANALYSED} --workers 1 --format jsonl", path)
    rows = map(json.loads, printed.splitlines())
    return [(row["label"], row["seed"], row["tavern"], row["castle"]) for row in rows]


def test_a_table_of_deals():
    tavern = (
        "2H AS 4H 10D 4D 8D AD 7D 3D 5H 6H 9C 6C 7H 2D 5D 2S 7C 4S 3C "
        "9S AH 10H 4C 8S 5C 5S 8C 7S 10S 2C 3S 10C 6S AC 9D 8H 9H 6D 3H"
    )
    assert deals_in(SAMPLES / "deals.csv") == [
        ("Week 1", 7, "", ""),
        ("Week 2", 1234, "", ""),
        ("Final", 0, tavern, "JS JD JH JC QD QS QH QC KS KC KH KD"),
    ]


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_batch_results_are_a_file_of_deals(form):
    assert deals_in(SAMPLES / f"batch.{form}") == [("", 1, "", ""), ("", 2, "", "")]


def stored_batch(folder, form, release):
    """A copy of the sample, marked as the work of `release`."""
    name = f"batch.{form}.settings.json"
    settings = json.loads((SAMPLES / name).read_text()) | {"release": release}
    (folder / name).write_text(json.dumps(settings))
    return Path(shutil.copy(SAMPLES / f"batch.{form}", folder))


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_unfinished_batch_resumes(tmp_path, form):
    printed = answer(f"analyze --seed 1 {UNANALYSED} --json")
    out = stored_batch(tmp_path, form, json.loads(printed)["analysis"]["release"])
    before = out.read_text()
    out.write_text(before + before.splitlines()[-1][:9])  # A kill cut the third row short.
    summary = answer(f"{BATCH} --seeds 1-3 --out", out)
    assert "3 deals: 3 winnable" in summary
    assert out.read_text().startswith(before)
    lines = out.read_text().splitlines()
    rows = list(csv.DictReader(lines) if form == "csv" else map(json.loads, lines))
    assert [(int(row["seed"]), row["verdict"], int(row["fair_games"])) for row in rows] == [
        (seed, "winnable", 2) for seed in (1, 2, 3)
    ]
    assert rows[0].keys() <= rows[2].keys()


def test_a_batch_of_other_weights_is_finished_with_its_earlier_rows_untouched(tmp_path):
    out = stored_batch(tmp_path, "csv", "0.1.0+000000000000")
    summary = " ".join(answer(f"{BATCH} --seeds 1-3 --out", out).split())
    assert "release 0.1.0+000000000000 made the rows numbered 1-2" in summary
    assert out.read_bytes().startswith((SAMPLES / "batch.csv").read_bytes())
    header, *rows = csv.reader(out.read_text().splitlines())
    assert [(row[0], len(row)) for row in rows] == [(seed, len(header)) for seed in "123"]


def test_an_arena_file_of_another_release_gives_its_report_but_takes_no_game(tmp_path):
    out = Path(shutil.copy(SAMPLES / "arena.jsonl", tmp_path))
    line = f"arena --method network --against random --objective gold --out {out} --games"
    report = answer(f"{line} 3")
    for figures in ("won 3 of 3", "off by 8.9 points", "2.67 enemies a game", "1.9 ms a move"):
        assert figures in report
    refused = regicide(f"{line} 4")
    assert (refused.code, "--games 3 reports on them" in refused.err) == (2, True)
    assert out.read_bytes() == (SAMPLES / "arena.jsonl").read_bytes()


def test_a_list_of_deals_that_names_its_house_rules_only_in_its_labels(tmp_path):
    line = f"analyze {UNANALYSED} --workers 1 --json --out"
    summary = json.loads(answer(line, tmp_path / "rows.csv", SAMPLES / "ordered.csv"))
    assert (summary["deals"], summary["rules"]) == (
        2,
        {"enemy_health_bonus": 2, "solo_yield": True},
    )


def opening_chance(folder, players, objective):
    position, limit = Game(Deal(seed=7), players=players).position(), Limit(simulations=0)
    alone = partial(Solver(weights=folder).recommend, position, limit=limit, objective=objective)
    return max(alone(moves=[m]).recommendations[0].win_probability for m in position.legal_moves())


@pytest.mark.parametrize(
    ("players", "objective", "chance"),
    [
        (1, Objective.GOLD, 0.76524),
        (1, Objective.BEST_MEDAL, 0.76489),
        (2, Objective.WIN, 0.77046),
        (3, Objective.WIN, 0.81932),
        (4, Objective.WIN, 0.85990),
    ],
)
def test_a_folder_of_weights(players, objective, chance):
    """The samples are zeros but for one path through every layer, which each table ends its way."""
    found = opening_chance(SAMPLES / "weights", players, objective)
    assert found == pytest.approx(chance, abs=1e-4)


def test_a_training_run_resumes_from_its_checkpoint(tmp_path):
    """It was stopped after 4 of 8 games. Its learning rate of 0 leaves the weights as they were."""
    shutil.copy(SAMPLES / "checkpoint" / "solo.npz.checkpoint", tmp_path)
    line = "train --games 8 --batch-games 4 --learning-rate 0 --trace-decay 0.35"
    assert "began with 5" in complaint(f"{line} --seed 6 --out", tmp_path / "solo.npz")
    assert answer(f"{line} --seed 5 --out", tmp_path / "solo.npz").startswith("8 games")
    assert opening_chance(tmp_path, 1, Objective.GOLD) == pytest.approx(0.76524, abs=1e-4)


def test_weights_of_format_2():
    found = opening_chance(SAMPLES / "format-2", 1, Objective.GOLD)
    assert found == pytest.approx(0.76524, abs=1e-4)


@pytest.mark.parametrize("version", [3, 4])
def test_deep_weights_and_their_checkpoint(tmp_path, version):
    """These have a second block, and a path through a tower as well."""
    folder = SAMPLES / f"format-{version}"
    shutil.copy(folder / "solo.npz.checkpoint", tmp_path)
    assert answer("train --out", tmp_path / "solo.npz").startswith("8 games")
    found = [opening_chance(each, 1, Objective.GOLD) for each in (folder, tmp_path)]
    assert found == pytest.approx([0.77851, 0.77851], abs=1e-4)


def shape(value, path=""):
    """Each path into a JSON value with its type. A null promises only that the key is there."""
    yield path, "present"
    if value is not None:
        yield path, type(value).__name__
    if isinstance(value, dict):
        for key, item in value.items():
            yield from shape(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from shape(item, f"{path}[]")


def test_an_arena_report_keeps_its_keys_and_types():
    stored = json.loads((SAMPLES / "arena.json").read_text())
    line = "arena --games 3 --simulations 0 --objective gold --against 2sims --json"
    assert set(shape(stored)) - set(shape(json.loads(answer(line)))) == set()
