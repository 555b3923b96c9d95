"""A record gives back what its owner knew, and refuses what cannot have happened."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from regicide_engine import Card, InputError, Layer, Move, Position, Record, Turn, parse_cards
from regicide_engine.position.view import view_of
from regicide_engine.record.fields import MAX_TURNS
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import Fact, Need
from tests.engine.playthroughs import RULE_SETS
from tests.engine.recorded import recorded_game, without_healed

SOLO = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH\n"
THREE = "players=3 hand=AS,4C,6D,7H,10C,X enemy=JS\n"
TABLES = pytest.mark.parametrize("players", [1, 2, 3, 4])


def moments_of(record):
    follower = Follower(record)
    return [follower.start, *(step.after for step in follower.steps)]


def positions_of(record):
    return [None if moment.is_won else moment.position() for moment in moments_of(record)]


@TABLES
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_rebuilt_view_is_the_engines_at_every_move(players, rules):
    for seed in range(6):
        record, positions = recorded_game(seed, players, RULE_SETS[rules], seat=seed % players)
        assert positions_of(Record.parse(str(record))) == positions
        assert record.lost or moments_of(record)[-1].is_over


@pytest.mark.parametrize("players", [1, 2])
def test_a_record_may_start_in_the_middle_of_a_game(players):
    for seed in range(8):
        record, positions = recorded_game(seed, players, RULE_SETS["weak enemies"], skip=5 + seed)
        assert positions_of(record) == positions


def named_layers(position):
    """What each tavern card may be, top first, as far as the position says."""
    return [layer.cards for layer in position.tavern for _ in range(layer.size)]


def facts_but_names(position):
    partners = tuple(replace(partner, known_cards=()) for partner in position.partners)
    return replace(position, discard=(), tavern=(), partners=partners)


@TABLES
def test_hearts_that_are_not_noted_blur_the_view_and_never_make_it_wrong(players):
    blurred_views = 0
    for seed in range(8):
        rules = RULE_SETS["weak enemies"]
        record, exact_positions = recorded_game(seed, players, rules, seat=seed % players)
        positions = positions_of(without_healed(record, random.Random(seed)))
        for blurred, exact in zip(positions, exact_positions, strict=True):
            if exact is None:
                continue
            blurred_views += blurred != exact
            assert view_of(blurred)[0].discard_size == len(exact.discard)
            assert facts_but_names(blurred) == facts_but_names(exact)
            assert Counter(blurred.discard) <= Counter(exact.discard)
            for said, true in zip(named_layers(blurred), named_layers(exact), strict=True):
                assert set(said) <= set(true)
            for said, true in zip(blurred.partners, exact.partners, strict=True):
                assert set(said.known_cards) <= set(true.known_cards)
    assert blurred_views


def test_what_is_discarded_after_a_blur_is_known_again():
    start = "hand=2H,5C,9S,10S enemy=JC discard=2C,3C,4C\n"
    position = Record.parse(start + "play 2H\ndiscard 10S").position()
    assert position.discard == parse_cards("10S")
    assert position.tavern[-1] == Layer(size=2)


def test_a_partners_draw_from_a_partly_named_layer_unnames_it():
    start = "players=2 hand=2D,5C,10S enemy=JC partners=3 tavern=6:JH\n"
    position = Record.parse(start + "play 2D, drew 9H").position()
    assert position.tavern == (Layer(size=4),)


def test_facts_that_follow_from_the_record_may_be_left_out():
    start = "hand=AH,2D,10C enemy=JH defeated=JC,JD discard=3C tavern=5\n"
    kill, draw = Follower(Record.parse(start + "play 10C\nplay 2D, drew 7S")).steps
    assert kill.turn.revealed == Card.parse("JS")
    assert draw.turn.drawn == parse_cards("7S JH")
    (heal,) = Follower(Record.parse("hand=9H,10S enemy=JC discard=3C,4D\nplay 9H")).steps
    assert (heal.turn.healed, heal.needs) == (parse_cards("3C 4D"), ())


def test_the_last_turn_may_wait_for_its_facts():
    follower = Follower(Record.parse("hand=AC,9D enemy=JH\nplay AC 9D, drew 2S"))
    drawn, revealed = follower.needs
    assert (drawn.fact, drawn.count, len(drawn.cards)) == (Fact.DRAWN, 7, 37)
    assert revealed == Need(Fact.REVEALED, 1, parse_cards("JC JD JS"))
    assert follower.is_waiting


def test_a_winning_move_needs_no_facts():
    text = "hand=10D enemy=KS damage=30 defeated=KC,KD,KH\nplay 10D"
    assert Follower(Record.parse(text)).now.is_won


def test_a_partner_who_cannot_pay_with_any_hand_has_lost():
    text = "players=2 hand=2C enemy=KS partners=1 first_player=1 tavern=9\nplay 3C"
    assert Follower(Record.parse(text)).now.is_over


@pytest.mark.parametrize(
    ("text", "field", "reason"),
    [
        (SOLO + "play 2C", "turns[0].move", "2C is not in the hand"),
        (SOLO + "play 4C 6D", "turns[0].move", "rules P1, P2, P3"),
        (SOLO + "yield", "turns[0].move", "rule P4"),
        (SOLO + "play 8C\nplay 4C", "turns[1].move", "attack of 10 must be paid first (rule A1)"),
        (SOLO + "play 8C\ndiscard 9D", "turns[1].move", "pays 9 of an attack of 10"),
        (SOLO + "play 6D\ndiscard 10S", "turns[0].drawn", "you draw 1 card here"),
        (SOLO + "play 6D drew 2C 3C", "turns[0].drawn", "you draw 1 card here, not 2"),
        (SOLO + "play 6D drew 4C", "turns[0].drawn", "4C: it is in your hand"),
        (SOLO + "play 6D drew QC", "turns[0].drawn", "QC: it is still in the castle"),
        (SOLO + "play 7H healed 2C", "turns[0].healed", "brings 0 cards back"),
        (SOLO + "play 8C revealed JS", "turns[0].revealed", "4 health left (rule D3)"),
        ("hand=10C enemy=JH\nplay 10C revealed QS", "turns[0].revealed", "one of JC JD JS, not QS"),
        ("hand=10C,2S enemy=JH\nplay 10C\nplay 2S", "turns[0].revealed", "name which of JC JD JS"),
        ("hand=2H enemy=JC discard=2C,3C,4C\n2H healed 2C", "turns[0].healed", "all of them"),
        ("hand=2H enemy=JC discard=2C,3C,4C\n2H healed 2C 5C", "turns[0].healed", "of the tavern"),
        ("hand=2D enemy=JC tavern=JH/9\n2D drew 5C 6C", "turns[0].drawn", "cannot have drawn 6C"),
        ("hand=2C enemy=KS jesters_left=0\n2C\nflip", "turns[1].move", "game is over"),
        (THREE + "play X next 1\nplay 4C", "turns[1].move", "partner 1 cannot hold 4C"),
        (THREE + "play X next 2\nplay X", "turns[1].move", "X: it is on the table"),
        (THREE + "play X next 3", "turns[0].move", "rule J1"),
        (THREE + "play X next 2\nyou: play 4C", "turns[1].seat", "partner 2's move"),
        (THREE + "play X next 1\nplay 2C\ndiscard 3C", "turns[2].move", "pays 3 of an attack"),
        (THREE + "play X next 1\nplay 2C 3C", "turns[1].move", "rules P1, P2, P3"),
        (THREE + "play X next 1\nflip", "turns[1].move", "rule J3"),
        (SOLO + "first_player=1", "first_player", "must be 0"),
        (SOLO + "discard=4C", "start.discard", "4C is also in hand"),
    ],
)
def test_a_broken_rule_is_named_with_its_turn(text, field, reason):
    with pytest.raises(InputError) as raised:
        Record.parse(text).position()
    assert raised.value.field == field
    assert reason in raised.value.reason


@TABLES
def test_a_record_with_one_wrong_card_is_refused_or_gives_a_sound_view(players):
    rng, refused = random.Random(players), 0
    record, _ = recorded_game(3, players, RULE_SETS["weak enemies"])
    for _ in range(30):
        at, card = rng.randrange(min(len(record.turns), 30)), Card(rng.randrange(53))
        turn = record.turns[at]
        changes = [{name: (card, *getattr(turn, name)[1:])} for name in ("healed", "drawn")]
        changes.append({"move": Move.parse(f"{rng.choice(['play', 'discard'])} {card}")})
        try:
            turns = (*record.turns[:at], replace(turn, **rng.choice(changes)))
            position = replace(record, turns=turns, lost=False).position()
        except InputError:
            refused += 1
        else:
            assert view_of(position)[0].players == players
    assert refused


def test_a_record_has_a_longest_length():
    turns = (Turn(Move.parse("yield")),) * (MAX_TURNS + 1)
    with pytest.raises(InputError, match="at most 1,000 turns"):
        Record(start=Position.parse("enemy=JH"), turns=turns)


@TABLES
def test_a_count_of_the_tavern_moves_only_cards_between_the_two_piles(players):
    record, positions = recorded_game(3, players, RULE_SETS["weak enemies"])
    for at in range(0, min(len(record.turns) - 1, 24), 3):
        real = positions[at + 1]
        size = sum(layer.size for layer in real.tavern)
        for count in (size, size // 2):
            turns = (*record.turns[:at], replace(record.turns[at], tavern_size=count))
            counted = Record.parse(str(replace(record, turns=turns, lost=False)))
            assert counted.turns == turns
            view, _ = view_of(position := counted.position())
            assert sum(size for size, _ in view.layers) == count
            assert view.discard_size == len(real.discard) + size - count
            assert facts_but_names(position) == facts_but_names(real)
            assert count != size or position == real
            assert Follower(counted).now.seat == moments_of(record)[at + 1].seat


def test_a_count_cannot_add_cards_to_the_game():
    with pytest.raises(InputError, match=r"turns\[0\].tavern_size: .* hold 32 cards between"):
        Record.parse(SOLO + "play 8C\ntavern 33").position()
