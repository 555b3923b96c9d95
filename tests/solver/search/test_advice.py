import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import pytest

from regicide_engine import Deal, Game, InputError, Move, MoveKind, Position, Rules
from regicide_solver import Limit, Objective, Options, Solver, StopReason, cp_sat, plan_discard
from regicide_solver.network.calibration import log_odds
from regicide_solver.search import threads
from tests import ROOT
from tests.engine.positions import possible_positions
from tests.solver.support import EVERY_MOVE, ask, best, turns

OPENING = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
LAST_KING = "enemy=KS defeated=KC,KD,KH"
TABLE_SIZES = [1, 2, 3, 4]


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_a_large_top_lists_every_legal_move_best_first(solver, players):
    for game in turns(solver, 3, players):
        advice = ask(solver, game.position(), simulations=20, top=EVERY_MOVE)
        moves = [each.move for each in advice.recommendations]
        chances = [each.win_probability for each in advice.recommendations]
        assert sorted(map(str, moves)) == sorted(map(str, {*game.legal_moves(), moves[0]}))
        assert chances == sorted(chances, reverse=True)
        visits = sum(each.visits for each in advice.recommendations)
        assert visits == advice.stats.simulations or (players, moves[0].kind) == (
            1,
            MoveKind.DISCARD,
        )
        for each in advice.recommendations:
            assert each.win_probability == 1 or not each.effects.wins_game
            assert each.win_probability == 0 or not each.effects.loses_game
            assert each.win_range.low <= each.win_probability <= each.win_range.high
            if players == 1:
                assert min(astuple(each.medals)) >= 0
                assert sum(astuple(each.medals)) == pytest.approx(each.win_probability)
            else:
                assert each.medals is None


def test_any_position_gets_its_legal_moves_or_a_reason(solver):
    for position in possible_positions(300, seed=4):
        advice = ask(solver, position, simulations=12, top=EVERY_MOVE)
        legal = position.legal_moves()
        moves = [each.move for each in advice.recommendations]
        assert set(moves) == {*legal, *moves[:1]}, position
        assert all(map(position.effects, moves))
        assert all(0 <= each.win_probability <= 1 for each in advice.recommendations), position
        assert legal or advice.warnings[-1].startswith("No "), position


def test_a_seed_repeats_whatever_was_searched_before_and_however_it_is_sliced(solver, monkeypatch):
    expected = ask(Solver(), OPENING, simulations=700)
    assert (expected.stats.simulations, expected.stats.stop_reason) == (700, StopReason.SIMULATIONS)
    assert ask(solver, OPENING, simulations=700, seed=2).recommendations != expected.recommendations
    monkeypatch.setattr(threads, "_SLICE_SECONDS", 0.0)
    assert ask(solver, OPENING, simulations=700) == expected


def test_threads_can_share_a_solver(solver):
    seeds = range(12)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda seed: ask(solver, OPENING, seed=seed), seeds))
    assert together == [ask(solver, OPENING, seed=seed) for seed in seeds]


def test_the_first_bound_reached_ends_the_search(solver):
    timed = ask(solver, OPENING, limit=Limit(millis=1, simulations=10_000_000))
    counted = ask(solver, OPENING, limit=Limit(millis=600_000, simulations=5))
    stopped = ask(solver, OPENING, limit=Limit(millis=600_000), should_stop=lambda: True)
    assert timed.stats.stop_reason is StopReason.TIME
    assert (counted.stats.stop_reason, counted.stats.simulations) == (StopReason.SIMULATIONS, 5)
    assert stopped.stats.stop_reason is StopReason.INTERRUPTED
    assert len(stopped.recommendations) == 3


def test_a_win_at_once_needs_no_search(solver):
    advice = ask(solver, f"hand=2H,9D,10C damage=20 {LAST_KING}")
    assert str(advice.recommendations[0].move) == "play 10C"
    assert advice.stats.stop_reason is StopReason.DECIDED


def test_it_keeps_the_one_card_that_wins(solver):
    line = f"hand=10C,10D,10H,2H tavern=0 jesters_left=0 damage=20 phase=discard {LAST_KING}"
    advice = ask(solver, line)
    assert str(advice.recommendations[0].move) == "discard 10D 10H"
    assert (
        advice.recommendations[0].win_probability > 0.9 > advice.recommendations[1].win_probability
    )


def test_a_hopeless_position_still_gets_the_move_that_goes_on(solver):
    advice = ask(solver, "hand=2H,3H,10C enemy=JS jesters_left=0 tavern=0", top=EVERY_MOVE)
    assert str(advice.recommendations[0].move) == "play 10C"
    assert advice.recommendations[0].win_probability < 0.05


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_a_planned_discard_is_one_of_the_planners(solver, players):
    planned = 0
    for game in turns(solver, 8, players):
        position = game.position()
        for each in ask(solver, position, simulations=30).recommendations:
            kept = [card for card in position.hand if card not in each.move.cards]
            plans = plan_discard(kept, each.effects.attack_to_pay, max_plans=EVERY_MOVE)
            if (
                plans
                and each.move.kind is not MoveKind.FLIP_JESTER
                and not each.effects.own_cards_drawn
            ):
                paid = {*each.planned_discard}
                assert any(
                    paid == {*p.cards} or (players == 1 and paid > {*p.cards}) for p in plans
                )
                planned += bool(each.planned_discard)
            else:
                assert each.planned_discard == ()
    assert planned > 5


def test_cp_sat_supplies_the_discards_to_rank_only_when_asked(solver, monkeypatch):
    every = cp_sat.solved_discards
    monkeypatch.setattr(cp_sat, "solved_discards", lambda *given: every(*given)[:1])
    line = f"{OPENING} phase=discard jesters_left=0"
    assert len(ask(Solver(cp_sat=True), line, 0, top=EVERY_MOVE).recommendations) == 1
    assert len(ask(solver, line, top=EVERY_MOVE).recommendations) > 1


def test_cp_sat_changes_no_advice(solver):
    planning = Solver(cp_sat=True)
    for position in possible_positions(40):
        ours, theirs = (ask(each, position, simulations=20) for each in (solver, planning))
        assert ours.recommendations == theirs.recommendations


def test_options_are_one_value_or_keywords(solver):
    position, options = Position.parse(OPENING), Options(limit=Limit(simulations=20), seed=1)
    by_value = solver.recommend(position, options, top=1)
    by_keywords = solver.recommend(position, limit=options.limit, seed=1, top=1)
    assert len(by_value.recommendations) == 1
    assert by_value.recommendations == by_keywords.recommendations
    with pytest.raises(InputError, match="options"):
        solver.recommend(position, options.limit)


def test_a_better_medal_is_less_likely(solver):
    gold, silver, win = (
        best(solver, OPENING, objective=objective).win_probability
        for objective in (Objective.GOLD, Objective.SILVER, Objective.WIN)
    )
    assert 0.3 < gold < silver < win < 1


def test_a_flip_that_forfeits_the_medal_is_listed_last_with_no_chance(solver):
    last = ask(solver, OPENING, objective=Objective.GOLD, top=EVERY_MOVE).recommendations[-1]
    assert (last.move.kind, last.win_probability) == (MoveKind.FLIP_JESTER, 0)


@pytest.mark.parametrize(
    ("line", "objective", "instead"),
    [
        (f"{OPENING} jesters_left=1", Objective.GOLD, Objective.SILVER),
        (f"{OPENING} jesters_left=0", Objective.GOLD, Objective.WIN),
        (f"{OPENING} jesters_left=0", Objective.SILVER, Objective.WIN),
        ("hand=2C enemy=JH phase=discard", Objective.GOLD, Objective.SILVER),
        ("hand=2C,3H enemy=JH", Objective.GOLD, Objective.SILVER),
    ],
)
def test_an_objective_out_of_reach_gives_way_to_the_next(solver, line, objective, instead):
    advice = ask(solver, line, objective=objective)
    assert {each.win_probability for each in advice.recommendations} == {0}
    assert advice.recommendations[0].move == best(solver, line, objective=instead).move
    assert "out of reach" in advice.warnings[-1]


def test_a_range_is_wider_the_rarer_the_rules(solver):
    def reach(**rules):
        advice = ask(
            solver, Game(Deal(4), rules=Rules(**rules)).position(), 0, objective=Objective.GOLD
        )
        assert advice.warnings == ()
        first = advice.recommendations[0]
        return log_odds(first.win_probability) - log_odds(first.win_range.low)

    assert reach() < reach(enemy_health_bonus=1) < reach(enemy_health_bonus=16)


def test_a_medal_that_is_all_but_gone_is_not_chased(solver):
    line = (
        "hand=AS,8C,9S enemy=JS phase=discard damage=8 table=8H tavern=1:JH/1:JD/32/4:AC,5C,5H,9H"
    )
    for_gold = ask(solver, f"{line} jesters_left=2", objective=Objective.GOLD)
    for_medals = ask(solver, f"{line} jesters_left=2", objective=Objective.BEST_MEDAL)
    assert "Gold is all but gone" in for_gold.warnings[-1]
    for gold, medal in zip(for_gold.recommendations, for_medals.recommendations, strict=True):
        assert gold.move == medal.move
        assert gold.medals.silver == pytest.approx(medal.medals.silver, abs=0.001)
        assert gold.win_probability == pytest.approx(medal.medals.gold, abs=0.001)
        assert (gold.win_range.high == 0) == (gold.move.kind is MoveKind.FLIP_JESTER)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"top": 0}, "top"),
        ({"seed": -1}, "seed"),
        ({"objective": "gold"}, "objective"),
        ({"objective": Objective.GOLD}, "objective"),
        ({"limit": 100}, "limit"),
        ({"threads": 0}, "threads"),
        ({"moves": "play 2C"}, "moves"),
        ({"moves": [Move.parse("2C")] * 65}, "moves"),
        ({"moves": [Move.parse("2C"), Move.parse("3C")]}, "moves[1]"),
        ({"include": [Move.parse("discard 2C")]}, "include[0]"),
    ],
)
def test_bad_options_are_named(solver, options, field):
    with pytest.raises(InputError) as raised:
        solver.recommend(Position.parse("players=2 hand=2C enemy=JH"), **options)
    assert raised.value.field == field


def test_a_stream_reports_on_the_way_and_ends_with_the_same_advice(solver, monkeypatch):
    monkeypatch.setattr("regicide_solver.solver._FIRST_REPORT_SECONDS", 0.0)
    *early, last = solver.stream(Position.parse(OPENING), limit=Limit(simulations=900), seed=1)
    assert {advice.final for advice in early} == {False}
    assert early[0].stats.simulations < last.stats.simulations
    assert last.final
    assert last.recommendations == ask(solver, OPENING, simulations=900).recommendations


def test_advice_needs_no_or_tools():
    script = f"""
import sys
sys.modules["ortools"] = None
from regicide_engine import Position
from regicide_solver import Solver
assert Solver().recommend(Position.parse("{OPENING} phase=discard")).recommendations
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def test_named_moves_are_compared_alone_and_may_overpay(solver):
    named = [Move.parse(f"discard {cards}") for cards in ("10S", "10S AS", "9D 8C", "6D 7H 8C 9D")]
    advice = ask(solver, f"{OPENING} phase=discard", moves=named * 2, top=1)
    assert sorted(each.move.cards for each in advice.recommendations) == sorted(
        move.cards for move in named
    )
    assert advice.recommendations[-1].move == named[-1]
    assert min(each.visits for each in advice.recommendations) >= 15


def test_an_included_move_is_searched_and_listed_whatever_its_rank(solver):
    worst = ask(solver, OPENING, top=EVERY_MOVE).recommendations[-1]
    first, included = ask(solver, OPENING, top=1, include=[worst.move]).recommendations
    assert included.move == worst.move != first.move
    assert included.visits > max(10, worst.visits)
    assert included.gap_error > 0


def test_a_named_flip_that_forfeits_gold_still_has_its_other_medals(solver):
    options = {"objective": Objective.GOLD, "moves": [Move.parse("flip")]}
    (flip,) = ask(solver, OPENING, **options).recommendations
    assert flip.win_probability == flip.medals.gold == 0
    assert flip.medals.silver > flip.medals.bronze > 0


@pytest.mark.parametrize(
    ("objective", "medals"),
    [(Objective.GOLD, 1), (Objective.SILVER, 2), (Objective.BEST_MEDAL, 3), (Objective.WIN, 3)],
)
def test_the_medals_that_meet_the_objective_add_up_to_its_chance(solver, objective, medals):
    found = best(solver, OPENING, objective=objective)
    assert sum(astuple(found.medals)[:medals]) == pytest.approx(found.win_probability)
    assert min(astuple(found.medals)) > 0
    assert 0.9 < sum(astuple(found.medals)) < 1


def test_a_longer_search_narrows_the_range(solver):
    short, long = (
        best(solver, OPENING, simulations=count, objective=Objective.GOLD).win_range
        for count in (10, 3000)
    )
    assert 0 < long.high - long.low < short.high - short.low


def test_threads_share_the_simulations_however_many_may_run(solver):
    options = {"simulations": 601, "threads": 3, "top": EVERY_MOVE}
    advice = ask(solver, OPENING, **options)
    assert advice.stats.simulations == sum(each.visits for each in advice.recommendations) == 601
    assert advice == ask(solver, OPENING, **options, spare_threads=lambda: 0)
    alone = best(solver, OPENING, simulations=601)
    assert advice.recommendations[0].win_probability == pytest.approx(
        alone.win_probability, abs=0.02
    )


def test_a_spent_jester_rules_its_medal_out(solver):
    advice = ask(solver, OPENING, moves=[Move.parse("flip"), Move.parse("8C")])
    assert [each.medals.gold > 0 for each in advice.recommendations] == [True, False]


def test_a_near_certain_chance_has_a_narrow_range(solver):
    line = "players=2 hand=2H,10C enemy=KH defeated=KC,KD,KS damage=19 shield=20 tavern=9"
    assert best(solver, line, simulations=3000).win_range.low > 0.98


@pytest.mark.parametrize(
    ("rules", "least", "most"),
    [
        (Rules(hand_limit=3), 0, 0.1),
        (Rules(hand_limit=5), 0, 0.3),
        (Rules(enemy_health_bonus=40, enemy_attack_bonus=20), 0, 0.2),
        (Rules(enemy_health_bonus=-19, enemy_attack_bonus=-10), 0.9, 1),
    ],
)
def test_the_networks_know_extreme_house_rules(solver, rules, least, most):
    assert least < best(solver, Game(Deal(7), rules=rules).position()).win_probability < most


def test_a_clock_too_coarse_to_time_a_slice_does_no_harm(solver, monkeypatch):
    line = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
    expected = ask(solver, line)
    monkeypatch.setattr("time.perf_counter", lambda: 5.0)
    assert ask(solver, line) == expected


def test_a_search_pays_a_spare_card_to_make_room_for_a_draw(solver):
    chosen = []
    for game in turns(solver, 3, 1):
        position = game.position()
        if (move := best(solver, position, top=1).move) not in position.legal_moves():
            assert any(card.suit == "D" for card in position.hand if card not in move.cards)
            assert not position.effects(move).loses_game
            chosen.append(position.enemy.rank)
    assert {"J", "Q"} & set(chosen)
