"""Checking a position and filling its gaps."""

from dataclasses import replace

import pytest

from regicide_engine import (
    IllegalMoveError,
    InputError,
    Layer,
    Move,
    Partner,
    Position,
    Rules,
    parse_cards,
)
from regicide_engine.cards import cards_of, format_cards, mask_of
from regicide_engine.game import position_of
from regicide_engine.kernel.constants import FIRST_JESTER, JESTERS, NUMBERS, ROYALS
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from tests.engine.playthroughs import RULE_SETS, playthrough
from tests.engine.positions import possible_positions

OPENING = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"


def view_at(line):
    return view_of(Position.parse(line))[0]


def warnings_of(line):
    return view_of(Position.parse(line))[1]


def mask(text):
    return mask_of(parse_cards(text))


def numbers_but(text):
    return format_cards(cards_of(NUMBERS & ~mask(text)))


@pytest.mark.parametrize("line", [OPENING, "players=4 hand=AS,2S,3S,4S,X enemy=JD"])
def test_an_opening_position_assumes_nothing(line):
    assert warnings_of(line) == ()


def test_an_absent_tavern_takes_the_number_cards_and_beaten_royals_are_discarded():
    view, warnings = view_of(Position.parse("hand=2C,JS,QD enemy=QH defeated=QC"))
    assert view.layers == ((39, NUMBERS & ~mask("2C")),)
    assert (view.discard, view.discard_size) == (mask("JC JD JH QC"), 4)
    assert view.castle == mask("QS KC KD KH KS")
    assert warnings == (
        "assuming that the tavern has 39 cards",
        "assuming that the discard pile has the fallen JC JD JH QC",
        "assuming that you still have both Jesters",
    )


def test_a_sketch_with_no_hand_says_that_it_is_taken_as_empty():
    assert "assuming that your hand is empty" in warnings_of("enemy=JH")


def test_an_absent_tavern_leaves_partners_their_cards():
    view, warnings = view_of(Position.parse("players=3 hand=2C enemy=JH partners=2:3C/-"))
    assert view.hand_sizes == (1, 2, 6)
    assert view.layers == ((32, NUMBERS & ~mask("2C 3C") | mask("X")),)
    assert "assuming that partner 2 has a full hand" in warnings


def test_partners_hold_beaten_royals_if_no_other_cards_are_left():
    view = view_at(f"players=2 enemy=QH partners=2 discard={numbers_but('2C')}")
    assert (view.layers, view.discard_size) == ((), 42)
    assert view.unplaced == mask("2C JC JD JH JS")


def test_pile_sizes_alone_give_a_blurred_view():
    view, warnings = view_of(Position.parse("hand=2C,9D,QS enemy=KH tavern=14 jesters_left=1"))
    assert (view.layers, view.discard, view.discard_size) == (((14, 0),), 0, 31)
    assert view.unplaced.bit_count() == 45
    assert warnings == (
        "assuming 14 unnamed cards in the tavern, 31 in the discard pile",
        "assuming that no other King has fallen",
    )


def test_cards_that_can_be_in_one_place_only_are_named_there():
    assert view_at("enemy=JH tavern=0").discard == NUMBERS
    assert view_at("enemy=JH tavern=2C/39:3C").layers[1] == (39, NUMBERS & ~mask("2C"))
    view = view_at(f"players=3 enemy=JH partners=0/3:X tavern={numbers_but('2C 3C')}")
    assert (view.hands, view.unplaced) == ((0, 0, mask("2C 3C X")), 0)


def test_a_card_known_to_be_in_a_layer_is_not_put_in_doubt():
    view = view_at("players=2 enemy=JH tavern=33:2C")
    assert (view.layers, view.unplaced) == (((33, mask("2C")),), NUMBERS & ~mask("2C"))


def test_the_cards_of_a_used_up_layer_are_with_partners():
    view = view_at("players=2 enemy=JH partners=2 tavern=0:2C/20")
    assert (view.hands[1], len(view.layers)) == (mask("2C"), 1)
    view = view_at("players=3 enemy=JH partners=2/2 tavern=0:2C,X/37")
    assert (view.layers, view.unplaced) == (((37, NUMBERS & ~mask("2C")),), mask("2C X"))


def test_knowledge_that_a_view_cannot_hold_is_dropped_with_a_warning():
    view, warnings = view_of(Position.parse("players=3 enemy=JH tavern=0:2C/10"))
    assert view.unplaced & mask("2C")
    assert "the solver cannot use the fact that your partners hold 2C" in warnings


def test_nothing_to_pay_is_no_error():
    view, warnings = view_of(Position.parse("enemy=JH phase=discard shield=10"))
    assert not view.paying
    assert any(warning.startswith("there is no attack") for warning in warnings)
    assert view_at("players=2 enemy=JH phase=discard shield=10").paying


@pytest.mark.parametrize(
    ("line", "kept"), [("enemy=JS", 5), ("enemy=JH", 0), ("enemy=JS immunity_cancelled=yes", 0)]
)
def test_a_pending_shield_needs_an_immune_spade(line, kept):
    view, warnings = view_of(Position.parse(f"players=3 pending_shield=5 {line}"))
    assert view.pending_shield == kept
    assert any("no shield waits" in warning for warning in warnings) == (not kept)


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("immunity_cancelled=yes", "a solo Jester does not (rule J3)"),
        ("immunity_cancelled=yes players=2", "this game has no Jester"),
        ("immunity_cancelled=yes players=2 rules.jesters=1", None),
        ("yielded=yes", "nobody may yield"),
        ("yielded=yes rules.solo_yield=yes", None),
        ("players=2 partners=7:yielded rules.never_yield=yes", "nobody may yield"),
    ],
)
def test_a_switch_that_these_rules_never_set_gets_a_warning(line, warning):
    found = [text for text in warnings_of(f"enemy=JH {line}") if "assuming" not in text]
    assert [warning in text for text in found] == [True] * bool(warning)


def test_a_jester_on_the_table_with_the_immunity_in_force_gets_a_warning():
    assert "although a Jester" in warnings_of("players=3 enemy=JH table=X")[-1]


@pytest.mark.parametrize(
    ("line", "implied"),
    [
        ("enemy=JC table=4S,3H", {"damage": 7, "shield": 4}),
        ("enemy=JC table=4S,3H damage=7", {"shield": 4}),
        ("enemy=JC table=4S,3H damage=7 shield=4", {}),
        ("players=4 enemy=JS table=7S damage=7", {"pending_shield": 7}),
        ("players=4 enemy=JS table=7S,X damage=7 immunity_cancelled=yes", {"shield": 7}),
        ("players=4 enemy=JS table=X immunity_cancelled=yes", {}),
        ("players=2 enemy=JS table=7S damage=7", {}),
        ("enemy=JS table=7S damage=7", {}),
    ],
)
def test_a_total_left_at_0_despite_the_table_gets_a_warning(line, implied):
    assert [warning for warning in warnings_of(line) if "on the table make" in warning] == [
        f"the {field.replace('_', ' ')} counts as 0, but the cards on the table make it {least} "
        "or more; give it too"
        for field, least in implied.items()
    ]


@pytest.mark.parametrize("players", range(1, 5))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_real_game_gets_no_warning_about_its_table(players, rules):
    for seed in range(5):
        for game, *_ in playthrough(seed, players, RULE_SETS[rules]):
            if not game.is_won:
                assert not any(
                    "on the table make" in warning for warning in view_of(game.position())[1]
                )


def test_enemy_health_follows_the_house_rule():
    assert Position.parse("enemy=QD rules.enemy_health_bonus=-5").full_health == 25


@pytest.mark.parametrize(
    ("line", "field", "words"),
    [
        ("enemy=10H", "enemy", "10H"),
        ("enemy=X", "enemy", "X"),
        ("enemy=JH players=0", "players", "from 1 to 4"),
        ("enemy=JH players=5", "players", "from 1 to 4"),
        ("enemy=JH hand=2C,2C", "hand", "2C appears twice"),
        ("enemy=JH hand=2C discard=2C", "discard", "2C is also in hand"),
        ("enemy=JH table=2C tavern=3/2C", "tavern[1].cards", "2C is also on the table"),
        ("enemy=JH hand=JH", "hand", "JH is the enemy"),
        ("enemy=JH hand=QS", "hand", "QS cannot have been beaten"),
        (OPENING.replace("AS", "AS,AC"), "hand", "9 cards"),
        ("enemy=JH discard=X", "discard", "set aside"),
        ("enemy=JH players=2 hand=X", "hand", "0 Jesters"),
        ("enemy=JH players=3 hand=X table=X", "table", "1 Jester"),
        ("enemy=JH players=4 hand=X,X,X", "hand", "2 Jesters"),
        ("enemy=JH damage=20", "damage", "JH has 20 health"),
        ("enemy=JH damage=-1", "damage", "-1"),
        ("enemy=JH damage=5 rules.enemy_health_bonus=-15", "damage", "JH has 5 health"),
        ("enemy=JH shield=501", "shield", "501"),
        ("enemy=JH pending_shield=-1", "pending_shield", "-1"),
        ("enemy=JH defeated=2C", "defeated", "2C is not a royal"),
        ("enemy=JH defeated=JH", "defeated", "JH is the enemy"),
        ("enemy=JH defeated=KS", "defeated", "KS cannot"),
        ("enemy=JH defeated=JS,JS", "defeated", "JS appears twice"),
        ("enemy=JH tavern=41", "tavern", "41 more cards"),
        ("enemy=JH tavern=-1", "tavern[0].size", "-1"),
        ("enemy=JH tavern=1:2C,3C", "tavern[0].cards", "2 cards for a layer of 1"),
        ("enemy=JH tavern=0" + "/0" * 54, "tavern", "55 layers"),
        ("enemy=JH players=2 partners=1 tavern=0:2C/0:3C", "tavern[1].cards", "no room"),
        ("enemy=JH players=2 tavern=34", "tavern", "41 more cards"),
        (f"enemy=JH players=2 discard={numbers_but('2C')}", "partners", "7 more cards"),
        ("enemy=JH partners=3", "partners", "has 0"),
        ("enemy=JH players=3 partners=3", "partners", "has 2"),
        ("enemy=JH players=2 partners=8", "partners[0].hand_size", "from 0 to 7"),
        ("enemy=JH players=3 partners=-/1:2C,3C", "partners[1].known_cards", "2 cards"),
        ("enemy=JH jesters_left=3", "jesters_left", "from 0 to 2"),
        ("enemy=JH jesters_left=2 rules.jesters=1", "jesters_left", "from 0 to 1"),
        ("enemy=JH players=4 jesters_left=1", "jesters_left", "must be 0"),
        ("enemy=JH rules.hand_limit=0", "rules.hand_limit", "from 1 to 12"),
        ("enemy=JH players=4 rules.hand_limit=11", "rules.hand_limit", "from 1 to 10"),
        ("enemy=JH players=3 rules.jesters=3", "rules.jesters", "from 0 to 2"),
        ("enemy=JH rules.set_limit=19", "rules.set_limit", "from 0 to 18"),
        ("enemy=JH rules.ace_partner_limit=-1", "rules.ace_partner_limit", "from 0 to 20"),
        ("enemy=JH rules.never_yield=1 rules.solo_yield=1", "rules.never_yield", "contradicts"),
        ("enemy=JH rules.enemy_health_bonus=-20", "rules.enemy_health_bonus", "from -19 to 40"),
        ("enemy=JH rules.enemy_attack_bonus=21", "rules.enemy_attack_bonus", "from -10 to 20"),
    ],
    ids=lambda text: text[:50],
)
def test_an_impossible_position_names_its_field(line, field, words):
    with pytest.raises(InputError, match=words) as caught:
        view_at(line)
    assert caught.value.field == field


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"players": "2"}, "players"),
        ({"players": True}, "players"),
        ({"hand": "AS"}, "hand"),
        ({"table": (3,)}, "table"),
        ({"enemy": None}, "enemy"),
        ({"phase": "play"}, "phase"),
        ({"damage": 1.0}, "damage"),
        ({"shield": 10**5000}, "shield"),
        ({"tavern": 14}, "tavern"),
        ({"tavern": (Layer(size="3"),)}, "tavern[0].size"),
        ({"partners": (None,)}, "partners"),
        ({"players": 2, "partners": (Partner(yielded=1),)}, "partners[0].yielded"),
        ({"yielded": "no"}, "yielded"),
        ({"immunity_cancelled": None}, "immunity_cancelled"),
        ({"rules": None}, "rules"),
        ({"rules": Rules(solo_yield="no")}, "rules.solo_yield"),
    ],
)
def test_a_wrong_type_names_its_field(changes, field):
    with pytest.raises(InputError) as caught:
        view_of(replace(Position.parse("enemy=JH"), **changes))
    assert caught.value.field == field


@pytest.fixture(scope="module")
def views():
    return [view_of(position)[0] for position in possible_positions(2000)]


def sets_of(view):
    return [*view.hands, view.table, view.discard, *(c for _, c in view.layers), view.unplaced]


def test_every_card_is_in_one_set_and_has_one_slot(views):
    for view in views:
        jesters = view.jesters if view.players > 1 else 0
        deck = NUMBERS | ROYALS | ((1 << jesters) - 1) << FIRST_JESTER
        sets = [*sets_of(view), view.castle, 1 << view.enemy]
        assert (sum(sets), sum(map(int.bit_count, sets))) == (deck, deck.bit_count())
        slots = sum(view.hand_sizes) + view.discard_size + sum(size for size, _ in view.layers)
        assert slots + view.table.bit_count() == sum(map(int.bit_count, sets_of(view)))
        assert all(size > 0 for size, _ in view.layers)


def test_the_first_jester_has_the_lower_bit(views):
    for view in views:
        holders = [cards for cards in sets_of(view) if cards & JESTERS]
        assert not holders or holders[0] >> FIRST_JESTER & 1


def test_a_view_reads_back_from_its_position(views):
    for view in views:
        again, warnings = view_of(position_of(pack_view(view), view.rules))
        assert again == view
        assert view.unplaced or not any("assuming" in warning for warning in warnings)


def test_official_rules_are_left_unsaid():
    assert view_at(f"{OPENING} rules.hand_limit=8 rules.jesters=2").rules == Rules()


def test_a_position_lists_its_moves_and_tells_their_effects():
    position = Position.parse("hand=AS,8C enemy=QH damage=3 shield=4 jesters_left=0")
    assert set(map(str, position.legal_moves())) == {"play AS", "play 8C", "play AS 8C"}
    effects = position.effects(Move.parse("AS 8C"))
    assert (effects.damage, effects.enemy_health_left, effects.attack_to_pay) == (18, 9, 2)
    assert (position.health_left, position.full_attack, position.attack_due) == (27, 15, 11)
    with pytest.raises(IllegalMoveError, match="rule P4"):
        position.effects(Move.parse("yield"))
