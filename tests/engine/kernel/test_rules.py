"""Each numbered rule of docs/rules.md, against the compiled game."""

from dataclasses import replace

import pytest

from regicide_engine import (
    Card,
    Deal,
    Game,
    IllegalMoveError,
    Layer,
    Move,
    MoveKind,
    Phase,
    Position,
    Record,
    Rules,
    parse_cards,
)
from regicide_engine.cards import JESTER, cards_of, format_cards, sorted_cards
from regicide_engine.kernel.constants import NUMBERS, ROYALS
from regicide_engine.position.view import view_of


def game_at(line, top=""):
    """A game at a position. `top` lies, in that order, on a tavern of all the unnamed cards."""
    position = Position.parse(line)
    if top:
        layers = tuple(Layer(cards=(card,)) for card in parse_cards(top))
        rest = view_of(replace(position, tavern=layers))[0].discard_size - len(position.discard)
        position = replace(position, tavern=(*layers, Layer(size=rest)))
    return Game.sample(position, 0)


def play(game, *moves):
    """Make the moves, and return the effects of the last."""
    return [game.play(Move.parse(move)) for move in moves][-1]


def legal(game):
    return {str(move) for move in game.legal_moves()}


def names(cards):
    return format_cards(sorted_cards(cards))


def assert_refused(game, move):
    before = game.position()
    assert Move.parse(move) not in game.legal_moves()
    with pytest.raises(IllegalMoveError):
        play(game, move)
    assert game.position() == before


def test_s1_the_castle_is_jacks_then_queens_then_kings_each_in_random_order():
    orders = [(game.position().enemy, *game.castle) for game in map(Game, map(Deal, range(30)))]
    for order in orders:
        assert "".join(str(card)[0] for card in order) == "JJJJQQQQKKKK"
        assert set(order) == set(cards_of(ROYALS))
    assert all(len(set(enemies)) == 4 for enemies in zip(*orders, strict=True))


@pytest.mark.parametrize(
    ("players", "hand_limit", "in_tavern", "set_aside"),
    [(1, 8, 0, 2), (2, 7, 0, 0), (3, 6, 1, 0), (4, 5, 2, 0)],
)
def test_s2_everyone_is_dealt_a_full_hand_from_the_tavern(
    players, hand_limit, in_tavern, set_aside
):
    game = Game(players=players)
    assert [len(hand) for hand in game.hands] == [hand_limit] * players
    cards = sorted_cards([*game.tavern, *(card for hand in game.hands for card in hand)])
    assert cards == (*cards_of(NUMBERS), *[JESTER] * in_tavern)
    assert (game.position().jesters_left or 0) == set_aside


def test_seed_7_deals_the_published_cards():
    game = Game(Deal(7))
    assert names(game.hands[0]) == names(parse_cards("2C 6S 6H 5S AH 9D 9C AS"))
    assert format_cards([game.position().enemy, *game.castle[:3]]) == "JD JS JC JH"


@pytest.mark.parametrize(
    ("enemy", "attack", "health"), [("JH", 10, 20), ("QH", 15, 30), ("KH", 20, 40)]
)
def test_s3_enemy_attack_and_health(enemy, attack, health):
    effects = play(game_at(f"hand=AH enemy={enemy}"), "AH")
    assert (effects.attack_to_pay, effects.enemy_health_left) == (attack, health - 1)


@pytest.mark.parametrize(
    ("card", "value"), [("AD", 1), ("7D", 7), ("10D", 10), ("JD", 10), ("QD", 15), ("KD", 20)]
)
def test_s4_a_card_has_one_value_played_or_discarded(card, value):
    assert play(game_at(f"hand={card} enemy=KH"), card).damage == value
    paying = f"players=2 hand={card} enemy=KH phase=discard rules.enemy_attack_bonus=1"
    assert legal(game_at(f"{paying} shield={21 - value}")) == {f"discard {card}"}
    assert not legal(game_at(f"{paying} shield={20 - value}"))


def test_s4_a_jester_pays_nothing():
    assert not legal(game_at("players=3 hand=X enemy=JH phase=discard shield=9"))


def test_p1_one_card_from_the_hand():
    game = game_at("hand=2C,7D enemy=JH jesters_left=0")
    assert legal(game) == {"play 2C", "play 7D"}
    for move in ("2C 7D", "3C", "discard 7D"):
        assert_refused(game, move)


def test_p2_an_ace_goes_with_any_one_card_but_a_jester():
    game = game_at("players=3 hand=AC,AD,KS,X enemy=KH")
    pairs = {str(move) for move in game.legal_moves() if len(move.cards) > 1}
    assert pairs == {"play AC AD", "play AC KS", "play AD KS"}
    assert_refused(game, "AC X")
    assert_refused(game, "AC AD KS")
    assert play(game, "AD KS").damage == 21


@pytest.mark.parametrize(("rank", "most"), [("A", 2), (2, 4), (3, 3), (4, 2), (5, 2), (6, 1)])
def test_p3_a_set_of_one_rank_totals_at_most_ten(rank, most):
    cards = [f"{rank}{suit}" for suit in "CDHS"]
    game = game_at(f"hand={','.join(cards)} enemy=JH jesters_left=0")
    assert {len(move.cards) for move in game.legal_moves()} == set(range(1, most + 1))
    if most < len(cards):
        assert_refused(game, " ".join(cards[: most + 1]))


def test_p3_an_ace_does_not_join_a_set():
    assert_refused(game_at("hand=AC,2C,2D enemy=JH"), "AC 2C 2D")


def test_p4_a_yield_goes_straight_to_the_attack():
    game = game_at("players=2 hand=10C enemy=JH")
    effects = play(game, "yield")
    assert (effects.damage, effects.attack_to_pay) == (0, 10)
    assert legal(game) == {"discard 10C"}


def test_p4_no_yield_when_every_other_player_just_yielded():
    game = game_at("players=3 enemy=JH shield=10")
    play(game, "yield", "yield")
    assert_refused(game, "yield")


def test_p4_a_new_enemy_does_not_reset_the_yields():
    game = game_at("players=2 hand=10C,2C enemy=JH partners=7:yielded")
    assert play(game, "10C").defeats_enemy
    assert_refused(game, "yield")


def test_p4_a_seat_that_a_jester_skips_keeps_its_flag():
    game = game_at("players=3 hand=X,2C enemy=JH partners=6:yielded/6:yielded")
    play(game, "X next 0")
    assert_refused(game, "yield")


def test_p4_a_solo_player_cannot_yield():
    assert_refused(Game(), "yield")


@pytest.mark.parametrize(("card", "healed"), [("2H", 2), ("9H", 3)])
def test_w1_hearts_put_discards_under_the_tavern(card, healed):
    game = game_at(f"hand={card} enemy=JS discard=3C,4C,5C")
    before = tuple(game.tavern)
    assert play(game, card).cards_healed == healed
    assert tuple(game.tavern[:-healed]) == before
    assert names([*game.tavern[-healed:], *game.discard]) == "3C 4C 5C"


def test_w2_diamonds_deal_one_at_a_time_from_the_current_player_past_full_hands():
    game = game_at(
        "players=3 enemy=JH shield=10 partners=1:5D/1:9C rules.hand_limit=2",
        top="2C 3C 4C 5C 6C",
    )
    effects = play(game, "yield", "5D")
    assert [names(hand) for hand in game.hands] == ["4C 6C", "2C 5C", "3C 9C"]
    assert (effects.cards_drawn, effects.own_cards_drawn) == (5, 2)


def test_w2_dealing_ends_at_full_hands():
    assert play(game_at("hand=9D,2C enemy=JH"), "9D").cards_drawn == 7


def test_w2_an_empty_tavern_costs_nothing_and_is_not_refilled():
    game = game_at("hand=9D enemy=JH tavern=10C jesters_left=0")
    assert play(game, "9D").cards_drawn == 1
    assert not game.tavern
    assert legal(game) == {"discard 10C"}


def test_w3_hearts_act_before_diamonds():
    effects = play(game_at("hand=2H,2D enemy=JS tavern=0"), "2H 2D")
    assert (effects.cards_healed, effects.cards_drawn) == (4, 4)


def test_w4_clubs_deal_double_damage():
    assert play(game_at("hand=7C enemy=JH"), "7C").damage == 14


def test_w5_shields_add_up_and_last_until_the_enemy_falls():
    game = game_at("hand=4S,8S,2H,6D,9C,AH enemy=JH")
    assert play(game, "4S").attack_to_pay == 6
    assert play(game, "discard 6D", "8S").attack_to_pay == 0
    assert play(game, "2H").attack_to_pay == 0
    assert play(game, "9C").defeats_enemy
    assert play(game, "AH").attack_to_pay == 10


@pytest.mark.parametrize("suit", "CDHS")
def test_w6_an_enemy_is_immune_to_its_own_suit_only(suit):
    game = game_at(f"hand=2C,2D,2H,2S enemy=K{suit} tavern=20")
    effects = play(game, "2C 2D 2H 2S")
    powers = (effects.damage - 8, effects.cards_drawn, effects.cards_healed, effects.shield_added)
    assert powers == tuple(0 if power == suit else 8 for power in "CDHS")
    assert effects.power_blocked


def test_w_an_ace_pair_acts_at_its_total():
    effects = play(game_at("hand=AC,5S enemy=JH"), "AC 5S")
    assert (effects.damage, effects.shield_added) == (12, 6)


def test_d1_damage_adds_up_and_played_cards_stay_out_of_reach_of_hearts():
    game = game_at("hand=10S,5H enemy=JC")
    effects = play(game, "10S", "5H")
    assert (effects.enemy_health_left, effects.cards_healed) == (5, 0)
    assert names(game.table) == "5H 10S"


def test_d2_an_overkill_discards_the_enemy_and_loses_the_excess():
    game = game_at("hand=9C,2C enemy=JH damage=5 table=5S")
    effects = play(game, "9C")
    assert (effects.defeats_enemy, effects.exact_kill) == (True, False)
    assert (names(game.discard), names(game.table), game.position().damage) == ("5S 9C JH", "", 0)


def test_d2_an_exact_kill_tops_the_tavern_after_the_plays_own_draw():
    game = game_at("hand=2D enemy=JH damage=18", top="3C 4C 5C")
    assert play(game, "2D").exact_kill
    assert (names(game.hands[0]), format_cards(game.tavern[:2])) == ("3C 4C", "JH 5C")
    assert names(game.discard) == "2D"


def test_d3_the_winner_starts_a_new_turn_against_the_next_enemy():
    game = game_at("players=2 hand=10C,2C enemy=JH")
    next_enemy = game.castle[0]
    assert play(game, "10C").attack_to_pay == 0
    assert (game.seat, game.position().phase, game.position().enemy) == (0, Phase.PLAY, next_enemy)


def test_d4_a_royal_in_hand_has_its_suits_power():
    assert play(game_at("hand=QC enemy=KH"), "QC").damage == 30
    assert play(game_at("hand=QS enemy=KH"), "QS").attack_to_pay == 5


def test_d4_a_jack_is_not_the_ten_of_its_suit():
    game = game_at("hand=10S,JS enemy=QH")
    assert_refused(game, "10S JS")
    play(game, "JS")
    assert (names(game.hands[0]), names(game.table)) == ("10S", "JS")


def test_a1_only_discards_with_no_card_to_spare_are_listed():
    game = game_at("hand=AS,4C,6D,10S enemy=JH phase=discard jesters_left=0")
    assert legal(game) == {"discard 10S", "discard 4C 6D"}
    for move in ("discard AS 6D", "discard 10C", "10S"):
        assert_refused(game, move)


def test_a1_an_overpayment_is_accepted_and_may_empty_the_hand():
    game = game_at("hand=AS,4C,10S enemy=JH phase=discard")
    play(game, "discard AS 4C 10S")
    assert (names(game.hands[0]), names(game.discard)) == ("", "AS 4C 10S")


def test_a1_an_attack_of_zero_takes_no_discard():
    game = game_at("hand=10S,2C enemy=JH")
    play(game, "10S")
    assert game.position().phase is Phase.PLAY
    assert_refused(game, "discard 2C")


def test_a2_the_turn_passes_to_the_left():
    game = game_at("players=3 hand=10S enemy=JH phase=discard partners=1:10C/2:2H,10D")
    for moves, seat in (
        (["discard 10S"], 1),
        (["yield", "discard 10C"], 2),
        (["2H", "discard 10D"], 0),
    ):
        play(game, *moves)
        assert game.seat == seat


@pytest.mark.parametrize("seat", range(3))
def test_j1_a_jester_skips_the_attack_and_names_the_next_player(seat):
    game = game_at("players=3 hand=X,2C enemy=JH")
    assert_refused(game, "X next 3")
    effects = play(game, f"X next {seat}")
    assert (effects.damage, effects.attack_to_pay, effects.cancels_immunity) == (0, 0, True)
    assert (game.seat, game.position().phase) == (seat, Phase.PLAY)


def test_j1_the_immunity_is_lost_until_the_enemy_is_defeated():
    game = game_at("players=4 hand=X,X,10C enemy=JC")
    assert_refused(game, "X X")
    assert play(game, "X", "10C").damage == 20
    assert not game.position().immunity_cancelled


def test_j2_earlier_spades_shield_at_each_plays_whole_total():
    game = game_at(
        "players=4 hand=AS,4H,X,X enemy=KS shield=20 partners=1:3H/2:2S,2H/0",
    )
    play(game, "AS 4H", "3H", "2S 2H", "yield")
    assert (game.position().shield, game.position().pending_shield) == (20, 9)
    assert play(game, "X").shield_added == 9
    assert play(game, "X").shield_added == 0
    assert game.position().shield == 29


@pytest.mark.parametrize("suit", "CDH")
def test_j2_other_powers_do_not_act_afterwards(suit):
    game = game_at(f"players=3 hand=5{suit} enemy=J{suit} shield=10 discard=9S partners=1:X/1")
    play(game, f"5{suit}")
    before = tuple(game.tavern)
    play(game, "X")
    assert (game.position().damage, tuple(game.tavern)) == (5, before)


@pytest.mark.parametrize("phase", Phase)
def test_j3_a_flip_replaces_the_hand_and_the_step_goes_on(phase):
    game = game_at(f"hand=2C,3C enemy=JD phase={phase.value}")
    top = game.tavern[:8]
    assert play(game, "flip").cards_drawn == 8
    assert (names(game.hands[0]), names(game.discard)) == (names(top), "2C 3C")
    assert (game.position().phase, game.position().immunity_cancelled) == (phase, False)
    play(game, "flip")
    assert_refused(game, "flip")


def test_j3_a_flip_draws_only_as_far_as_the_tavern_goes():
    assert play(game_at("hand=2C enemy=JD tavern=3"), "flip").cards_drawn == 3


def test_j3_only_a_solo_player_flips():
    assert_refused(Game(players=4), "flip")


@pytest.mark.parametrize("flips", range(3))
def test_j4_a_win_records_the_jesters_used(flips):
    game = game_at("hand=2C enemy=KH defeated=KC,KD,KS damage=39")
    for _ in range(flips):
        play(game, "flip")
    play(game, str(game.hands[0][0]))
    assert (game.is_won, game.jesters_used) == (True, flips)


def test_e1_the_game_is_won_when_the_last_king_falls_not_when_it_is_turned_up():
    game = game_at("hand=KC,KD,AC enemy=KH defeated=KC,KD damage=30")
    assert not play(game, "KC").wins_game
    assert (game.is_over, game.enemies_defeated) == (False, 11)
    assert play(game, "AC KD").wins_game
    assert (game.is_over, game.is_won, game.enemies_defeated) == (True, True, 12)
    assert not legal(game)
    with pytest.raises(IllegalMoveError):
        play(game, "flip")


def test_e2_an_unpayable_attack_loses():
    game = game_at("hand=2C,9H enemy=JH jesters_left=0")
    assert play(game, "2C").loses_game
    assert (game.is_over, game.is_won) == (True, False)


def test_e2_a_player_who_can_neither_play_nor_yield_loses():
    assert game_at("players=2 enemy=JH partners=7:yielded").is_over
    assert not game_at("players=2 enemy=JH").is_over


def test_e2_an_empty_solo_hand_flips_or_loses():
    assert legal(game_at("enemy=JH jesters_left=1")) == {"flip jester"}
    assert game_at("enemy=JH jesters_left=0").is_over


def test_e2_a_jester_may_be_flipped_before_an_unpayable_attack_loses():
    game = game_at("hand=2C,9H enemy=JH jesters_left=1")
    assert not play(game, "2C").loses_game
    assert (game.is_over, legal(game)) == (False, {"flip jester"})


def test_k1_a_player_knows_their_hand_and_the_public_piles():
    game = game_at("players=3 hand=2C,3C,10H enemy=JH defeated=JS partners=4/5")
    play(game, "2C", "discard 10H")
    seen = game.position(1)
    assert names(seen.hand) == names(game.hands[1])
    assert [(p.hand_size, p.known_cards) for p in seen.partners] == [(5, ()), (1, ())]
    assert (names(seen.table), names(seen.discard), names(seen.defeated)) == ("2C", "10H JS", "JS")
    assert [layer.size for layer in seen.tavern] == [len(game.tavern)]


def test_k1_a_blurred_view_has_only_the_sizes_of_the_piles():
    game = game_at("hand=2H enemy=JS discard=3C,4C,5C")
    play(game, "2H")
    view, _ = view_of(game.position(blurred=True))
    assert (view.layers, view.discard, view.discard_size) == (((38, 0),), 0, 1)


def test_k2_the_set_that_hearts_return_is_a_new_layer():
    game = game_at("hand=2H enemy=JS discard=3C,4C,5C")
    play(game, "2H")
    top, bottom = game.position().tavern
    assert names(top.cards) == names(game.tavern[:-2])
    assert names(bottom.cards) == names(game.tavern[-2:])


def test_k3_an_exactly_defeated_royal_is_followed_into_a_partners_hand():
    game = game_at("players=2 hand=10C,10S enemy=JH defeated=JD,JS partners=2:2D")
    play(game, "10C")
    assert game.position().tavern[0] == Layer(size=1, cards=parse_cards("JH"))
    play(game, "10S", "2D")
    assert Card.parse("JH") in game.position(0).partners[0].known_cards


def test_k4_the_first_layer_is_mixed_with_the_other_hands():
    game = Game(players=2)
    (layer,) = game.position().tavern
    assert (layer.size, names(layer.cards)) == (26, names([*game.tavern, *game.hands[1]]))


def test_k4_a_partners_draw_is_one_of_the_layers_cards():
    game = game_at("players=2 enemy=JH shield=10 partners=1:AD tavern=2C,3C,4C/5C")
    play(game, "yield", "AD")
    assert game.position(0).tavern[0] == Layer(size=2, cards=parse_cards("2C 3C 4C"))


@pytest.mark.parametrize("limit", [1, 6, 12])
def test_h1_the_hand_limit_bounds_the_deal_and_the_flip(limit):
    game = Game(rules=Rules(hand_limit=limit))
    assert len(game.hands[0]) == play(game, "flip").cards_drawn == limit


@pytest.mark.parametrize("jesters", range(2))
def test_h2_fewer_jesters(jesters):
    rules = Rules(jesters=jesters)
    assert Game(rules=rules).position().jesters_left == jesters
    game = Game(players=4, rules=rules)
    assert sum(list(pile).count(JESTER) for pile in (game.tavern, *game.hands)) == jesters


@pytest.mark.parametrize("bonus", [-5, 5])
def test_h3_enemy_health_and_attack(bonus):
    rules = f"rules.enemy_health_bonus={2 * bonus} rules.enemy_attack_bonus={bonus}"
    effects = play(game_at(f"hand=AH enemy=QH {rules}"), "AH")
    assert (effects.enemy_health_left, effects.attack_to_pay) == (29 + 2 * bonus, 15 + bonus)


def test_h4_a_solo_player_may_yield_but_not_twice_in_a_row():
    game = game_at("hand=2H,3H enemy=JH shield=10 rules.solo_yield=yes")
    play(game, "yield")
    assert_refused(game, "yield")
    play(game, "2H")
    assert Move(MoveKind.YIELD) in game.legal_moves()


@pytest.mark.parametrize(("players", "jesters"), [(2, 1), (2, 2), (3, 2)])
def test_h2_more_jesters(players, jesters):
    game = Game(players=players, rules=Rules(jesters=jesters))
    assert sum(list(pile).count(JESTER) for pile in (game.tavern, *game.hands)) == jesters


@pytest.mark.parametrize(
    ("rule", "allowed", "refused", "reason"),
    [
        ("set_limit=18", "9C 9H", "AC 2C 2H", "an Ace goes with only one other card (rule P2)"),
        ("set_limit=17", "2C 2H", "9C 9H", "these total 18, and a set may total at most 17"),
        ("set_limit=0", "AC AH", "2C 2H", "no sets are allowed (rule H5)"),
        ("ace_partner_limit=2", "AC 2H", "AC 9H", "9H is worth 9, and an Ace's partner at most 2"),
        ("ace_partner_limit=0", "2C 2H", "AC AH", "Aces are played alone (rule H6)"),
        ("never_yield=yes", "2C", "yield", "nobody may yield (rule H7)"),
    ],
)
def test_h5_to_h7_change_what_is_legal_and_are_named_in_a_refusal(rule, allowed, refused, reason):
    game = game_at(f"players=2 hand=AC,AH,2C,2H,9C,9H enemy=JH rules.{rule}")
    with pytest.raises(IllegalMoveError) as refusal:
        play(game, refused)
    assert reason in refusal.value.reason
    play(game, allowed)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("6S 6H", "these total 12, and a set may total at most 10 (rule P3)"),
        ("6S 2C", "these differ in rank, and none is an Ace (rules P1, P2, P3)"),
        ("10C JC", "these differ in rank, and none is an Ace (rules P1, P2, P3)"),
        ("AC AH 2C", "an Ace goes with only one other card (rule P2)"),
    ],
)
def test_cards_that_do_not_go_together_are_told_why(cards, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        play(game_at("hand=AC,AH,2C,6S,6H,10C,JC enemy=QH"), cards)
    assert refusal.value.reason.endswith(f": {reason}")


def test_h7_a_player_with_no_card_and_no_yield_loses():
    assert game_at("players=2 enemy=JH rules.never_yield=yes").is_over


def test_h7_any_play_allows_yielding_again():
    start = "players=2 hand=AS,4C,4S,6D,6H,8C,10S enemy=JH"
    turns = "\nyield\ndiscard 10S\npartner 1: play 10C, revealed JS\npartner 1: yield"
    with pytest.raises(IllegalMoveError, match="rule P4"):
        Record.parse(start + turns).position()
    text = f"{start} rules.yield_after_play=yes{turns}\npartner 1: discard 10H"
    position = Record.parse(text).position()
    assert (position.yielded, position.partners[0].yielded) == (False, True)
    with pytest.raises(IllegalMoveError, match=r"since the last play \(rule H7\)"):
        position.effects(Move(MoveKind.YIELD))


WORKED_HANDS = "6C 10C AD 5S 4C 10S  6S 4H 2H 2S 2C AH  4D 5H 10H 3D X 10D"
WORKED_DRAWS = "3S 2D 9S 8C 8D 7H 3C 8H 9C"
WORKED_GAME = [
    # Enemy, seat from 1, play, total damage, attack to pay, its payment, other effects.
    ("JH", 1, "6C", 12, 10, "10C", {}),
    ("JH", 2, "6S", 18, 4, "4H", {}),
    ("JH", 3, "4D", 22, 0, "", {"cards_drawn": 4, "defeats_enemy": True, "exact_kill": False}),
    ("JC", 3, "5H", 5, 10, "10H", {"cards_healed": 5}),
    ("JC", 1, "AD 5S", 11, 4, "4C", {"cards_drawn": 5}),
    ("JC", 2, "2H 2S 2C", 17, 0, "", {"cards_healed": 3, "power_blocked": True}),
    ("JC", 3, "3D", 20, 0, "", {"exact_kill": True}),
    ("JS", 3, "X next 2", 0, 0, "", {"cancels_immunity": True}),
    ("JS", 2, "AH 9S", 10, 0, "", {"shield_added": 10}),
    ("JS", 3, "10D", 20, 0, "", {"exact_kill": True}),
    ("JD", 3, "JC", 20, 0, "", {"exact_kill": True}),
    ("QD", 3, "3S 3C", 12, 9, "9C", {}),
    ("QD", 1, "10S", 22, 0, "", {}),
    ("QD", 2, "7H", 29, 0, "", {}),
    ("QD", 3, "yield", 29, 0, "", {}),
    ("QD", 1, "2D", 31, 0, "", {"cards_drawn": 0, "defeats_enemy": True}),
]


def test_the_worked_game():
    top = parse_cards(f"{WORKED_HANDS} {WORKED_DRAWS}")
    tavern = (*top, *(card for card in cards_of(NUMBERS) if card not in top))
    castle = parse_cards("JH JC JS JD QD QC QH QS KC KD KH KS")
    game = Game(Deal(tavern=tavern, castle=castle), players=3)
    for enemy, seat, move, damage, attack, payment, others in WORKED_GAME:
        before = game.position()
        assert (str(before.enemy), game.seat + 1) == (enemy, seat)
        effects = play(game, move)
        assert (before.damage + effects.damage, effects.attack_to_pay) == (damage, attack)
        assert {name: getattr(effects, name) for name in others} == others
        if payment:
            play(game, f"discard {payment}")
    assert game.enemies_defeated == 5
