import json

import pytest

from tests.cli.support import answer, complaint, regicide

DISCARD = "discard --hand 'AS 4C 6D 10S'"


def test_the_table():
    assert answer(f"{DISCARD} --attack 7 --objective least-value --max-plans 2").splitlines() == [
        "#  Discard  Value  Leaves",
        "1  AS 6D        7  4C 10S",
        "2  10S         10  AS 4C 6D",
    ]


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("--attack 0", "There is nothing to pay."),
        ("--attack 22", "An attack of 22 cannot be paid: the hand is worth 21."),
        (
            "--attack 12 --keep ts",
            "An attack of 12 cannot be paid: the cards that are not kept are worth 11.",
        ),
    ],
)
def test_answers_without_a_table(arguments, sentence):
    assert answer(f"{DISCARD} {arguments}") == sentence + "\n"


def test_json_spells_out_false():
    assert json.loads(answer(f"{DISCARD} --attack 22 --json")) == {"payable": False, "plans": []}


@pytest.mark.parametrize("arguments", ["--attack 10", "--attack 10 --json", "--attack -1"])
def test_a_server_gives_the_same_output(arguments, address):
    line = f"{DISCARD} {arguments}"
    assert regicide(f"{line} --server {address}") == regicide(line)


@pytest.mark.parametrize("bad", ["--hand AS", "--keep 2H", "--max-plans 0", "--attack -1"])
def test_bad_input_names_the_flag(bad):
    assert complaint(f"{DISCARD} --attack 5 {bad}").startswith(f"{bad.split()[0]}: ")
