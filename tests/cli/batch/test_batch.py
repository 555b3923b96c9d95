"""Batches in this process: their rows, their summary, and resuming them."""

import csv
import json
from collections import Counter
from unittest import mock

import pytest

from regicide_cli.batch import choice
from regicide_cli.batch.rows import Row
from regicide_cli.batch.sheet import Sheet
from regicide_cli.batch.summary import Summary, clustered_rate
from regicide_solver.analysis import Budget, Conditions
from regicide_solver.stats import wilson
from tests.cli.support import answer, complaint, regicide
from tests.figures import saved_figures, share_in_colour
from tests.solver.analysis.support import CASTLE, TAVERN, medal_of, oracle_at_start

BATCH = "analyze --workers 1 --nodes 300000 --fair-games 2"
SIX = f"{BATCH} --seeds 1-6"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_rows_replay_and_agree_with_one_deals_analysis(folder):
    summary = answer(f"{SIX} --out deals.csv")
    rows = rows_of(folder / "deals.csv")
    assert [row["seed"] for row in rows] == list("123456")
    for row in rows:
        assert medal_of(oracle_at_start(int(row["seed"])), row["line"].split(" / ")) == row["medal"]
    one = json.loads(answer("analyze --nodes 300000 --fair-games 2 --seed 6 --json"))["analysis"]
    assert (row["nodes"], int(row["fair_gold"])) == (one["nodes"], one["fair_play"]["gold"])
    settings = json.loads((folder / "deals.csv.settings.json").read_text())
    assert (settings["version"], settings["node_limit"], settings["fair_games"]) == (1, 300000, 2)
    for words in ("6 deals: 6 winnable", "2 games a deal, network alone", "ceiling"):
        assert words in summary


def test_json_lines_and_stdout_hold_the_same_rows(folder):
    figures = json.loads(answer(f"{SIX} --out deals.jsonl --json"))
    assert (figures["deals"], figures["rates"]["winnable_at_least"]["value"]) == (6, 1)
    as_json = (folder / "deals.jsonl").read_text()
    assert answer(f"{SIX} --json") == as_json
    header, *lines = answer(SIX).splitlines()
    assert header.split(",") == list(Row._fields)
    rows = [Row(**json.loads(line)) for line in as_json.splitlines()]
    assert [Sheet("csv").line_of(row) for row in rows] == [f"{line}\n" for line in lines]


@pytest.mark.parametrize("name", ["deals.csv", "deals.jsonl"])
def test_a_file_cut_anywhere_resumes_to_the_same_file(folder, name):
    summary, path = answer(f"{SIX} --out {name}"), folder / name
    whole = path.read_bytes()
    ends = range(len(whole) - 12, len(whole) + 1)
    for cut in (0, 9, whole.index(b"\n"), whole.index(b"\n") + 1, len(whole) // 2, *ends):
        path.write_bytes(whole[:cut])
        assert answer(f"{SIX} --out {name}") == summary
        assert path.read_bytes() == whole


def test_resuming_works_out_only_the_missing_rows_in_any_order(folder):
    answer(f"{SIX} --out deals.csv")
    path = folder / "deals.csv"
    header, *lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join([header, lines[4], lines[1]]))
    assert "resuming: 2 of 8" in regicide(f"{BATCH} --seeds 1-8 --out deals.csv").err
    assert [row["seed"] for row in rows_of(path)] == list("52134678")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--fair-games 3", "other settings (fair_games 2, not 3)"),
        ("--millis 500", "other settings (time_limit_millis null, not 500)"),
        ("--format jsonl", 'other settings (rows "csv", not "jsonl")'),
        ("--seeds 2-7", "other deals"),
        ("--seeds 1-5", "other deals"),
    ],
)
def test_other_settings_are_not_mixed_in(folder, flags, message):
    answer(f"{SIX} --out deals.csv")
    before = contents(folder)
    assert message in complaint(f"{SIX} --out deals.csv {flags}")
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("deals.csv", "\n3,", "\nthree,", "line 4: seed cannot be 'three'"),
        ("deals.csv", "winnable", "maybe", "line 2: 'maybe' with the medal"),
        ("deals.csv", "seed,label", "sed,label", "line 1: expected the header, with a column seed"),
        ("deals.csv", ",3,,,", ",2,,,", "holds deal number 2 twice"),
        ("deals.csv.settings.json", '"version": 1', '"version": 2', "version 2, not 1"),
        ("deals.csv.settings.json", '"fair_games": 2', '"fair_games": -2', "fair_games: must be"),
        ("deals.csv.settings.json", '"fair_games"', '"fair_dice"', "unknown to this release"),
        ("deals.csv.settings.json", "{", "", "no readable deals.csv.settings.json"),
    ],
)
def test_changed_files_are_refused_and_kept(folder, name, old, new, message):
    answer(f"{SIX} --out deals.csv")
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    before = contents(folder)
    assert message in complaint(f"{SIX} --out deals.csv")
    assert contents(folder) == before


def test_no_file_is_overwritten_unasked(folder):
    for name in ("mine.csv", "mine.png", "other.csv.settings.json"):
        (folder / name).write_text("7")
    before = contents(folder)
    assert "--force" in complaint(f"{SIX} --out mine.csv")
    assert "--force" in complaint(f"{SIX} --out new.csv --plot mine.png")
    assert "in the way" in complaint(f"{SIX} --out other.csv")
    assert "same file" in complaint(f"{BATCH} mine.csv --out ./mine.csv --force")
    assert contents(folder) == before
    answer(f"{SIX} --out mine.csv --force")
    assert len(rows_of(folder / "mine.csv")) == 6


def test_a_bad_deal_is_reported_and_may_be_mended_and_resumed(folder):
    source, cards = folder / "in.csv", " ".join(TAVERN + CASTLE)
    source.write_text(f"label,seed,cards\na,1,\nb,2,{cards[3:]}\nc,3,\n")
    result = regicide(f"{BATCH} in.csv --out deals.csv")
    assert (result.code, result.err) == (2, "regicide: in.csv, line 3: tavern: lacks 2C\n")
    assert "1 bad deal left out" in result.out
    source.write_text(f"label,seed,cards\na,1,\nb,2,{cards}\nc,3,\n")
    assert "real cards" in " ".join(answer(f"{BATCH} in.csv --out deals.csv").split())
    *_, typed = rows = rows_of(folder / "deals.csv")
    assert [row["label"] for row in rows] == list("acb")
    assert (
        medal_of(oracle_at_start(2, TAVERN, CASTLE), typed["line"].split(" / ")) == typed["medal"]
    )
    source.write_text(source.read_text().replace("2C 6S", "6S 2C"))
    assert "other deals" in complaint(f"{BATCH} in.csv --out deals.csv")


@pytest.mark.parametrize("name", ["deals.csv", "deals.jsonl"])
def test_labels_stay_text_and_the_rows_read_back_as_deals(folder, name):
    labels = ["=1+1", "+A1", "-2", "@SUM(A1)", "\t=x", "a;=b", 'é, "q"']
    deals = (json.dumps({"label": label, "seed": seed}) for seed, label in enumerate(labels))
    (folder / "in.jsonl").write_text("\n".join(deals))
    assert answer(f"{BATCH} in.jsonl --out {name}") == answer(f"{BATCH} in.jsonl --out {name}")
    answer(f"{BATCH} {name} --out again.csv")
    written = [row["label"] for row in rows_of(folder / "again.csv")]
    assert written == ["'=1+1", "'+A1", "'-2", "'@SUM(A1)", "'=x", "a;'=b", 'é, "q"']


def test_the_plot_shows_the_rows_medals_and_fair_gold(folder):
    with saved_figures() as figures:
        answer(f"{SIX} --out deals.csv --plot deals.png")
    (figure,), rows = figures, rows_of(folder / "deals.csv")
    medals, fair = figure.axes
    assert figure.get_suptitle() == "6 solo deals"
    names = (label.get_text().lower() for label in medals.get_xticklabels())
    shown = Counter(
        {name: bar.get_height() for name, bar in zip(names, medals.patches, strict=True)}
    )
    assert shown == Counter(row["medal"] or row["verdict"] for row in rows)
    shown = Counter({round(bar.get_center()[0]): bar.get_height() for bar in fair.patches})
    assert shown == Counter(int(row["fair_gold"]) for row in rows)
    assert share_in_colour(folder / "deals.png", medals.patches[0].get_facecolor()) > 0.05


def test_only_the_batchs_own_plot_is_replaced(folder):
    answer(f"{SIX} --out deals.csv --plot deals.png")
    first = (folder / "deals.png").read_bytes()
    answer(f"{BATCH} --seeds 1-7 --out deals.csv --plot deals.png")
    assert (folder / "deals.png").read_bytes() != first
    assert "exists" in complaint(f"{SIX} --out other.csv --plot deals.png")


@pytest.mark.parametrize("flags", ["--plot deals.png", "--scheduler 127.0.0.1:1"])
def test_a_missing_extra_is_named_before_any_work(flags):
    with mock.patch.object(choice, "find_spec", return_value=None):
        assert "pip install" in complaint(f"analyze --seeds 1-2 {flags}")


def test_unknowns_are_counted_both_ways():
    summary, blank = (
        Summary(Budget(fair_games=0), Conditions(), "1"),
        Row(0, *[0] * (len(Row._fields) - 1)),
    )
    results = [("winnable", "gold", True)] * 5 + [("winnable", "silver", True)] * 2
    results += [("winnable", "silver", False), ("unknown", "", False), ("unwinnable", "", False)]
    for verdict, medal, is_best in results:
        summary.add(blank._replace(verdict=verdict, medal=medal, medal_is_best=is_best))
    rates = summary.figures()["rates"]
    assert [rate["value"] for rate in rates.values()] == [0.8, 0.9, 0.5, 0.7]
    assert "80.0% (49.0 to 94.3)" in summary.text()
    assert "90.0% (59.6 to 98.2)" in summary.text()


def test_games_that_go_alike_count_as_one():
    assert clustered_rate(Counter({0: 50, 20: 50}), 20) == wilson(50, 100)
    assert clustered_rate(Counter({9: 50, 11: 50}), 20) == wilson(1000, 2000)
