"""A user's own bot, from the manual on."""

import json
import re
import sys
from statistics import variance

import pytest

from benchmarks.own_bot import MANUAL, manual_bot
from regicide_engine import Deal, Game, Position, Record
from regicide_solver import Limit
from regicide_solver.arena.lineup import games_of
from regicide_solver.arena.sides import Method, Side
from regicide_solver.stats import less_luck, mean_interval
from tests.cli.support import answer, complaint, regicide

pytestmark = pytest.mark.usefixtures("own_folder")


def write_bot(folder, body, head=""):
    (folder / "bot.py").write_text(f"{head}\ndef choose(position, moves):\n    {body}\n")
    sys.modules.pop("bot", None)


def figures(line):
    return json.loads(answer(f"arena --json {line}"))


def test_the_manuals_bot_and_commands_run_as_written(tmp_path):
    assert len(manual_bot().splitlines()) <= 10
    (tmp_path / "bot.py").write_text(manual_bot())
    arena, review = re.findall(r"^regicide (.*(?:bot:choose|games/).*)", MANUAL.read_text(), re.M)
    report = answer(arena.replace("--games 200", "--games 10"))
    own, blind = map(float, re.findall(r"([0-9.]+) enemies a game", report))
    assert own > blind + 3
    assert "bot:choose: won" in report
    assert len(list(tmp_path.glob("games/*"))) == 20
    assert "Deal 1, played by bot:choose" in answer(f"{review} --simulations 0")


def test_the_guide_is_a_bot_with_a_short_name():
    line = "--method guide --against regicide_solver.guide.player:choose --games 2 --players 2"
    guide, same = figures(line)["sides"]
    assert guide["name"] == "guide"
    assert guide["mean_enemies"] == same["mean_enemies"] > 6


@pytest.mark.parametrize("table", ["", "--players 3 --hand-limit 5 --partner-level casual"])
def test_records_are_the_games_that_were_counted(tmp_path, table):
    write_bot(tmp_path, "return random.choice(moves)", "import random")
    line = f"--method network --against bot.py:choose --games 3 --records a/b {table}"
    sides = figures(line)["sides"]
    for side, ending in zip(sides, ("", "-against"), strict=True):
        defeated = 0
        for seed in (1, 2, 3):
            record = Record.parse((tmp_path / f"a/b/game-{seed}{ending}.txt").read_text())
            game = Game(Deal(seed), players=record.start.players, rules=record.start.rules)
            for turn in record.turns:
                game.play(turn.move)
            assert game.is_over
            defeated += game.enemies_defeated
        assert defeated / 3 == pytest.approx(side["mean_enemies"])
    assert "add --force" in complaint(f"arena {line}")
    assert figures(f"{line} --force")["sides"][1]["mean_enemies"] == sides[1]["mean_enemies"]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("return 1 / 0", "raised ZeroDivisionError at line 3 of bot.py: division by zero"),
        ("raise SystemExit", "raised SystemExit at line 3 of bot.py"),
        ("pass", "returned None, which is not a Move"),
        ("return Move.parse('KC')", "chose an illegal move: cannot play KC: KC is not in the hand"),
    ],
)
def test_a_fault_names_the_seed_and_the_position(tmp_path, body, fault):
    write_bot(tmp_path, body, "from regicide_engine import Move")
    code, out, err = regicide("arena --method bot:choose --first-seed 7 --games 1")
    reason, position = err.splitlines()
    assert (code, out, reason) == (2, "", f"regicide: in the deal of seed 7, bot:choose {fault}")
    assert Position.parse(position.partition("position: ")[2]) == Game(Deal(7)).position()


@pytest.mark.parametrize(("payment", "code"), [("AS 2C 9D", 0), ("2C 5S 6S 6H", 2)])
def test_a_spare_card_may_be_paid_as_far_as_the_rules_allow(tmp_path, payment, code):
    head = f"from regicide_engine import Move\nscript = ['discard {payment}', 'play 9C']"
    write_bot(tmp_path, "return Move.parse(script.pop()) if script else moves[0]", head)
    result = regicide("arena --method bot:choose --first-seed 7 --games 1")
    assert (result.code, "rule A1" in result.err) == (code, code == 2)


@pytest.mark.parametrize(
    ("name", "head", "message"),
    [
        ("nowhere:choose", "", "neither in the current folder nor on Python's path"),
        ("bot:chose", "", "bot.py has no function chose"),
        ("bot:choose", "import nowhere", "ModuleNotFoundError at line 1 of bot.py"),
        ("bot:choose", "def", "SyntaxError: invalid syntax (bot.py, line 1)"),
        ("bot", "", "or module:function, not 'bot'"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_explained(tmp_path, name, head, message):
    write_bot(tmp_path, "pass", head)
    assert message in complaint(f"arena --method {name}")


def test_a_run_resumes_only_with_the_same_bot(tmp_path):
    write_bot(tmp_path, "return moves[0]")
    line = "--method bot:choose --out run.jsonl --records games --games"
    assert [figures(f"{line} {games}")["games"] for games in (2, 3)] == [2, 3]
    assert len(list(tmp_path.glob("games/*"))) == 3
    write_bot(tmp_path, "return moves[-1]")
    assert "is of another run: it has source" in complaint(f"arena {line} 4")


def test_taking_out_a_bots_luck_narrows_its_interval_without_bias(tmp_path):
    head = "from regicide_solver.models import model_players\nperson = model_players(0.3, 1)"
    write_bot(tmp_path, "return person(position, 0)", head)
    side = Side(method=Method.BOT, bot="bot:choose", limit=Limit())
    games = list(map(games_of(side, players=1, blurred=False), range(120)))
    won, lucks = [float(game.won) for game in games], [game.luck for game in games]
    assert mean_interval(lucks).low < 0 < mean_interval(lucks).high
    assert variance(less_luck(won, lucks)) < 0.7 * variance(won)
    report = figures("--method bot:choose --against random --games 50")
    plain, adjusted = (report["comparison"][name] for name in ("difference", "luck_adjusted"))
    assert adjusted["high"] - adjusted["low"] < plain["high"] - plain["low"]
