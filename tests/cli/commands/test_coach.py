"""`regicide coach` and `regicide drill`."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import platformdirs
import pytest

from benchmarks.coach.players import HABITS, good_player
from benchmarks.levels.reviews import played
from regicide_engine import Record
from regicide_service.wire import json_form
from regicide_service.wire.record import write_record
from regicide_solver import Solver
from regicide_solver.coach import study
from regicide_solver.theme import Theme
from tests import ROOT
from tests.cli.support import answer, complaint, regicide


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Six games of a player who pays with Diamonds. Their cache is shared by the tests."""
    folder, bot = (
        tmp_path_factory.mktemp("home"),
        good_player(Solver(), HABITS[Theme.KEEP_A_DIAMOND]),
    )
    (folder / "games").mkdir()
    for seed in range(1, 7):
        (folder / f"games/{seed}.txt").write_text(str(played(bot, 1, seed)))
    return folder


@pytest.fixture(autouse=True)
def folder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(home / "games", "games")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: home / "cache")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")


def coached(words):
    return json.loads(answer(f"coach --json {words}"))


def records():
    return [Record.parse(path.read_text()) for path in sorted(Path("games").iterdir())]


def test_the_coach_names_the_habit_with_the_players_own_positions():
    out = answer("coach games")
    assert "1. Keep a Diamond." in out
    assert ".txt, move " in out
    assert "Solo. Near " in out
    assert coached("games")["habits"][0]["theme"] == "THEME_KEEP_A_DIAMOND"


def test_too_few_games_get_not_yet_and_a_copy_counts_once():
    shutil.copy("games/1.txt", "copy.txt")
    assert answer("coach games/1.txt games/2.txt copy.txt").startswith("Not yet: play 3 more")


def test_only_a_game_with_no_notes_is_reviewed(home, monkeypatch):
    before, studied, study_game = coached("games"), [], study.study_game
    monkeypatch.setattr(study, "study_game", lambda *a: studied.append(1) or study_game(*a))
    next((home / "cache/coach").iterdir()).write_text("{damaged")
    assert (coached("games"), len(studied)) == (before, 1)


def test_a_backup_of_the_page_reads_as_its_games_do():
    games = [{"record": json.loads(json_form.compact(write_record(each)))} for each in records()]
    Path("backup.json").write_text(json.dumps({"version": 1, "games": [*games, 5]}))
    result = regicide("coach --json backup.json")
    assert "left out backup.json, game 7: is not a game" in result.err
    assert json.loads(result.out)["levels"] == coached("games")["levels"]
    assert coached(ROOT / "tests/web/backup.json")["games"]


def test_a_bad_file_is_refused_by_name_but_only_noted_in_a_folder():
    Path("games/notes.txt").write_text("hand=2C enemy=JH\nplay 9S\n")
    assert complaint("coach games/notes.txt").startswith("games/notes.txt: line 2")
    assert "left out" in regicide("coach games").err


def test_the_coach_follows_one_name():
    for number, record in enumerate(records(), 1):
        named = replace(record, names=("Ann" if number > 2 else "Bo",))
        Path(f"games/{number}.txt").write_text(str(named))
    assert complaint("coach games").startswith("--name: is needed")
    assert coached("games --name ann")["games"] == 4


def test_a_drill_asks_own_errors_first_and_keeps_the_result():
    out = answer("drill games --count 2", stdin=b"hint\nanswer\nquit\n")
    assert "Puzzle 1 of 2, from games" in out
    assert "It comes back in 1 day." in " ".join(out.split())
    (kept,) = json.loads(Path("data/drills.json").read_text())["drills"]
    assert not kept.get("streak")


def test_stored_drills_of_version_1_are_kept_and_a_damaged_file_is_not_overwritten():
    (stored := Path("data/drills.json")).parent.mkdir()
    stored.write_text('{"version": 1, "drills": [{"id": "0000abcd", "streak": 2, "due": 20000}]}')
    answer("drill --count 1", stdin=b"answer\n")
    first, _ = json.loads(stored.read_text())["drills"]
    assert first == {"id": "0000abcd", "streak": 2, "due": 20000}
    stored.write_text("{")
    assert "mend it, or move it away" in complaint("drill")
