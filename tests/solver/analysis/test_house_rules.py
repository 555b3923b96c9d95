"""Lines and proofs under each house rule, against the oracle."""

from collections import Counter

import pytest

from regicide_engine import Deal, InputError, Rules
from regicide_engine.game import world_of
from regicide_engine.move import unpack_move
from regicide_solver.analysis import Budget, Conditions, Verdict
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.network.skills import judgement
from tests.solver.analysis.endgames import endgame, fewest_jesters, oracle_of
from tests.solver.analysis.support import medal_of, oracle_at_start, replayed

HOUSE_RULES = [
    {"hand_limit": 4},
    {"hand_limit": 12},
    {"jesters": 0},
    {"jesters": 1},
    {"enemy_health_bonus": 10},
    {"enemy_health_bonus": -15},
    {"enemy_attack_bonus": 2},
    {"enemy_attack_bonus": -10},
    {"solo_yield": True},
    {"solo_yield": True, "hand_limit": 4, "enemy_attack_bonus": -3},
    {"set_limit": 0},
    {"set_limit": 18},
    {"ace_partner_limit": 0},
    {"ace_partner_limit": 10},
]
each_rule = pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
ENDGAMES = 50


@pytest.fixture(scope="module")
def search():
    return OpenSearch(judgement(1))


@each_rule
def test_winning_lines_replay_in_the_oracle(analyst, rules):
    if rules.get("hand_limit") == 4:  # Otherwise hardly a deal can be won.
        rules = rules | {"enemy_health_bonus": -15, "enemy_attack_bonus": -8}
    budget, conditions = Budget(node_limit=500_000, fair_games=0), Conditions(rules=Rules(**rules))
    found = {n: analyst.analyze(Deal(n), budget=budget, conditions=conditions) for n in range(8)}
    won = {seed: each for seed, each in found.items() if each.verdict is Verdict.WINNABLE}
    assert len(won) >= 3
    for seed, analysis in won.items():
        medal = medal_of(oracle_at_start(seed, **rules), analysis.line)
        assert medal == analysis.medal.name.lower()


@each_rule
def test_small_games_are_lost_just_when_the_oracle_finds_no_win(search, rules):
    lost = Counter()
    for number in range(ENDGAMES):
        game, position = endgame(number, (2, 4), (0, 3), (1, 1), Rules(**rules))
        search.begin(world_of(game))
        list(search.run(None, None))
        if search.least_jesters:
            plain = oracle_of(game, position, number)
            plain.jesters_left = search.least_jesters - 1
            assert fewest_jesters(plain) is None, position
        if not search.is_lost:
            plain = oracle_of(game, position, number)
            replayed(plain, map(unpack_move, search.line))
            assert (plain.is_won, plain.jesters_used) == (True, search.least_jesters), position
        lost[search.is_lost] += 1
    assert min(lost[True], lost[False]) >= 5


def test_the_longest_game_fits_the_search(analyst):
    rules = Rules(enemy_health_bonus=40, enemy_attack_bonus=-10, solo_yield=True, hand_limit=12)
    budget = Budget(node_limit=500_000, fair_games=0)
    analysis = analyst.analyze(Deal(7), budget=budget, conditions=Conditions(rules=rules))
    assert analysis.verdict is Verdict.WINNABLE


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"rules": Rules(hand_limit=13)}, "rules.hand_limit"),
        ({"own_level": 2}, "own_level"),
        ({"blurred": "yes"}, "blurred"),
    ],
)
def test_bad_conditions_are_refused(given, fault):
    with pytest.raises(InputError, match=fault):
        Conditions(**given)
