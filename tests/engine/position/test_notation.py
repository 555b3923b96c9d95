"""The position line."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide_engine import (
    Card,
    Layer,
    Move,
    NotationError,
    Partner,
    Phase,
    Position,
    Rules,
    parse_cards,
)

repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=100)

cards = st.integers(0, 52).map(Card)
piles = st.lists(cards, max_size=4)
numbers = st.integers(-(2**31), 2**32)
sizes = st.none() | numbers
positions = st.builds(
    Position,
    players=numbers,
    hand=piles,
    enemy=cards,
    phase=st.sampled_from(Phase),
    damage=numbers,
    shield=numbers,
    table=piles,
    discard=piles,
    defeated=piles,
    tavern=st.lists(st.builds(Layer, size=sizes, cards=piles), max_size=3),
    jesters_left=sizes,
    partners=st.lists(
        st.builds(Partner, hand_size=sizes, known_cards=piles, yielded=st.booleans()), max_size=3
    ),
    yielded=st.booleans(),
    immunity_cancelled=st.booleans(),
    pending_shield=numbers,
    rules=st.builds(
        Rules,
        hand_limit=sizes,
        jesters=sizes,
        enemy_health_bonus=numbers,
        enemy_attack_bonus=numbers,
        solo_yield=st.booleans(),
        set_limit=st.integers(0, 18),
        ace_partner_limit=st.integers(0, 20),
        never_yield=st.booleans(),
        yield_after_play=st.booleans(),
    ),
)
FRAGMENTS = "enemy=JH hand= tavern= partners= version= = / : , ; # - 3 X as of yielded next play"


@repeatable
@given(positions)
def test_any_position_is_one_shell_safe_line_that_reads_back(position):
    line = str(position)
    assert re.fullmatch(r"[\w=,:/. -]+", line, re.ASCII)
    assert Position.parse(line) == position


@repeatable
@given(st.lists(st.sampled_from([*FRAGMENTS.split(), " ", "\n"]) | st.text(max_size=2)))
def test_any_text_is_read_or_refused(fragments):
    for parse in (Position.parse, Move.parse, parse_cards):
        with suppress(NotationError):
            parse("".join(fragments))


def test_a_stored_version_1_line_keeps_its_meaning():
    line = (
        "players=3 hand=AS,4C,X enemy=QS phase=discard damage=9 shield=2 table=9S discard=2C,JD "
        "defeated=QH tavern=QC/12/2:3C,3D,3H/- jesters_left=0 partners=4:JH:yielded/- yielded=yes "
        "immunity_cancelled=yes pending_shield=9 rules.hand_limit=5 rules.jesters=1 "
        "rules.enemy_health_bonus=-5 rules.enemy_attack_bonus=2 rules.solo_yield=yes"
    )
    position = Position(
        players=3,
        hand=parse_cards("X 4C AS"),
        enemy=Card.parse("QS"),
        phase=Phase.DISCARD,
        damage=9,
        shield=2,
        table=parse_cards("9S"),
        discard=parse_cards("2C JD"),
        defeated=parse_cards("QH"),
        tavern=(
            Layer(cards=parse_cards("QC")),
            Layer(size=12),
            Layer(size=2, cards=parse_cards("3C 3D 3H")),
            Layer(),
        ),
        jesters_left=0,
        partners=(Partner(hand_size=4, known_cards=parse_cards("JH"), yielded=True), Partner()),
        yielded=True,
        immunity_cancelled=True,
        pending_shield=9,
        rules=Rules(
            hand_limit=5, jesters=1, enemy_health_bonus=-5, enemy_attack_bonus=2, solo_yield=True
        ),
    )
    assert Position.parse(line) == Position.parse(f"version=1 {line}") == position
    assert str(position) == line


def test_a_file_may_be_untidy():
    text = (
        "\ufeff# Friday's game, where damage=lots\r\n\r\n"
        "ENEMY = jack of hearts\r\n"
        "  Hand = 4c + a♠,  # what is left\r\n"
        "table=\r\n"
        "tavern = 2 : 2c 3c / 10; Jesters-Left=1, yielded=TRUE\r\n"
    )
    line = "hand=AS,4C enemy=JH tavern=2:2C,3C/10 jesters_left=1 yielded=yes"
    assert str(Position.parse(text)) == line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "enemy: is required"),
        ("AS 4C enemy=JH", "expected key=value"),
        ("enemy=JH sheild=3", "unknown field 'sheild'; did you mean shield"),
        ("enemy=JH hand_limit=3", "did you mean rules.hand_limit"),
        ("enemy=JH zzz=3", "the fields are players, hand"),
        ("enemy=JH Enemy=JS", "'enemy' is given twice"),
        ("enemy=JH,JS", "enemy: expected one card"),
        ("enemy=JH hand=1Z", "hand: '1Z' is not a card"),
        ("enemy=JH damage=lots", "damage: expected a whole number"),
        ("enemy=JH damage=" + "9" * 5000, "damage: expected a whole number"),
        ("enemy=JH phase=pay", "phase: expected play or discard"),
        ("enemy=JH yielded=perhaps", "yielded: expected yes or no"),
        ("enemy=JH tavern=3/2:ZZ", "tavern[1].cards: 'ZZ' is not a card"),
        ("enemy=JH tavern=3//4", "tavern[1]: is blank"),
        ("enemy=JH tavern=AS:3", "tavern[0]: expected size:cards"),
        ("enemy=JH partners=2:ZZ", "partners[0].known_cards: 'ZZ'"),
        ("future=1 version=2", "version: 2 needs a newer release"),
        ("version=0 enemy=JH", "version: must be at least 1"),
    ],
    ids=lambda text: text[:30],
)
def test_errors_say_what_is_wrong(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        Position.parse(text)


@pytest.mark.parametrize("given", ["health=24", "HP=24", "health-left=24 damage=11"])
def test_health_is_read_in_place_of_damage(given):
    line = "enemy=QH rules.enemy_health_bonus=5"
    assert Position.parse(f"{given} {line}") == Position.parse(f"damage=11 {line}")
