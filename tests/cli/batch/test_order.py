"""Deals to order, and batches and single deals at other tables."""

import csv
import io
import json
import re

import pytest

from regicide_engine import Deal, Game, Record, Rules
from tests.cli.support import answer, complaint, regicide

QUICK = "--nodes 200000 --fair-games 0 --workers 1"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(line):
    code, out, _ = regicide(line)
    assert code == 0
    return list(csv.DictReader(io.StringIO(out)))


@pytest.mark.parametrize("name", ["club.txt", "club.csv", "club.jsonl", "club.json"])
def test_ordered_deals_read_back_with_the_medal_asked_for(name):
    out = answer(f"deals --count 2 --medal silver --seeds 1-200 --workers 1 --out {name}")
    rows = rows_of(f"analyze {name} {QUICK}")
    assert [(row["medal"], row["medal_is_best"]) for row in rows] == [("silver", "true")] * 2
    for row in rows:
        game = Game(Deal(int(row["seed"])))
        assert row["tavern"].split()[8:] == list(map(str, game.tavern))
        assert f"{row['label']}  http://127.0.0.1:7344/#/play?deal={row['seed']}\n" in out


def test_a_difficulty_is_that_which_analyze_then_gives(tmp_path):
    answer("deals --count 2 --difficulty 60-85 --seeds 1-99 --workers 1 --out club.jsonl")
    for line in (tmp_path / "club.jsonl").read_text().splitlines():
        found = json.loads(answer(f"analyze --seed {json.loads(line)['seed']} --nodes 0 --json"))
        assert 60 <= found["analysis"]["fair_play"]["difficulty_percentile"] <= 85


def test_too_few_seeds_keep_what_was_found_and_say_so(tmp_path):
    code, _, err = regicide(
        "deals --count 50 --medal silver --seeds 1-30 --workers 1 --out club.csv"
    )
    found = len((tmp_path / "club.csv").read_text().splitlines()) - 1
    assert (code, found > 0) == (1, True)
    assert f"found {found} of 50 deals in seeds 1 to 30" in err
    assert "exists" in complaint("deals --out club.csv")


@pytest.mark.parametrize("span", ["90-70", "70", "50-101", "hard"])
def test_a_bad_range_is_refused(span):
    assert "such as 70-90" in complaint(f"deals --difficulty {span}")


def test_play_takes_a_deal_from_such_a_file(tmp_path):
    answer("deals --count 2 --medal gold --seeds 6-9 --workers 1 --out club.txt")
    second = rows_of(f"analyze club.txt {QUICK}")[1]
    assert "--number: is needed" in complaint("play --deal club.txt")
    assert "--number: must be from 1 to 2" in complaint("play --deal club.txt --number 3")
    assert second["label"] in answer("play --deal club.txt --number 2 --out game.txt")
    saved = (tmp_path / "game.txt").read_text()
    assert all(card in saved for card in second["opening_hand"].split())


@pytest.mark.parametrize("name", ["club.txt", "club.csv", "club.jsonl", "club.json"])
def test_a_deal_file_keeps_its_house_rules_whatever_its_labels_say(tmp_path, name):
    flags = "--enemy-health-bonus 10 --enemy-attack-bonus -1 --solo-yield --blurred"
    answer(f"deals --count 2 --seeds 6-9 --medal gold --workers 1 --out {name} {flags}")
    (tmp_path / name).write_text((tmp_path / name).read_text().replace("Deal ", "Week "))
    summary = json.loads(answer(f"analyze {name} {QUICK} --out rows.csv --json"))
    rules = {"enemy_health_bonus": 10, "enemy_attack_bonus": -1, "solo_yield": True}
    assert (summary["rules"], summary["blurred"], summary["deals"]) == (rules, True, 2)
    answer(f"play --deal {name} --number 2 --out game.txt --enemy-attack-bonus 2", stdin=b"yield\n")
    played = Record.parse((tmp_path / "game.txt").read_text()).start.rules
    assert played == Rules(**rules | {"enemy_attack_bonus": 2})


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("hand-limt 7", "'hand-limt' is no house rule"),
        ("hand_limit=70", "--hand-limit: must be from 1 to "),
        ("hand-limit", "argument --hand-limit: expected one argument"),
    ],
)
def test_a_bad_house_rule_in_a_file_is_named(field, message):
    text = f"seed: 7\nhouse_rules: {field}".encode()
    assert complaint("analyze -", stdin=text).startswith(f"stdin, line 1: house_rules: {message}")


def test_a_batch_leaves_out_a_deal_with_other_house_rules():
    text = b"seed,House rules\n1,hand-limit 7\n2,\n3,Hand_limit=7\n"
    code, out, err = regicide(f"analyze - {QUICK}", stdin=text)
    assert (code, [line[0] for line in out.splitlines()[1:]]) == (2, ["1", "3"])
    assert "line 3: has other house rules than line 2" in err


def test_a_medal_that_the_table_rules_out_is_refused():
    assert "more Jesters" in complaint("deals --medal bronze --total-jesters 1")


def test_a_batch_keeps_its_house_rules_when_it_resumes(tmp_path):
    answer(f"analyze --seeds 1-10 {QUICK} --total-jesters 0 --out rows.csv")
    assert "other settings (rules" in complaint(
        "analyze --seeds 1-30 --hand-limit 7 --out rows.csv"
    )
    summary = json.loads(regicide("analyze --seeds 1-30 --workers 1 --out rows.csv --json")[1])
    assert (summary["rules"], summary["medals"]["silver"]) == ({"jesters": 0}, 0)
    rows = list(csv.DictReader((tmp_path / "rows.csv").open()))
    barren = [row["verdict"] for row in rows if row["opening_diamonds"] == "0"]
    assert set(barren) == {"unwinnable"}


def test_a_row_tells_of_the_opening_and_of_a_level():
    (row,) = rows_of("analyze --seeds 7-7 --nodes 0 --fair-games 10 --level strong")
    opening = [row[f"opening_{name}"] for name in ("hand", "diamonds", "value")]
    assert (*opening, row["first_enemy"]) == ("2C 6S 6H 5S AH 9D 9C AS", "1", "39", "JD")
    assert float(row["fair_gold_rate"]) == int(row["fair_gold"]) / 10
    assert 0.4 < float(row["level_win_rate"]) < 1


def test_one_deal_says_why_and_reads_back_with_its_rules():
    text = answer("analyze --seed 7 --brief --fair-games 4 --first-move-games 2")
    assert "The opening hand has 1 Diamond and is worth 39" in text
    assert "are at 4, 6, 16, 20 from the top" in text
    assert "A player of your level (regular) wins" in text
    assert "play AH 9D" in text
    text = answer("analyze --seed 7 --fair-games 0 --hand-limit 9 --solo-yield")
    assert "house_rules: hand-limit 9 solo-yield" in text
    deal = text.partition("\n\n")[0].encode()
    assert answer("analyze - --fair-games 0", stdin=deal).startswith(deal.decode())


def test_deals_for_a_table_read_back_and_are_played_at_it(tmp_path):
    out = answer(
        "deals --count 2 --players 3 --difficulty 1-99 --seeds 1-9 --workers 1 --out a.csv"
    )
    assert "&players=3" in out
    answer("analyze a.csv --fair-games 4 --workers 1 --out rows.csv --plot rows.png")
    rows = list(csv.DictReader((tmp_path / "rows.csv").open()))
    assert [row["tavern"].split().count("X") for row in rows] == [1, 1]
    assert {(row["fair_wins"], row["fair_gold"], row["medal"]) for row in rows} == {("4", "0", "")}
    answer("play --deal a.csv --number 1 --out game.txt")
    assert Record.parse((tmp_path / "game.txt").read_text()).start.players == 3
    code, _, err = regicide("analyze a.csv --players 4 --workers 1")
    assert (code, "line 2: tavern: has 1 Jester (X), but 4 players need 2" in err) == (2, True)
    assert "(players 3, not 2)" in complaint("analyze a.csv --players 2 --out rows.csv")


def test_one_deal_for_partners_has_no_medals_and_reads_back():
    flags = "--fair-games 4 --first-move-games 1"
    text = answer(f"analyze --seed 7 --players 4 {flags}")
    assert "A table of your level (regular) wins" in text
    assert "play X next 3" in text
    assert not {"Gold", "Open"} & set(text.split())
    assert answer(f"analyze - {flags}", stdin=text.partition("\n\n")[0].encode()) == text
    assert "is for solo deals" in complaint("analyze --seed 7 --players 2 --record line.txt")
    assert "is for solo deals" in complaint("deals --players 2 --medal gold")


def test_a_level_ranks_deals_by_its_own_losses(monkeypatch):
    monkeypatch.setattr("regicide_solver.analysis.scales._LEVEL_DEALS", 30)
    monkeypatch.setattr("regicide_solver.analysis.scales._LEVEL_GAMES", 40)
    monkeypatch.setattr("regicide_solver.analysis.analyst._UNAIDED_GAMES", 40)
    line = "deals --count 2 --players 2 --level casual --seeds 1-99 --workers 1"
    suiting, hard = (
        [int(each) for each in re.findall(r"won (\d+)% of the time", answer(line + flags))]
        for flags in ("", " --difficulty 70-100")
    )
    assert max(hard) < 20 < min(suiting)


def test_a_batch_has_fewer_games_than_one_deal_unless_it_was_begun_with_more(tmp_path):
    assert rows_of("analyze --seeds 1-1")[0]["fair_games"] == "20"
    answer("analyze --seeds 1-1 --fair-games 30 --out rows.csv")
    answer("analyze --seeds 1-2 --workers 1 --out rows.csv")
    rows = csv.DictReader((tmp_path / "rows.csv").open())
    assert [row["fair_games"] for row in rows] == ["30", "30"]
