"""Records as people type them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide_engine import InputError, NotationError, Record
from regicide_engine.record.notation import is_record
from regicide_engine.record.written import parse_record

CLEAN = """version=1
hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH
play 8C
discard 10S
play 6D, drew 2C 3H 5S, revealed JS
play 7H, healed 6D 8C 10S JH
flip jester, drew AC AD AH 2D 2H 2S 3C 3D"""
HAND = "hand=AS,4C,4S,6D,6H,8C,9D,10S enemy=JH"
LOOSE = """
Hand: ace of spades 4♣ 4♠ 6♦ 7♥ 8♣ 9♦ T♠
Enemy JH   # the first Jack

1. 8c; paid 10s
2) plays 6d -> draws 2c, 3h and 5s; next js
3. 7h (heals 6d+8c+10s+jh)
- flip a joker
    drew acadah2d2h2s3c3d  // run together
"""


def test_a_record_prints_as_the_text_that_rebuilds_it():
    assert str(Record.parse(CLEAN)) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        LOOSE,
        CLEAN.upper(),
        CLEAN.lower(),
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(",", ";"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(" ", ","),
        CLEAN.replace(", ", "\n"),
        CLEAN.replace("drew ", "drawn=").replace(", ", "\n"),
        CLEAN.replace("\n", " # note\n---\n"),
        "\n".join(f'"{line}"' for line in CLEAN.splitlines()),
        CLEAN + "\n\n,,,\n",
        CLEAN.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),  # Full width.
        CLEAN.replace("hand=", "hand=[").replace(" enemy", "] enemy"),
        CLEAN.replace("enemy=JH", "enemy=JH\nHP: 20").replace("version=1", "Version 1"),
        f"```text\n{CLEAN}\n```",
    ],
)
def test_a_record_reads_however_it_is_typed(text):
    assert Record.parse(text) == Record.parse(CLEAN)
    assert is_record(text)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Friday night\n============\nat home", "Friday night"),
        ("Hans 2", "Hans 2"),
        ("Game: 3", "Game: 3"),
        ("My best hand: a story", "My best hand: a story"),
        ("Play it again", "Play it again"),
        ("Play the Jester", "Play the Jester"),
        ("Title: hand=2C #3 <b>", "hand=2C #3 <b>"),
        ("title: =1+1", "=1+1"),
        ("title = :-)", ":-)"),
        ("# Only a comment", ""),
    ],
)
def test_text_above_the_start_is_a_title(heading, title):
    record = Record.parse(f"{heading}\n{CLEAN}")
    assert (record.title, len(record.turns)) == (title, 5)
    assert Record.parse(str(record)) == record


def test_seats_the_first_player_and_a_loss():
    text = "players 3\nfirst player: 2\nhand=2C enemy=JH\nP2: X next 1\nme: yield\nWe lost."
    record = Record.parse(text)
    assert (record.first_player, record.lost) == (2, True)
    assert str(record).splitlines()[2:] == ["partner 2: play X next 1", "you: yield", "lost"]


def test_hearts_may_be_marked_as_not_noted():
    assert Record.parse("hand=2H enemy=JC\nplay 2H healed ?").turns[0].healed == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hand=2C enemy=JH\n\nplay 2Z", "line 3: '2Z' is not a card"),
        ("hand=2C enemy=JH\nplai 2C", "line 2: 'plai' is neither a card nor one of the words"),
        ("hand=2C enemy=JH\ndrew 2C", "line 2: 'drew' must follow a move"),
        ("hand=2C enemy=JH\n2D drew 3C\ndrew 4C", "line 3: drew: is given twice"),
        ("hand=2C enemy=JH\n2D drew 3C 3C", "line 2: drew: 3C appears twice"),
        ("hand=2C enemy=JH\n2D drew 3Z", "line 2: drew: '3Z' is not a card"),
        ("hand=2C enemy=JH\n6D, drew 2C, killed, revealed JS", "line 2: 'killed' is neither a"),
        ("hand=2C enemy=JH\nplay 6D killed", "line 2: 'killed' is neither a card"),
        ("hand=2C enemy=JH\nX next 9", "line 2: 'play X next 9' is not a move (next must be"),
        ("my hand: 2C 3C\nenemy: JH", "line 1: unknown field 'my hand'; did you mean hand?"),
        ("Friday\nplayrs 3\nhand=2C enemy=JH", "line 2: unknown field 'playrs'; did you mean pl"),
        ("jesters: 1\nhand=2C enemy=JH", "line 1: unknown field 'jesters'; did you mean jesters_"),
        ("play 2C\nhand=2C enemy=JH", "line 1: hand and enemy are required above the first move"),
        ("hand=2C\nenemy=1O", "line 2: enemy: '1O' is not a card"),
        ("hand=2C\nhand=3C", "line 2: the field 'hand' is given twice"),
        ("hnad=2C enemy=JH", "line 1: unknown field 'hnad'; did you mean hand"),
        ("version=3\nfuture=1", "line 1: version: 3 needs a newer release"),
        ("hand=2C enemy=JH\nfirst_player=9", "line 2: first_player: must be from 0 to 3"),
        ("hand=2C enemy=JH\nlost\nyield", "line 3: nothing may follow 'lost'"),
        ("enemy=JH\nplay 2C", "line 2: hand: is required above the first move"),
        ("hand=2C enemy=JH\n\nhealth: 24", "line 3: health: must be from 1 to 20"),
        ("hand=2C enemy=JH" + "\nyield" * 1001, "line 1002: turns: a record holds at most 1,000"),
        ("title: " + "x" * 201, "line 1: title: has 201 characters"),
    ],
)
def test_text_that_cannot_be_read_is_refused_with_its_line(text, message):
    with pytest.raises(NotationError) as raised:
        Record.parse(text)
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hand=2C enemy=JH\n\n# why not\nyield", "line 4: cannot yield"),
        ("hand=2D enemy=JH\nplay 2D\ndrew JH", "line 3: you cannot have drawn JH"),
        ("\nplayers=2 hand=2C enemy=JH\ndiscard=2C\nyield", "line 3: discard: 2C is also in"),
        (f"{HAND}\n8C\ndiscard 4C\ndiscard 7D\ndiscard 6D", "line 4: cannot discard 4C 7D: 7D is"),
        (f"{HAND}\n8C\ndiscard AS\ndiscard 4C\n4S", "line 4: cannot discard AS 4C: it pays 5"),
        (f"{HAND}\n8C\npay 4C\npay 6D\n\npay 9D", "line 6: cannot discard 9D: there is no attack"),
        ("enemy=JH\nhand=JH", "line 2: hand: JH is the enemy"),
    ],
)
def test_a_broken_rule_is_given_its_line(text, message):
    written = parse_record(text)
    with pytest.raises(InputError) as raised:
        written.record.position()
    assert str(written.located(raised.value)).startswith(message)


def test_a_missing_field_names_the_line_that_was_passed_over():
    with pytest.raises(NotationError, match="line 2, 'I held this hand 2C 3C', was taken as a"):
        Record.parse("Friday\nI held this hand 2C 3C\nenemy=JH")


@pytest.mark.parametrize(
    ("start", "parts", "whole"),
    [
        (HAND, "play 8C\ndiscard 4C\ndiscard 6D", "play 8C\ndiscard 4C 6D"),
        (HAND, "8C, pay AS, pay 4C\npay AS 4C 9D\n4S next JS", "8C\npay AS 4C 9D\n4S next JS"),
        (
            "players=4 hand=2C enemy=JH first_player=1",
            "yield\np1: pay X\npay X\np1: pay 10D",
            "yield\np1: discard X X 10D",
        ),
    ],
)
def test_a_payment_may_come_a_card_at_a_time(start, parts, whole):
    written = parse_record(f"{start}\n{parts}")
    assert written.record == Record.parse(f"{start}\n{whole}")
    assert written.record.position()
    assert written.rewritten(written.record) == written.text
    for kept in range(len(written.record.turns)):
        shorter = replace(written.record, turns=written.record.turns[:kept])
        assert Record.parse(written.rewritten(shorter)) == shorter


@pytest.mark.parametrize("line", ["Ann: play 8C", "8C", "plai 8C", "lost"])
def test_a_line_that_cannot_belong_to_a_position_makes_a_record(line):
    assert is_record(f"{HAND}\n{line}")


def test_a_position_line_is_not_taken_for_a_record():
    assert not is_record("hand=2C\n 3C\ndiscard = 4C\nyielded=yes enemy=JH # play 2C")


WORDS = "play discard drew healed next you p1 2C X JH hand enemy title lost 1 = : , ? \n # é ſ İ"  # noqa: RUF001


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=12), st.booleans())
def test_any_text_is_read_or_refused(words, has_start):
    try:
        record = Record.parse("hand=2C enemy=JH\n" * has_start + " ".join(words))
    except NotationError:
        return
    assert Record.parse(str(record)) == record
