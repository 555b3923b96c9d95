import json
import re

import pytest

from regicide_api.v1 import game_pb2
from regicide_cli.flags.state_flags import FLAG_BY_FIELD
from regicide_engine import Position
from regicide_solver import Limit, Objective, Solver
from tests import ROOT
from tests.cli.support import OPENING, REPEATABLE, answer, complaint, regicide

FLAGS = '--hand "AS 4C 4S 6D 7H 8C 9D 10S" --enemy JH'


def position_line(arguments):
    return answer(f"hint {arguments} --simulations 0").splitlines()[0]


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        (FLAGS, OPENING),
        ("--hand ac10d --hand 8 of hearts --enemy 'j ♠'", "hand=AC,8H,10D enemy=JS"),
        (
            "--hand '2C 9D QS' --enemy KH --health 22 --shield 5 --tavern 14 --jesters 1",
            "hand=2C,9D,QS enemy=KH damage=18 shield=5 tavern=14 jesters_left=1",
        ),
        (
            "--hand 5C --enemy JD --health 24 --enemy-health-bonus 5 --enemy-attack-bonus -2 "
            "--hand-limit 9 --total-jesters 1 --solo-yield --yielded",
            "hand=5C enemy=JD damage=1 yielded=yes rules.hand_limit=9 rules.jesters=1 "
            "rules.enemy_health_bonus=5 rules.enemy_attack_bonus=-2 rules.solo_yield=yes",
        ),
        (
            "--players 2 --hand X --enemy JD --total-jesters 2 --set-limit 12 "
            "--ace-partner-limit 0 --yield-after-play",
            "players=2 hand=X enemy=JD rules.jesters=2 rules.set_limit=12 "
            "rules.ace_partner_limit=0 rules.yield_after_play=yes",
        ),
        (
            "--players 3 --hand JD,10C --enemy QS --phase discard --table 9S --discard 2C "
            "--defeated QH --tavern JH --tavern 4/3C,4C --partners 4:JC:yielded/- "
            "--pending-shield 9 --immunity-cancelled",
            "players=3 hand=10C,JD enemy=QS phase=discard table=9S discard=2C defeated=QH "
            "tavern=JH/4/3C,4C partners=4:JC:yielded/- immunity_cancelled=yes pending_shield=9",
        ),
    ],
)
def test_flags_print_as_a_line_that_reads_back(flags, line):
    assert position_line(flags) == line
    assert position_line(line) == position_line(f"'{line}'") == line


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("hand=2C,9D,QS enemy=KH --shield 5", "hand=2C,9D,QS enemy=KH shield=5"),
        ("hand=2C enemy=KH health=22 --damage 3", "hand=2C enemy=KH damage=3"),
        ("""'{"hand": ["2C"], "enemy": "KH", "health": 22}' """, "hand=2C enemy=KH damage=18"),
        ("hand=2C enemy=KH damage=3 --health 22 --hand 9D", "hand=9D enemy=KH damage=18"),
        ("hand=2C shield=5 --enemy JH --shield 0", "hand=2C enemy=JH"),
        ("""'{"hand": ["2C"], "enemy": "JH"}' --damage 4""", "hand=2C enemy=JH damage=4"),
        ("--hand 2C --enemy JH --partners 5/4", "players=3 hand=2C enemy=JH partners=5/4"),
        ("--hand 2C --enemy JH --tavern '8 of hearts,10 C/3'", "hand=2C enemy=JH tavern=8H,10C/3"),
    ],
)
def test_flags_complete_a_position_and_replace_its_fields(arguments, line):
    assert position_line(arguments) == line


def test_a_state_flag_leaves_the_rest_of_a_request_alone():
    stdin = json.dumps({"state": {"hand": ["2C", "9S"], "enemy": "JH"}, "top": 1}).encode()
    response = json.loads(answer(f"hint - --json --hand 10C 2D {REPEATABLE}", stdin=stdin))
    assert len(response["recommendations"]) == 1


def test_every_field_of_a_state_has_a_flag():
    state = set(game_pb2.GameState.DESCRIPTOR.fields_by_name) - {"rules"}
    rules = {f"rules.{name}" for name in game_pb2.HouseRules.DESCRIPTOR.fields_by_name}
    assert set(FLAG_BY_FIELD) == state | rules


def test_json_is_the_whole_of_stdout_and_spells_out_zeros():
    response = json.loads(answer(f"hint {FLAGS} {REPEATABLE} --json --top 2"))
    assert len(response["recommendations"]) == 2
    assert response["recommendations"][0]["effects"]["wins_game"] is False
    assert response["recommendations"][0]["move"]["next_player"] == 0
    assert response["stats"]["stop_reason"] == "STOP_REASON_SIMULATIONS"
    assert response["warnings"] == []


def test_flags_replace_what_a_request_asks_for():
    request = {"state": {"hand": ["2C", "9S"], "enemy": "JH"}, "limit": {"millis": 0}, "top": 1}
    stdin = json.dumps({**request, "seed": 5}).encode()
    response = json.loads(answer("hint - --json --simulations 9 --top 2 --seed 0", stdin=stdin))
    assert len(response["recommendations"]) == 2
    assert response["stats"]["seed"] == "0"
    assert response["stats"]["stop_reason"] != "STOP_REASON_TIME"


@pytest.mark.parametrize(("objective", "heading"), [("Gold", "Gold"), ("silver", "Silver+")])
def test_the_table_is_the_solvers_advice_under_its_objectives_heading(objective, heading):
    limit, goal = Limit(simulations=50), Objective(objective.lower())
    advice = Solver().recommend(Position.parse(OPENING), limit=limit, objective=goal, seed=1)
    out = answer(f"hint {FLAGS} {REPEATABLE} --objective {objective} --details")
    assert out.splitlines()[2].split()[:3] == ["#", "Move", heading]
    assert re.findall(r"^([\d=]) +(\S.*?) +([\d.]+%)", out, re.M) == [
        ("=" if each.tied else str(rank), str(each.move), f"{each.win_probability:.1%}")
        for rank, each in enumerate(advice.recommendations, 1)
    ]
    assert out.endswith("50 simulations, seed 1\n")


def test_the_plain_table_has_one_figure_for_the_best_medal_in_reach():
    for more, heading in (("", "Gold"), ("jesters_left=1", "Silver+"), ("jesters_left=0", "Win")):
        _, table, *_ = answer(f"hint {OPENING} {REPEATABLE} {more}").split("\n\n")
        assert table.split()[:4] == ["#", "Move", heading, "What"]
        assert table.count("%") == 3


def test_a_lost_position_is_an_answer_that_says_why():
    out = answer("hint enemy=KS jesters_left=0")
    why = Solver().recommend(Position.parse("enemy=KS jesters_left=0")).warnings[-1]
    assert why.startswith("No ")
    assert f"Note: {why}" in " ".join(out.split())
    assert "Move" not in out


@pytest.mark.parametrize(
    "arguments",
    [
        f"{FLAGS} {REPEATABLE} --top 99",
        f"{FLAGS} {REPEATABLE} --json",
        f"players=3 hand=X,9D enemy=QS partners=2/3 {REPEATABLE}",
        f"{FLAGS} --top 0",
        """'{"hand": ["AS", "AS"], "enemy": "JH"}'""",
        """'{"hand": ["♠♠"], "enemy": "JH"}'""",
    ],
)
def test_a_server_gives_the_same_output(arguments, address):
    assert regicide(f"hint {arguments} --server {address}") == regicide(f"hint {arguments}")


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        ("", "give a position"),
        ("--hand AS", "--enemy: is required"),
        ("--enemy JH --hand 'AS 11S'", "--hand: '11S' is not a card"),
        ("--enemy JH --hand 'AS damage=3'", "--hand: cannot read"),
        ("--enemy JH --hand 'AS # 2C'", "--hand: cannot read"),
        ("--enemy JH --enemy JS", "--enemy: expected one card"),
        ("--enemy 5H --health 3", "--enemy: must be a Jack"),
        ("--enemy JH --health 21", "--health: must be from 1 to 20"),
        ("--enemy JH --health 5 --damage 5", "--health: 5 of 20 means a damage of 15, not 5"),
        ("--enemy JH --damage 99999999999", "--damage: must be from 0 to 19"),
        ("--enemy JH --shield 1 --shield 2", "--shield: is given twice"),
        ("--enemy JH --jesters 3", "--jesters: must be from 0 to 2"),
        ("--enemy JH --total-jesters 3", "--total-jesters: must be from 0 to 2"),
        ("--enemy JH --hand AS --tavern 3/AS", "--tavern (part 2): AS is also in hand"),
        ("--enemy JH --millis 999999999", "--millis: must be from 0 to 600000"),
        ("--enemy JH --top 0", "--top: must be at least 1, not 0"),
        ("--enemy JH --top " + "9" * 5000, "argument --top: must be at most 2147483647"),
        ("--enemy JH --seed -1", "argument --seed: must be at least 0"),
        ("--enemy JH --players 2 --objective gold", "--objective: "),
        ("--enemy JH --server nowhere", "argument --server: expected HOST:PORT"),
        ("--enemy JH --server 127.0.0.1:70000", "argument --server: must be from 0 to 65535"),
        ("--enemy JH --\x1b[2J" + "x" * 5000, r"unrecognized arguments: --\x1b[2J"),
        ("--hand AS --enemy JH --players 3 --partners 5 4", "'4' is not a flag's value"),
        ("--enemy JH --tavern 3 2C 4C", "'2C 4C' is not a flag's value"),
        ("--enemy JH --partners 5,4", "--partners: cannot read '5,4'; partners are split by /"),
        ("--enemy JH --partners '5 4'", "--partners: cannot read '5 4'; partners are split by /"),
        ("--enemy JH --partners 5:JC,4", "--partners: cannot read '5:JC,4'; partners are split"),
        ("--enemy JH --tavern JC,12", "--tavern: cannot read 'JC,12'; layers are split by /"),
        ("--enemy JH --partners 1/1/1/1", "--partners: lists 4"),
        ("--enemy JH --players 2 --partners 5/4", "--partners: lists 2"),
        ("--enemy JH --attack 10", "--attack: follows from the enemy and --shield; to pay it, "),
        ("enemy=KH attack=20", "unknown field 'attack'; it follows from"),
        ("""'{"enemy": "KH", "health": 41}' """, "state.health: must be from 1 to 40"),
        ("enemy=JH --shield -1", "--shield: must be from"),
        ("enemy=JH shield=-1 --hand AS", "shield: must be from"),
        ("enemy=JH shield=99999999999", "shield: must be from"),
        ("enemy=JH hnd=AS", "unknown field 'hnd'"),
        ("AS 4C JH", "expected one file"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_names_what_was_typed(arguments, start):
    assert complaint(f"hint {arguments}").startswith(start)


@pytest.mark.parametrize("command", ["hint", "arena", "serve"])
def test_an_unknown_flag_points_to_the_help_that_lists_the_flags(command):
    assert regicide(f"{command} --hnad").err.endswith(f"See `regicide {command} --help`.\n")


def test_weights_can_be_chosen_but_not_for_a_server(tmp_path):
    line, folder = f"hint {OPENING} --simulations 0", ROOT / "tests/released/samples/weights"
    assert answer(line, "--weights", folder) != answer(line)
    assert complaint(line, "--weights", tmp_path).startswith(str(tmp_path))
    assert complaint(f"{line} --server 127.0.0.1:1 --weights", folder).startswith("--weights: ")


def test_flags_change_a_position_file_whose_fields_have_colons():
    saved = b"hand: 2C 9D\nenemy: KH\nhealth: 24\n"
    line = answer("hint - --tavern 14 --simulations 0", stdin=saved).splitlines()[0]
    assert line == "hand=2C,9D enemy=KH damage=16 tavern=14"
