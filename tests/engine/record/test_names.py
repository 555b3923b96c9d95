"""What version 2 added to records: the players' names, and the marks on hinted moves."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from regicide_engine import Deal, Follower, Game, InputError, Move, Record, Turn, seat_records
from regicide_engine.record.written import parse_record
from regicide_engine.words import move_words, with_names
from tests.engine.recorded import recorded_game

START = "hand=AH,2C,5S,6H,6S,X enemy=JD"
TURNS = "Ann: play 6S (hint)\nAnn: discard 5S\nBo: yield\nBo: discard 4C\nCy: play 2H"
CLEAN = f"version=2\nnames: Ann, Bo, Cy\nplayers=3 {START}\n{TURNS}"
AWKWARD = ("Drew", "You", "partner 2", "8C", "lost", "title", "hand=2C", "a, b", 'a"b\\', "#1", "")
AWKWARD += ("Ann: play", "Ann", "1. Al", "```", "<b>", "李", "Tom and Jo", "names", "O'Neil", "//")


def test_a_record_prints_as_the_text_that_rebuilds_it():
    record = Record.parse(CLEAN)
    assert record.names == ("Ann", "Bo", "Cy")
    assert [turn.seat for turn in record.turns] == [0, 0, 1, 1, 2]
    assert [turn.hinted for turn in record.turns] == [True, False, False, False, False]
    assert str(record) == str(Follower(record).record) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        f"players=3 {START}\n{TURNS}",
        f"Players: Ann, Bo and Cy\n{START}\n{TURNS.upper()}",
        f"players=3 names=Ann,Bo,Cy {START}  # from my left\n{TURNS.lower()}",
        f"\ufeffNames: Ann; Bo; Cy  # clockwise\r\n{START}\r\n{TURNS}",
        f"names: Ann\nplayers=3 {START}\n{TURNS}",
        CLEAN.replace("Bo:", "partner 1:").replace("(hint)", "on a hint"),
        CLEAN.replace("\nBo:", "\n3. Bo :").replace(" (hint)", ", hinted"),
        CLEAN.replace("version=2", "version=1").replace("play 2H", "2h"),
    ],
)
def test_names_and_marks_read_however_they_are_typed(text):
    assert Record.parse(text) == Record.parse(CLEAN)


def test_names_that_no_line_lists_are_seated_by_the_rules():
    text = f"players=3 {START} first_player=2\nDrew: play X next 2\nJo-Anne: yield"
    assert Record.parse(text.replace(",X", ",7C")).names == ("", "Jo-Anne", "Drew")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("Bo: discard 4C\n", ""), "line 7: it is Bo's move here"),
        (CLEAN.replace("Bo: discard", "Boo: discard"), "line 7: it is Bo's move here, and 'Boo'"),
        (CLEAN.replace("play 2H", "play 2C"), "line 8: cannot play 2C: Cy cannot hold 2C"),
        (CLEAN.replace("Cy\n", "bo\n"), "line 2: names[2]: two players are called 'bo'"),
        (CLEAN.replace("Cy\n", "Cy, Di\n"), "line 2: names: lists 4 players, but players=3"),
        (CLEAN.replace("Cy\n", "C\x1b[2J\n"), "line 2: names[2]: 'C\\x1b[2J' holds a control"),
        (CLEAN.replace("Cy\n", "y" * 41 + "\n"), "line 2: names[2]: has 41 characters"),
        (CLEAN.replace("Ann: play 6S (hint)", "hint: play 6S"), "line 4: 'hint' must follow a"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError) as raised:  # noqa: PT012
        written = parse_record(text)
        try:
            Follower(written.record)
        except InputError as error:
            raise written.located(error) from None
    assert str(raised.value).startswith(message)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), min_size=3, max_size=3))
@example(["", "You", "partner 1"])
def test_any_names_stay_text(names):
    try:
        record = replace(Record.parse(CLEAN), names=tuple(names))
    except InputError:
        return
    written = parse_record(str(record))
    assert Follower(written.record).record == record
    assert Record.parse(written.rewritten(shorter := replace(record, turns=()))) == shorter


def test_a_record_has_the_oldest_version_that_holds_it():
    written = parse_record(f"Version: 1  # mine\nplayers=3 {START}")
    marked = replace(written.record, turns=(Turn(Move.parse("6S"), hinted=True),))
    assert str(written.record).startswith("version=1\n")
    assert written.rewritten(marked) == f"Version: 2  # mine\nplayers=3 {START}\nplay 6S (hint)"


def test_a_payment_in_parts_keeps_its_mark():
    record = Record.parse(f"players=3 {START}\n6S\npay AH\npay 5S (hint)")
    assert record.turns[1] == Turn(Move.parse("discard AH 5S"), hinted=True)


@pytest.mark.parametrize("players", range(1, 5))
def test_each_seat_gets_its_own_record_of_one_game(players):
    game, names = Game(Deal(3), players=players), ("Ann", "Bo", "Cy", "Di")[:players]
    moves = [turn.move for turn in recorded_game(3, players)[0].turns]
    for seat, record in enumerate(seat_records(game, moves, hinted={0}, names=names)):
        expected, _ = recorded_game(3, players, seat=seat)
        turns = (replace(expected.turns[0], hinted=True), *expected.turns[1:])
        assert record == replace(expected, turns=turns, names=names[seat:] + names[:seat])
    assert game.position() == Game(Deal(3), players=players).position()


def test_a_move_is_said_as_a_player_would():
    jester = Move.parse("X next 1")
    assert move_words(Move.parse("flip")) == "flip a Jester"
    assert move_words(jester, seat=2, players=3) == "play the Jester; you go next"
    named = with_names(move_words(jester), ("Ann", r"partner 2 \1", "Cy"))
    assert named == r"play the Jester; partner 2 \1 goes next"
