"""Cards, moves and their spellings."""

import copy
import pickle
import subprocess
import sys

import pytest

from regicide_engine import Card, InputError, Move, MoveKind, NotationError, parse_cards
from regicide_engine.cards import JESTER, cards_of, format_cards, mask_of
from regicide_engine.kernel.constants import ALL_CARDS, JESTERS
from regicide_engine.move import pack_move, unpack_move
from tests import oracle


def test_names_indices_and_values_match_the_oracle():
    for index, name in enumerate(oracle.DECK):
        card = Card(index)
        assert (str(card), card.value) == (oracle.face(name), oracle.value(name))
        assert Card.parse(str(card).lower()) == eval(repr(card)) == card


def test_a_card_behaves_as_a_value():
    ace = Card.parse("AC")
    assert ace
    assert f"{ace}|{ace:>3}" == "AC| AC"
    assert repr(pickle.loads(pickle.dumps(ace))) == repr(copy.deepcopy(ace)) == repr(ace)
    assert Card(53) == Card(52) == JESTER


@pytest.mark.parametrize("index", [-1, 54, "AS", 1.0, True])
def test_a_card_needs_an_index_in_the_deck(index):
    with pytest.raises(InputError):
        Card(index)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("", ""),
        ("  qd\t", "QD"),
        ("Th tS", "10H 10S"),
        ("1s 10s s1 s10", "AS 10S AS 10S"),
        ("A♠ 10♥\ufe0f ♦\ufe0e7 2♧ 3❤", "AS 10H 7D 2C 3H"),
        ("x Joker JESTER", "X X X"),
        ("AS,4C + 4s,, 6d\r\n", "AS 4C 4S 6D"),
        ("ac10d", "AC 10D"),
        ("cad10x", "AC 10D X"),
        ("s110h", "AS 10H"),
        ("jsjoker", "JS X"),
        ("8 of diamonds", "8D"),
        ("Ace of Spades, king hearts 2c ten of club", "AS KH 2C 10C"),
        ("[4H, 6D, TH]", "4H 6D 10H"),
        ("""['4H', "6D"] (2C) {3C} “4C” `5C`""", "4H 6D 2C 3C 4C 5C"),
        ("4H; 6D | 7D/8D & 9D.", "4H 6D 7D 8D 9D"),
        ("Ace of Spades and 10 of Hearts, AND queen_of_clubs", "AS 10H QC"),
        ("４Ｈ，６ｄ、１０Ｈ\u3000Ｘ", "4H 6D 10H X"),  # noqa: RUF001
        ("\u200e4\u200bH\xa0\u0666D", "4H 6D"),
        ("\U0001f0a1\U0001f0ba \U0001f0cf", "AS 10H X"),
        ("10 ♥ spade 4 7clubs", "10H 4S 7C"),
    ],
)
def test_spellings(text, cards):
    assert format_cards(parse_cards(text)) == cards


@pytest.mark.parametrize(
    "text",
    [
        "A",
        "S",
        "11H",
        "0H",
        "1 0H",
        "AZ",
        "4C5",
        "4 5 S H",
        "2 H3",
        "A,S",
        "kings",
        "8 of",
        "2H-5H",
    ],
)
def test_doubtful_text_is_refused(text):
    with pytest.raises(NotationError, match="is not a card") as caught:
        parse_cards(text, "hand")
    assert caught.value.field == "hand"


def test_a_letter_that_only_looks_right_is_named():
    with pytest.raises(NotationError, match="it has a CYRILLIC CAPITAL LETTER ES"):
        parse_cards("4\u0421")


@pytest.mark.parametrize("text", ["", "AS 4C"])
def test_one_card_means_one(text):
    with pytest.raises(NotationError, match="expected one card"):
        Card.parse(text)


def test_errors_echo_little_and_no_control_characters():
    with pytest.raises(NotationError) as caught:
        parse_cards("\x1b[2J" + "z" * 10_000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 150


def test_masks_read_back_by_rank_then_suit():
    cards = parse_cards("X KC 2S X 2C AH 10D")
    assert format_cards(cards_of(mask_of(cards))) == "AH 2C 2S 10D KC X X"
    assert mask_of([JESTER]) == 1 << 52
    assert mask_of([JESTER, JESTER]) == JESTERS
    assert cards_of(1 << 53) == (JESTER,)
    assert mask_of(cards_of(ALL_CARDS)) == ALL_CARDS


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("4c+as", "play AS 4C"),
        (" PLAY  8 of diamonds ", "play 8D"),
        ("x", "play X next 0"),
        ("play joker next 3", "play X next 3"),
        ("discard x,10h,x", "discard 10H X X"),
        ("Yield", "yield"),
        ("flip", "flip jester"),
        ("flip_jester", "flip jester"),
    ],
)
def test_moves_read_back_from_text_and_from_integers(text, written):
    move = Move.parse(text)
    assert str(move) == written
    assert Move.parse(written) == eval(repr(move)) == unpack_move(pack_move(move)) == move


@pytest.mark.parametrize(
    "text",
    ["", "play", "discard", "yield AS", "flip 2C", "AS AS", "AS next 1", "X next 4", "pley AS"],
)
def test_malformed_moves_are_refused(text):
    with pytest.raises(NotationError) as caught:
        Move.parse(text, "move")
    assert caught.value.field == "move"


def test_a_move_checks_its_types():
    with pytest.raises(InputError, match="kind"):
        Move("yield")
    with pytest.raises(InputError, match="cards"):
        Move(MoveKind.PLAY, ("AS",))


def test_reading_and_checking_a_position_loads_no_numpy():
    script = """
import sys
from regicide_engine import Position
from regicide_engine.position.view import view_of
view_of(Position.parse("hand=AS enemy=JH"))
print(sorted({"numpy"} & sys.modules.keys()))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "[]\n"


def test_a_card_has_its_rank_and_suit_as_written():
    cards = parse_cards("10H AC QS X")
    assert [(c.rank, c.suit) for c in cards] == [("10", "H"), ("A", "C"), ("Q", "S"), ("X", "")]
