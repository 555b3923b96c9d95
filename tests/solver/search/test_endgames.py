"""Proved chances, against a plain expectimax and against the referee."""

import random
from collections import Counter
from dataclasses import astuple
from itertools import islice

import pytest

from benchmarks.endgames import solved_endgames
from regicide_engine import Card, Game, Layer, MoveKind, Partner, Position, Rules
from regicide_engine.cards import JESTER, cards_of
from regicide_engine.kernel.constants import ALL_HEARTS, NUMBERS, ROYALS
from regicide_solver import Objective, StopReason
from tests.solver.support import EVERY_MOVE, ask, best

KINGS = [Card.parse(name) for name in ("KC", "KD", "KH", "KS")]


def endgames(count, tavern_size):
    rng = random.Random(tavern_size)
    deck = [card for card in cards_of(NUMBERS | ROYALS) if card not in KINGS]
    for _ in range(count):
        enemy, *others = rng.sample(KINGS, 4)
        yield Position(
            hand=rng.sample(deck, rng.randint(2, 5)),
            enemy=enemy,
            defeated=others[: rng.choice([2, 3, 3])],
            damage=rng.randint(5, 39),
            shield=rng.randint(5, 20),
            tavern=(Layer(size=tavern_size),),
            jesters_left=0,
        )


def after(position, moves, seed=0):
    game = Game.sample(position, seed)
    for move in moves:
        game.play(move)
    return game


def can_win(position, moves):
    """For a game with no hidden card."""
    game = after(position, moves)
    return game.is_won or any(can_win(position, [*moves, move]) for move in game.legal_moves())


@pytest.fixture(scope="module")
def solved():
    cases = solved_endgames(seed=5, most_positions=400)
    left_to_luck = (case for case in cases if 0 < max(case[1].values()) < 1)
    return [*islice(cases, 80), *islice(left_to_luck, 20)]


def test_every_move_of_a_small_endgame_gets_its_true_chance(solver, solved):
    for position, values in solved:
        advice = ask(solver, position, top=EVERY_MOVE)
        found = {each.move: each.win_probability for each in advice.recommendations}
        assert found == pytest.approx(values, abs=1e-9), position
        assert list(found.values()) == sorted(found.values(), reverse=True)
        for each in advice.recommendations:
            assert astuple(each.win_range) == (each.win_probability,) * 2
            assert (each.win_probability in (0, 1)) == (values[each.move] in (0, 1))


def test_bounds_hold_when_there_is_no_time_to_finish(solver, solved, monkeypatch):
    monkeypatch.setattr("regicide_solver.search.endgames._FEWEST_STEPS", 40)
    monkeypatch.setattr("regicide_solver.search.endgames._STEPS_PER_SIMULATION", 0)
    unfinished = 0
    for position, values in solved:
        for each in ask(solver, position, simulations=20, top=EVERY_MOVE).recommendations:
            if each.win_range.low == each.win_range.high:
                assert each.win_probability == pytest.approx(values[each.move]), position
            else:
                assert 0 < each.win_probability < 1
                unfinished += 1
    assert unfinished > 50


def test_the_best_medal_gets_the_most_points(solver):
    for position, points in islice(solved_endgames(6, most_positions=400, per_jester=1), 100):
        found = best(solver, position, objective=Objective.BEST_MEDAL)
        gold, silver, bronze = astuple(found.medals)
        assert 3 * gold + 2 * silver + bronze == pytest.approx(max(points.values())), position
        assert points[found.move] == pytest.approx(max(points.values())), position


def test_unnamed_tavern_cards_are_drawn_from_all_that_are_unplaced(solver):
    line = "hand=AD enemy=KS defeated=KC,KD,KH damage=24 shield=20 tavern=1 jesters_left=0"
    others = [card for card in cards_of(NUMBERS | ROYALS) if str(card) not in ("AD", "KS")]
    killers = [card for card in others if card.value * (2 if "C" in str(card) else 1) >= 15]
    assert best(solver, line).win_probability == pytest.approx(len(killers) / len(others))


def test_two_players_who_can_work_out_all_cards_are_solved(solver):
    rng, found = random.Random(2), set()
    deck = [card for card in cards_of(NUMBERS | ROYALS) if str(card) != "KH"]
    for _ in range(40):
        cards = rng.sample(deck, len(deck))
        position = Position(
            players=2,
            hand=cards[:2],
            partners=(Partner(hand_size=2),),
            discard=cards[4:],
            defeated=[king for king in KINGS if str(king) != "KH"],
            tavern=(Layer(size=0),),
            enemy=Card.parse("KH"),
            damage=rng.randint(10, 30),
            shield=rng.randint(10, 20),
        )
        for each in ask(solver, position, top=EVERY_MOVE).recommendations:
            assert each.win_probability == can_win(position, [each.move]), position
            found.add(each.win_probability)
    assert found == {0, 1}


@pytest.mark.parametrize(
    "rules",
    [
        Rules(set_limit=18, ace_partner_limit=0, never_yield=True),
        Rules(set_limit=0, ace_partner_limit=6, yield_after_play=True, jesters=2),
    ],
)
def test_proofs_hold_under_house_rules(solver, rules):
    rng, found = random.Random(4), set()
    # No Hearts: after a Jester they would refill the tavern, and its cards are hidden.
    few_ranks = [card for card in cards_of(NUMBERS & ~ALL_HEARTS) if card.value in (1, 5, 7)]
    deck = [*cards_of((NUMBERS | ROYALS) & ~(1 << KINGS[2])), *[JESTER] * rules.jesters_for(2)]
    for _ in range(25):
        held = rng.sample(few_ranks + [JESTER] * rules.jesters_for(2), 4)
        position = Position(
            players=2,
            hand=held[:3],
            partners=(Partner(hand_size=1, yielded=rng.random() < 0.5),),
            discard=list((Counter(deck) - Counter(held)).elements()),
            tavern=(Layer(size=0),),
            enemy=KINGS[2],
            damage=rng.randint(15, 32),
            shield=rng.choice([13, 20]),
            rules=rules,
        )
        for each in ask(solver, position, top=EVERY_MOVE).recommendations:
            assert each.win_probability == can_win(position, [each.move]), position
            found.add(each.win_probability)
    assert found == {0, 1}


@pytest.mark.parametrize(
    ("hand", "rule", "chance"),
    [
        ("5H,5D", "set_limit=10", 1),
        ("5H,5D", "set_limit=9", 0),
        ("6H,6D", "set_limit=12", 1),
        ("AH,9D", "ace_partner_limit=9", 1),
        ("AH,9D", "ace_partner_limit=8", 0),
    ],
)
def test_a_last_blow_is_counted_on_only_if_the_house_rules_allow_it(solver, hand, rule, chance):
    line = "enemy=KD defeated=KC,KH,KS damage=30 shield=10 tavern=0 jesters_left=0 phase=discard"
    advice = ask(solver, f"hand={hand},10S {line} rules.{rule}", top=EVERY_MOVE)
    chances = {str(each.move): each.win_probability for each in advice.recommendations}
    assert chances["discard 10S"] == chance


def test_a_partner_who_cannot_see_the_hand_is_not_counted_on(solver):
    """The damage is enough only if the partner plays both cards at once."""
    line = "players=2 hand=2H,9C enemy=KH defeated=KC,KD,KS shield=20 tavern=9 partners=2:AC,9H"
    assert 0.5 < best(solver, line).win_probability < 1


def test_a_partner_with_a_known_kill_or_no_way_out_is_counted_on(solver):
    line = "players=3 hand=X,2H enemy=KS damage=20 defeated=KC,KD,KH partners=1:2C/1:10C tavern=0"
    found = ask(solver, line, top=EVERY_MOVE).recommendations
    chances = {str(each.move): each.win_probability for each in found}
    assert (chances["play X next 2"], chances["play X next 1"]) == (1, 0)


def test_an_unsolved_last_fight_is_played_to_its_end(solver):
    """Nobody can draw, so the game is won just if the partner's card is 10C."""
    line = "hand=2H enemy=KS damage=20 shield=20 defeated=KC,KD,KH tavern=3:10C,3H,4H,5H partners=1"
    for each in ask(solver, f"players=2 {line}", simulations=8000).recommendations:
        assert each.win_probability == pytest.approx(0.25, abs=0.025)


def test_a_last_fight_that_is_proved_lost_needs_no_search(solver):
    stats = ask(solver, "hand=2H,9S,10H enemy=KS defeated=KC,KD,KH jesters_left=0 tavern=0").stats
    assert (stats.stop_reason, stats.simulations) == (StopReason.DECIDED, 0)


def test_a_game_that_is_proved_lost_is_played_for_the_most_enemies(solver):
    advice = ask(solver, "hand=2H,3H,10C enemy=JH jesters_left=0 tavern=0", top=EVERY_MOVE)
    assert str(advice.recommendations[0].move) == "play 10C"
    assert {each.win_probability for each in advice.recommendations} == {0}


def test_a_certain_win_comes_true_whatever_is_drawn(solver):
    followed = 0
    for seed, position in enumerate(endgames(60, tavern_size=15)):
        if best(solver, position, simulations=4).win_probability == 1:
            game = Game.sample(position, seed)
            while not game.is_over:
                game.play(best(solver, game.position(), simulations=4).move)
            assert game.is_won, position
            followed += 1
    assert followed > 10


def test_the_planned_discard_keeps_a_proved_win(solver):
    line = "hand=8H,9C,10C,10H,10S enemy=KS defeated=KC,KD,KH damage=10 jesters_left=0"
    advice = ask(solver, line, top=EVERY_MOVE)
    assert advice.stats.stop_reason is StopReason.DECIDED
    (club,) = (each for each in advice.recommendations if str(each.move) == "play 10C")
    assert club.win_probability == 1
    game = after(Position.parse(line), [club.move])
    (discard,) = (move for move in game.legal_moves() if move.cards == club.planned_discard)
    assert discard.kind is MoveKind.DISCARD
    assert can_win(Position.parse(line), [club.move, discard])


SPARE_CARD = "enemy=KC health=10 defeated=KD,KH,KS jesters_left=0 tavern=3:AC,AH,AS/KS"


def test_a_payment_with_a_spare_card_is_listed_when_it_wins(solver):
    position = Position.parse(f"hand=2C,2H,2S,3H,3S,4D,KD phase=discard {SPARE_CARD}")
    found = best(solver, position)
    assert (found.win_probability, found.win_range.low) == (1, 1)
    assert found.move not in position.legal_moves()
    assert can_win(position, [found.move])
    assert not any(can_win(position, [move]) for move in position.legal_moves())


def test_a_spare_card_is_not_paid_when_it_adds_nothing(solver):
    position = Position.parse(f"hand=2C,10S,4D,KD phase=discard {SPARE_CARD}")
    listed = ask(solver, position, top=EVERY_MOVE).recommendations
    assert {each.move for each in listed} == set(position.legal_moves())
