"""The open-card solver's lines and proofs, against the oracle."""

from collections import Counter

import pytest

from regicide_engine import Deal, Game, InputError, Move, Rules, parse_cards
from regicide_engine.game import world_of
from regicide_engine.move import pack_move, unpack_move
from regicide_solver.analysis import Analyst, Budget, Medal, Verdict, open_cards
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.progress import replay
from regicide_solver.network.skills import judgement
from tests.solver.analysis.endgames import endgame, fewest_jesters, oracle_of
from tests.solver.analysis.support import (
    BARREN,
    BARREN_CASTLE,
    CASTLE,
    NODES,
    TAVERN,
    deal_of,
    medal_of,
    oracle_at_start,
    replayed,
)

OPEN_ONLY = Budget(node_limit=NODES, fair_games=0)


@pytest.fixture(scope="module")
def search():
    return OpenSearch(judgement(1))


def solved(search, game):
    search.begin(world_of(game))
    list(search.run(None, None))
    return None if search.is_lost else search.jesters


def test_every_line_wins_its_medal_in_the_oracle(analyst):
    proved = Counter()
    for seed in range(1, 151):
        analysis = analyst.analyze(Deal(seed), budget=OPEN_ONLY)
        assert analysis.verdict is Verdict.WINNABLE
        assert medal_of(oracle_at_start(seed), analysis.line) == analysis.medal.name.lower()
        proved[analysis.medal] += analysis.medal_is_best
    assert proved.total() >= 145
    assert proved[Medal.SILVER] >= 10


def test_endgames_need_as_many_jesters_as_the_oracle_says(search):
    answers = Counter()
    for number in range(250):
        game, position = endgame(number, hand_sizes=(2, 4), tavern_sizes=(0, 3))
        plain, jesters = oracle_of(game, position, number), solved(search, game)
        if jesters is None or search.least_jesters:
            plain.jesters_left = search.least_jesters - 1
            assert fewest_jesters(plain) is None, position
        if jesters is not None:
            plain = oracle_of(game, position, number)
            replayed(plain, map(unpack_move, search.line))
            assert (plain.is_won, plain.jesters_used) == (True, search.least_jesters), position
        answers[jesters] += 1
    assert min(answers[None], answers[0], 5 * answers[1]) > 50


@pytest.mark.parametrize("number", [1209, 3570])
def test_a_win_that_needs_an_over_payment_is_found(search, number):
    game, position = endgame(number)
    jesters, plain = solved(search, game), oracle_of(game, position, number)
    plain.jesters_left = jesters
    assert fewest_jesters(plain, over_pays=False) is None
    assert replayed(plain, map(unpack_move, search.line)) > 0
    assert plain.is_won


def test_no_line_goes_on_paying_once_the_attack_is_covered(analyst):
    """The first Gold that a search with any payment finds here has such a payment."""
    line = analyst.analyze(Deal(1876), budget=OPEN_ONLY).line
    assert medal_of(oracle_at_start(1876), line) == "gold"


def test_a_game_that_only_a_forbidden_payment_would_win_is_lost(search):
    game, position = endgame(205, (4, 4), (3, 6), (1, 2), Rules(hand_limit=4, jesters=0))
    assert solved(search, game) is None
    assert fewest_jesters(oracle_of(game, position, 205)) is None


def test_a_deal_that_never_draws_is_proved_unwinnable(analyst):
    analysis = analyst.analyze(deal_of(BARREN, BARREN_CASTLE), budget=OPEN_ONLY)
    assert (analysis.verdict, analysis.medal, analysis.line) == (Verdict.UNWINNABLE, None, ())
    assert not analysis.medal_is_best


@pytest.mark.parametrize("limit", [{"node_limit": 0}, {"node_limit": 50}, {"time_limit_millis": 0}])
@pytest.mark.parametrize("deal", [Deal(7), deal_of(BARREN, BARREN_CASTLE)], ids=["won", "lost"])
def test_a_limit_that_comes_first_gives_unknown(analyst, deal, limit):
    analysis = analyst.analyze(deal, budget=Budget(fair_games=0, **limit))
    assert (analysis.verdict, analysis.medal, analysis.line) == (Verdict.UNKNOWN, None, ())
    assert not analysis.interrupted


def test_a_medal_is_not_best_while_a_better_one_is_open(analyst, monkeypatch):
    monkeypatch.setattr(OpenSearch, "_note_loss", lambda *_: None)
    no_diamond_in_hand = sorted(TAVERN[:16], key=lambda card: card[-1] == "D") + TAVERN[16:]
    budget = Budget(node_limit=500_000, fair_games=0)
    analysis = analyst.analyze(deal_of(no_diamond_in_hand), budget=budget)
    assert (analysis.medal, analysis.medal_is_best) == (Medal.SILVER, False)


def test_neither_slices_nor_earlier_deals_change_a_result(analyst, monkeypatch):
    budget = Budget(node_limit=200_000, fair_games=2)
    first = [analyst.analyze(Deal(seed), budget=budget) for seed in range(20)]
    monkeypatch.setattr(open_cards, "_SLICE_NODES", 777)
    other = Analyst()
    assert [other.analyze(Deal(seed), budget=budget) for seed in range(19, -1, -1)] == first[::-1]


def test_the_table_is_cleared_when_its_stamps_run_out(search, monkeypatch):
    monkeypatch.setattr(open_cards, "LAST_STAMP", 1)
    search._dive.stamp, search._losses[5].stamp = 1, 1
    search.begin(world_of(Game()))
    assert (search._dive.stamp, search._losses[5].stamp) == (1, 0)


def test_a_typed_deal_is_played_with_its_seeds_shuffles_and_says_so(analyst):
    by_seed = analyst.analyze(Deal(7), budget=OPEN_ONLY)
    assert by_seed.deal == deal_of(seed=7)
    assert analyst.analyze(deal_of(seed=7), budget=OPEN_ONLY).line == by_seed.line
    typed = analyst.analyze(deal_of(seed=3), budget=OPEN_ONLY)
    assert medal_of(oracle_at_start(3, TAVERN, CASTLE), typed.line) == typed.medal.name.lower()
    assert "ceiling" in by_seed.warnings[0]
    assert not any("typed in" in warning for warning in by_seed.warnings)
    assert "shuffles of seed 3" in typed.warnings[1]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("play 9C, discard AS 2C 9D", "does not win"),
        ("play 9C, discard 2C 6S 6H 9D", "move 2 .* illegal"),
        ("play KC", "move 1 .* illegal"),
        ("play 9C 9D", "move 1 .* illegal"),
        ("discard 9C 9D", "move 1 .* illegal"),
        ("play 9C, discard 9D", "move 2 .* illegal"),
        ("play 9C, discard 9C 9D", "move 2 .* illegal"),
        ("play 9C, play 6S 6H", "move 2 .* illegal"),
        ("flip, flip, flip", "move 3 .* illegal"),
    ],
)
def test_the_referee_refuses_a_line_that_does_not_win(line, fault):
    with pytest.raises(RuntimeError, match=fault):
        replay(Deal(7), tuple(pack_move(Move.parse(move)) for move in line.split(", ")))


def test_a_stream_reports_first_and_ends_with_the_same_analysis(analyst):
    budget = Budget(node_limit=NODES, fair_games=3)
    *earlier, last = analyst.stream(Deal(7), budget=budget)
    assert {analysis.final for analysis in earlier} == {False}
    assert last == analyst.analyze(Deal(7), budget=budget)


@pytest.mark.parametrize("simulations", [0, 10])
def test_a_stop_keeps_what_was_found(analyst, simulations):
    polls = iter(range(60))
    budget = Budget(fair_games=10 if simulations else 10_000, fair_simulations=simulations)
    analysis = analyst.analyze(Deal(7), budget=budget, should_stop=lambda: next(polls) == 59)
    assert (analysis.interrupted, analysis.verdict) == (True, Verdict.WINNABLE)
    assert analysis.fair_play is None or analysis.fair_play.games < budget.fair_games


def test_a_jester_in_the_tavern_is_refused(analyst):
    with pytest.raises(InputError, match="tavern: cannot hold X"):
        analyst.stream(Deal(0, parse_cards(" ".join([*TAVERN, "X"]))))
