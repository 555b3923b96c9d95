"""The CP-SAT discard planner."""

import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from regicide_engine import Card, Game, InputError, MoveKind, Phase, Position, Rules, parse_cards
from regicide_engine.cards import cards_of, format_cards, mask_of
from regicide_engine.kernel.constants import ALL_CARDS, JACK, NUMBERS, RANKS, ROYALS
from regicide_engine.position.packing import listed_discards
from regicide_solver.cp_sat import solved_discards
from regicide_solver.planner import DiscardObjective, DiscardPlan, plan_discard
from tests.oracle import tight_discards, total

DECK = cards_of(ALL_CARDS)
EVERY_PLAN = 10_000


def plans(hand, attack, **options):
    return [format_cards(plan.cards) for plan in plan_discard(parse_cards(hand), attack, **options)]


def brute_force(hand, attack):
    return sorted(sorted(cards) for cards in tight_discards([str(card) for card in hand], attack))


def test_fewest_cards_is_the_default_and_ties_go_to_the_least_value():
    assert plans("AS 4C 6D 9H KS", 10) == ["KS", "4C 6D", "AS 9H"]
    assert plans("5C 6D 9H", 10) == ["5C 6D", "5C 9H", "6D 9H"]


def test_least_value_ties_go_to_the_fewest_cards():
    objective = DiscardObjective.LEAST_VALUE
    assert plans("2C 3C 5C 10S QH", 10, objective=objective) == ["10S", "2C 3C 5C", "QH"]


def test_equal_plans_come_in_suit_order_however_the_hand_is_written():
    assert plans("10S 10H 10D 10C", 10) == plans("10C 10D 10H 10S", 10) == ["10C", "10D", "10H"]


def test_kept_cards_stay():
    assert plans("AS 4C 6D 10S", 10, keep=parse_cards("10S")) == ["4C 6D"]
    assert plans("AS 4C 6D 10S", 10, keep=parse_cards("10S 6D")) == []


@pytest.mark.parametrize("hand", ["", "X X", "4C 5C"])
def test_an_unpayable_attack_has_no_plan(hand):
    assert plans(hand, 10) == []


@pytest.mark.parametrize("hand", ["", "4C X"])
def test_no_attack_has_one_empty_plan(hand):
    assert plan_discard(parse_cards(hand), 0) == (DiscardPlan((), 0),)


def test_the_hand_with_the_most_covers_gets_them_all():
    hand = parse_cards("9C 9D 9H 9S 10C 10D 10H 10S JC JD JH JS")
    assert len(set(solved_discards(mask_of(hand), 52))) == 924


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"hand": parse_cards("4C 4C")}, "hand", "4C appears twice"),
        ({"hand": parse_cards("X X X")}, "hand", "X appears more than 2 times"),
        ({"hand": DECK[:13]}, "hand", "13 cards"),
        ({"hand": "4C"}, "hand", "tuple of Card"),
        ({"keep": parse_cards("5C")}, "keep", "5C is not in the hand"),
        ({"keep": parse_cards("X X")}, "keep", "X is not in the hand"),
        ({"keep": parse_cards("4C 4C")}, "keep", "4C appears twice"),
        ({"attack": -1}, "attack", "from 0 to 1000"),
        ({"attack": 1001}, "attack", "from 0 to 1000"),
        ({"attack": 1.5}, "attack", "whole number"),
        ({"objective": "least-value"}, "objective", "DiscardObjective"),
        ({"max_plans": 0}, "max_plans", "at least 1"),
    ],
)
def test_bad_input_names_its_field(changes, field, words):
    with pytest.raises(InputError, match=words) as caught:
        plan_discard(**{"hand": parse_cards("4C X"), "attack": 3, **changes})
    assert caught.value.field == field


@pytest.mark.parametrize("objective", DiscardObjective)
def test_plans_agree_with_brute_force(objective):
    rng = random.Random(objective.value)
    for _ in range(200):
        hand = rng.sample(DECK, rng.randint(0, 10))
        keep = hand[: rng.randint(0, 3)]
        attack = rng.randint(0, 40)
        found = plan_discard(hand, attack, keep=keep, objective=objective, max_plans=EVERY_PLAN)
        names = [sorted(map(str, plan.cards)) for plan in found]
        assert sorted(names) == brute_force(hand[len(keep) :], attack)
        assert [plan.value for plan in found] == [total(cards) for cards in names]
        measures = [(len(plan.cards), plan.value) for plan in found]
        if objective is DiscardObjective.LEAST_VALUE:
            measures = [measure[::-1] for measure in measures]
        assert measures == sorted(measures)
        assert plan_discard(hand, attack, keep=keep, objective=objective) == found[:3]


def test_covers_agree_with_the_kernel():
    rng = random.Random(1)
    enemy = Card.parse("KS")
    deck = [card for card in DECK if card != enemy]
    rules = Rules(hand_limit=10, enemy_attack_bonus=20)
    for _ in range(300):
        hand, attack = rng.sample(deck, rng.randint(0, 10)), rng.randint(1, 40)
        position = Position(
            players=4, hand=hand, enemy=enemy, phase=Phase.DISCARD, shield=40 - attack, rules=rules
        )
        assert solved_discards(mask_of(hand), attack) == kernel_discards(position)


def test_covers_agree_with_the_kernel_on_the_largest_hands():
    rng = random.Random(2)
    deck = [card for card in cards_of(NUMBERS | ROYALS) if card % RANKS <= JACK]
    rules = Rules(hand_limit=12, enemy_attack_bonus=20)
    for attack in range(4, 41, 4):
        hand = rng.sample(deck, 12)
        position = Position(
            hand=hand, enemy=Card.parse("KS"), phase=Phase.DISCARD, shield=40 - attack, rules=rules
        )
        assert solved_discards(mask_of(hand), attack) == kernel_discards(position)


def test_the_kernel_lists_what_cp_sat_does_for_any_attack():
    rng = random.Random(4)
    for attack in [*range(130), 1000]:
        hand = mask_of(rng.sample(DECK, rng.randint(0, 12)))
        assert listed_discards(hand, attack) == solved_discards(hand, attack)


def kernel_discards(position):
    moves = Game.sample(position, 0).legal_moves()
    return sorted(mask_of(move.cards) for move in moves if move.kind is MoveKind.DISCARD)


def test_threads_do_not_disturb_each_other():
    rng = random.Random(3)
    cases = [(rng.sample(DECK, 8), rng.randint(1, 20)) for _ in range(100)]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda case: solved_discards(mask_of(case[0]), case[1]), cases)
    for case, masks in zip(cases, answers, strict=True):
        assert sorted(sorted(map(str, cards_of(mask))) for mask in masks) == brute_force(*case)


def test_ctrl_c_still_reaches_python_after_a_solve():
    script = f"""
import signal
from regicide_solver.cp_sat import solved_discards
signal.signal({signal.SIGINT:d}, lambda *_: print("handled"))
solved_discards(0b1111, 5)
signal.raise_signal({signal.SIGINT:d})
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "handled\n"
