"""Facts that a position leaves out are guessed, and the range covers them."""

import random
from dataclasses import astuple, replace

import pytest

from regicide_engine import Move, MoveKind, Position
from regicide_engine.position.fields import Partner
from regicide_solver import Levels, Limit, Objective, Options, StopReason
from regicide_solver.guesses.facts import Fact, guesses_for
from regicide_solver.search.request import checked_request
from tests.engine.recorded import recorded_game
from tests.solver.support import ask, best

SECOND_KING = "hand=AH,6H,7D,8D,8H enemy=KH damage=15 table=5D,10D defeated=KD"


def guesses(line, **options):
    return guesses_for(checked_request(Position.parse(line), Options(**options)))


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        (SECOND_KING, (Fact.TAVERN, Fact.JESTERS)),
        (f"{SECOND_KING} tavern=9", (Fact.JESTERS,)),
        ("hand=7D,8D enemy=QH jesters_left=1", (Fact.TAVERN, Fact.DEFEATED)),
        ("players=3 hand=7D,8D enemy=QH defeated=QS tavern=9", (Fact.PARTNERS,)),
        (f"{SECOND_KING} discard=2C jesters_left=0", (Fact.TAVERN,)),
    ],
)
def test_just_what_is_left_out_is_guessed(line, facts):
    found = guesses(line)
    assert {guess.facts for guess in found} == {facts}
    assert len(found) > 1
    assert sum(guess.weight for guess in found) == pytest.approx(1)
    given = Position.parse(line)
    for guess in found:
        assert replace(guess.position, **{f.value: getattr(given, f.value) for f in facts}) == given


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH", {}),
        ("hand=AS,4C,6D,7H,8C,9D,10S enemy=JH phase=discard damage=4 shield=4 table=4S", {}),
        (f"{SECOND_KING} tavern=9 jesters_left=1", {}),
        (f"{SECOND_KING} tavern=9", {"objective": Objective.GOLD}),
        (SECOND_KING, {"is_complete": True}),
    ],
)
def test_nothing_is_guessed_of_a_whole_position(line, options):
    assert guesses(line, **options) == []


def test_the_range_covers_the_missing_tavern_and_the_hint_asks_for_it(solver):
    advice = ask(solver, f"{SECOND_KING} jesters_left=0", simulations=300)
    first = advice.recommendations[0]
    told = [
        best(solver, f"{SECOND_KING} jesters_left=0 tavern={size}", moves=[first.move])
        for size in (0, 5, 20)
    ]
    assert told[0].win_probability < first.win_probability < min(told[-1].win_probability, 0.97)
    assert all(first.win_range.low <= each.win_probability <= first.win_range.high for each in told)
    assert not any("assuming that" in warning for warning in advice.warnings)
    assert "Tell me how many cards are in the tavern" in advice.warnings[0]
    assert (advice.stats.simulations, advice.stats.stop_reason) == (300, StopReason.SIMULATIONS)


def test_a_hint_asks_for_the_jesters_when_only_a_flip_goes_on(solver):
    advice = ask(solver, "hand=2C enemy=KH phase=discard defeated=KD tavern=20")
    (flip,) = advice.recommendations
    assert flip.move.kind is MoveKind.FLIP_JESTER
    assert flip.win_range.low == 0 < flip.win_probability < 0.9
    assert "Tell me how many Jesters" in advice.warnings[0]


def test_a_sure_win_stays_exact(solver):
    found = best(solver, "hand=2H,10C enemy=KS damage=20 defeated=KC,KD,KH")
    assert (found.move, astuple(found.win_range)) == (Move.parse("play 10C"), (1, 1))
    assert sum(astuple(found.medals)) == pytest.approx(1)


def test_with_all_else_given_no_defeated_means_none_but_the_range_allows_for_more(solver):
    line = "hand=2C,9D,QS enemy=KH damage=18 shield=5 tavern=4 jesters_left=0"
    guessed, told = (best(solver, line, simulations=0, is_complete=each) for each in (False, True))
    assert guessed.win_probability == pytest.approx(told.win_probability)
    last = best(solver, f"{line} defeated=KC,KD,KS", simulations=0, moves=[guessed.move])
    assert told.win_range.high < last.win_probability <= guessed.win_range.high


def test_a_stream_ends_with_the_same_advice_and_can_be_stopped(solver):
    position, options = Position.parse(SECOND_KING), Options(limit=Limit(simulations=3000), seed=1)
    *early, last = solver.stream(position, options)
    assert last.recommendations == solver.recommend(position, options).recommendations
    assert last.final
    assert not any(each.final for each in early)
    stopped = solver.recommend(position, options, should_stop=lambda: True)
    assert stopped.stats.stop_reason is StopReason.INTERRUPTED
    assert len(stopped.recommendations) == 3


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_any_position_with_gaps_gets_legal_moves_in_order(solver, players):
    dice = random.Random(players)
    for whole in dice.sample(recorded_game(players)[1], 12):
        gaps = {"tavern": (), "discard": (), "defeated": (), "jesters_left": None}
        gaps["partners"] = tuple(Partner(yielded=each.yielded) for each in whole.partners)
        position = replace(whole, **dict(dice.sample(list(gaps.items()), 4)) | {"tavern": ()})
        options = {"unaided_levels": Levels(own=0.2, partners=0.2), "explain": True}
        rows = ask(solver, position, simulations=30, **options).recommendations
        chances = [row.win_probability for row in rows]
        assert chances == sorted(chances, reverse=True)
        for row in rows:
            position.effects(row.move)
            assert 0 <= row.win_range.low <= row.win_probability <= row.win_range.high <= 1
            assert row.unaided_probability is not None


def test_a_flip_is_listed_at_its_rank_and_naming_it_changes_no_guess(solver):
    line = "hand=2C,9D,QS enemy=KH"
    three, every = (ask(solver, line, 600, top=top).recommendations for top in (3, 8))
    assert {row.move for row in three[:2]} == {row.move for row in every[:2]}
    assert guesses(line, moves=[Move.parse("flip")]) == guesses(line)
