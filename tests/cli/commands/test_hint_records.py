"""`regicide hint` with a game record."""

import json

import pytest

from regicide_engine import Record
from regicide_service.wire import json_form
from regicide_service.wire.record import write_record
from tests.cli.support import REPEATABLE, answer, complaint

TEXT = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH\nplay 8C\ndiscard 10S\n"
HINT = f"hint - {REPEATABLE}"


def test_every_form_of_a_record_gets_the_hint_for_its_position(address):
    record = Record.parse(TEXT)
    as_json = json_form.dump(write_record(record))
    expected = answer(HINT, stdin=str(record.position()).encode())
    forms = [TEXT, f"[Friday {{1}}]\r\n{TEXT.upper()}", as_json, f'{{"record": {as_json}}}']
    for form in forms:
        assert answer(HINT, stdin=form.encode("utf-16")) == expected
    assert answer(f"{HINT} --server {address}", stdin=TEXT.encode()) == expected


@pytest.mark.parametrize("remote", [False, True])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + "\n# hm\nplay 4C 6D", "line 6: cannot play 4C 6D: these differ in rank"),
        (TEXT + "play 6D", "line 4: you draw 3 cards here"),
        ("hand=2C enemy=JH damage=99999999999\nplay 2C", "line 1: damage: must be from 0 to 19"),
        ("players=2 hand=2C enemy=JH first_player=1", "line 1: the record ends on partner 1's"),
        (TEXT + "Ann: play 4Z", "line 4: '4Z' is not a card"),
        (
            json.dumps({"start": {"enemy": "JH"}, "turns": [{}]}),
            "record.turns[0].move: is required",
        ),
    ],
)
def test_a_fault_is_named_with_its_line(text, message, remote, address):
    line = HINT + f" --server {address}" * remote
    assert complaint(line, stdin=text.encode()).startswith(message)


def test_a_position_file_may_give_the_health_left():
    shown = answer(HINT, stdin=b"hand: 2C 9D QS\nenemy: QH\nenemy health: 24\n")
    assert shown.startswith("hand=2C,9D,QS enemy=QH damage=6")


def test_flags_cannot_change_a_record():
    assert complaint(f"{HINT} --shield 5", stdin=TEXT.encode()).startswith("--shield: cannot")


def test_a_won_game_says_so():
    text = b"hand=10C enemy=KS damage=20 defeated=KC,KD,KH\nplay 10C"
    assert answer(HINT, stdin=text) == "Note: No move to make: the game is won.\n"


@pytest.mark.parametrize("remote", [False, True])
@pytest.mark.parametrize(
    ("text", "cards", "kind"),
    [
        (TEXT.removesuffix("discard 10S\n"), ["10S"], "DISCARD"),
        (TEXT.removesuffix("discard 10S\n"), ["4C", "6D"], "DISCARD"),
        (TEXT, ["4C"], "PLAY"),
    ],
)
def test_cards_to_compare_are_what_the_record_asks_for_next(text, cards, kind, remote, address):
    line = HINT + f" --server {address}" * remote + f" --json --compare '{' '.join(cards)}'"
    (ranked,) = json.loads(answer(line, stdin=text.encode()))["recommendations"]
    assert (ranked["move"]["kind"], ranked["move"]["cards"]) == (f"MOVE_KIND_{kind}", cards)
