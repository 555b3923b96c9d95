"""Reviews: what is judged, how it is graded, why, and that the account adds up."""

import math
import time
from dataclasses import astuple, replace
from statistics import fmean

import pytest

from regicide_engine import Deal, Game, InputError, Move, Record, Recorder, seat_records
from regicide_engine.record.follower import Follower
from regicide_solver import Levels, Limit, Objective, StopReason
from regicide_solver.models import model_players
from regicide_solver.review import Grade, Luck, Outcome, Stake, review_game, stream_review
from regicide_solver.review.grading import Shortfall, grade_of_best, grade_of_loss, in_chance
from tests.engine.recorded import recorded_game, without_healed

QUICK = {"limit": Limit(simulations=30), "seed": 1}
LAST_KING = "enemy=KS defeated=KC,KD,KH tavern=0"
OPENING = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH\n"


def assert_adds_up(review):
    summary = review.summary
    change = summary.final_probability - summary.start_probability
    assert summary.luck + summary.skill == pytest.approx(change, abs=1e-9)
    assert summary.skill == pytest.approx(sum(d.usual_loss - d.loss for d in review.decisions))
    assert sum(astuple(summary.luck_by_cause)) == pytest.approx(summary.luck)
    assert summary.luck == pytest.approx(sum(swing.change for swing in summary.swings))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_real_choice_of_the_owner_is_judged_on_what_they_knew(players, solver):
    record, positions = recorded_game(players, players, seat=players - 1)
    review = review_game(solver, record, **QUICK)
    choices = [
        at
        for at, step in enumerate(Follower(record).steps)
        if step.turn.seat == 0 and set(step.before.legal_moves()) - {step.turn.move}
    ]
    assert [decision.turn for decision in review.decisions] == choices
    for left, decision in enumerate(reversed(review.decisions)):
        assert decision.position == positions[decision.turn]
        assert decision.played.move == record.turns[decision.turn].move
        assert decision.decisions_left == left
        assert 0 <= decision.loss <= 1
        assert bool(decision.reasons) == (decision.grade not in (Grade.BEST, Grade.GOOD))
        if decision.played.move == decision.best.move:
            assert (decision.loss, decision.grade in (Grade.BEST, Grade.GREAT)) == (0, True)
        elif decision.loss <= decision.noise:
            assert decision.grade is Grade.GOOD
    assert (review.summary.outcome, review.summary.final_probability) == (Outcome.LOST, 0)
    assert_adds_up(review)


def test_what_came_later_does_not_change_a_verdict(solver):
    record, _ = recorded_game(1)
    whole = review_game(solver, replace(record, turns=record.turns[:14]), **QUICK).decisions
    early = review_game(solver, replace(record, turns=record.turns[:7]), **QUICK).decisions
    assert 0 < len(early) < len(whole)
    assert [(d.best, d.loss) for d in early] == [(d.best, d.loss) for d in whole[: len(early)]]


def game_with_a_blunder(solver, seed):
    recorder, planted = Recorder(Game(Deal(seed))), None
    while not recorder.game.is_over:
        advice = solver.recommend(
            recorder.game.position(), top=99, objective=Objective.GOLD, **QUICK
        )
        best, *others = advice.recommendations
        bad = [o for o in others if 0 < o.win_probability < best.win_probability - 0.4]
        if bad and planted is None:
            planted, best = len(recorder.record.turns), bad[0]
        recorder.play(best.move)
    return recorder.record, planted


def test_a_planted_blunder_is_the_worst_move_of_the_solvers_own_game(solver):
    games = (game_with_a_blunder(solver, seed) for seed in range(20))
    record, planted = next(game for game in games if game[1] is not None)
    limit = Limit(simulations=100)
    review = review_game(solver, record, limit=limit, objective=Objective.GOLD, seed=2)
    assert review.summary.worst_turn == planted
    assert_adds_up(review)


def test_throwing_away_a_certain_win_is_all_skill(solver):
    record = Record.parse(f"hand=2H,10C damage=20 jesters_left=0 {LAST_KING}\nplay 2H")
    review = review_game(solver, record, **QUICK)
    ((decision,), summary) = review.decisions, review.summary
    assert (decision.loss, decision.grade, str(decision.best.move)) == (
        1,
        Grade.BLUNDER,
        "play 10C",
    )
    assert decision.reasons == (
        "Playing 10C wins the game, while playing 2H loses, as you cannot pay the attack of 20.",
    )
    assert (summary.skill, summary.luck, summary.worst_turn) == (-1, 0, 0)


def test_a_draw_that_decides_the_game_is_all_luck(solver):
    start = "hand=AD enemy=KS defeated=KC,KD,KH damage=19 shield=20 jesters_left=0 tavern=2H,10C"
    for turns, luck in (("drew 10C\nplay 10C", 0.5), ("drew 2H\nplay 2H", -0.5)):
        review = review_game(solver, Record.parse(f"{start}\nplay AD {turns}"), **QUICK)
        (swing,) = review.summary.swings
        assert (review.decisions, review.summary.skill) == ((), 0)
        assert swing.change == review.summary.luck == pytest.approx(luck)
        assert swing.events[0] == f"you {turns.splitlines()[0]}"


def test_an_over_payment_is_judged_even_where_one_discard_was_the_only_tight_one(solver):
    start = f"hand=2C,KH phase=discard damage=36 jesters_left=0 {LAST_KING}"
    (decision,) = review_game(solver, Record.parse(f"{start}\ndiscard 2C KH"), **QUICK).decisions
    assert (decision.loss, str(decision.best.move)) == (1, "discard KH")


@pytest.mark.parametrize(
    ("objective", "result"),
    [(Objective.GOLD, 0), (Objective.SILVER, 1), (Objective.BEST_MEDAL, 1)],
)
def test_the_result_is_that_of_the_objective(objective, result, solver):
    start = "hand=10C enemy=KS defeated=KC,KD,KH damage=20 tavern=KH"
    record = Record.parse(f"{start}\nflip\nplay KH")
    review = review_game(solver, record, objective=objective, **QUICK)
    assert (review.summary.outcome, review.summary.jesters_used) == (Outcome.WON, 1)
    assert (review.summary.final_probability, review.summary.skill) == (result, result - 1)


@pytest.mark.parametrize(
    "text",
    [OPENING, OPENING + "play 8C", OPENING + "play 6D", "players=2 hand=10S enemy=JH\nplay 10S"],
)
def test_an_unfinished_game_adds_up_to_its_latest_chance(text, solver):
    review = review_game(solver, Record.parse(text), **QUICK)
    assert review.summary.outcome is Outcome.UNFINISHED
    assert 0 < review.summary.final_probability < 1
    assert_adds_up(review)


def test_a_blurred_record_is_reviewed_with_a_warning(solver):
    record = without_healed(recorded_game(1)[0])
    (warning,) = review_game(solver, record, limit=Limit(simulations=0)).summary.warnings
    assert "cards that Hearts healed" in warning


def test_a_review_that_is_stopped_covers_the_decisions_so_far(solver):
    record, found = recorded_game(1)[0], []
    for finding in stream_review(solver, record, should_stop=lambda: len(found) >= 2, **QUICK):
        found.append(finding)
    *decisions, summary = found
    assert 2 <= len(decisions) < 6
    assert summary.interrupted
    assert summary.final_probability == decisions[-1].played.win_probability
    assert summary.skill == pytest.approx(-sum(each.loss for each in decisions))


def test_a_timed_search_that_was_paused_is_made_again_by_count(solver, monkeypatch):
    recommend, limits, pauses = solver.recommend, [], []

    def watched(*question, limit, **options):
        pauses.extend([0.2] * bool(limit.millis))
        advice = recommend(*question, limit=limit, **options)
        limits.append((limit, advice.stats.stop_reason))
        return advice

    monkeypatch.setattr(solver, "recommend", watched)
    record = Record.parse(OPENING + "play 6D")
    pause = lambda: bool(pauses and time.sleep(pauses.pop(0)))  # noqa: E731
    review_game(solver, record, limit=Limit(millis=100), should_stop=pause)
    assert limits[2] == (Limit(simulations=500), StopReason.SIMULATIONS)


@pytest.mark.parametrize(
    ("text", "options", "field"),
    [
        (OPENING + "yield", {}, "record.turns[0].move"),
        ("players=2 hand=2C enemy=JH first_player=1", {}, "record"),
        ("players=2 hand=2C enemy=JH", {"objective": Objective.GOLD}, "objective"),
        (OPENING, {"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_refused_at_once(text, options, field, solver):
    with pytest.raises(InputError) as raised:
        stream_review(solver, Record.parse(text), **options)
    assert raised.value.field == field


@pytest.mark.parametrize(
    ("loss", "noise", "grade"),
    [
        (0.024, 0, Grade.GOOD),
        (0.076, 0, Grade.MISTAKE),
        (0.03, 0, Grade.INACCURACY),
        (0.08, 0.05, Grade.MISTAKE),
        (0.15, 0.1, Grade.BLUNDER),
        (0.3, 0.3, Grade.GOOD),
        (1, math.inf, Grade.GOOD),
    ],
)
def test_a_loss_is_graded_only_beyond_the_noise(loss, noise, grade):
    assert grade_of_loss(Shortfall(Stake.WIN, loss, noise)) is grade


def compared(solver, start, *texts):
    moment, moves = Follower(Record.parse(start)).start, [Move.parse(text) for text in texts]
    advice = solver.recommend(moment.position(), moves=moves, limit=Limit(simulations=0))
    by_move = {advised.move: advised for advised in advice.recommendations}
    return moment, *map(by_move.get, moves)


@pytest.mark.parametrize(
    ("move", "lead", "grade"),
    [
        ("4S", 0.2, Grade.GREAT),
        ("4S", 0.01, Grade.BEST),
        ("AS 8C", 0.2, Grade.BEST),
    ],
)
def test_a_great_move_stands_out_and_is_not_obvious(move, lead, grade, solver):
    moment, best, second = compared(solver, OPENING, move, "7H")
    best = replace(best, win_probability=0.9)
    second = replace(second, win_probability=0.9 - lead, gap_error=0.001)
    lead = in_chance(Objective.WIN, best, second)
    assert grade_of_best(moment.position(), best.move, lead) is grade


def test_once_the_medal_is_out_of_reach_a_move_is_graded_by_what_is_left(solver):
    record = Record.parse(f"hand=2H,10C damage=20 jesters_left=0 {LAST_KING}\nplay 2H")
    (decision,) = review_game(solver, record, objective=Objective.GOLD, **QUICK).decisions
    assert (decision.grade, decision.stake, decision.stake_lost) == (Grade.BLUNDER, Stake.WIN, 1)
    assert decision.loss == 0


@pytest.mark.parametrize(
    ("options", "grade"),
    [
        ({"objective": Objective.BEST_MEDAL}, Grade.BLUNDER),
        ({"count_medals": True}, Grade.BLUNDER),
        ({}, Grade.GOOD),
    ],
)
def test_a_needless_flip_costs_a_medal_point_and_no_chance(options, grade, solver):
    record = Record.parse("hand=10C enemy=KS defeated=KC,KD,KH damage=20 tavern=KH\nflip")
    (decision,) = review_game(solver, record, **options, **QUICK).decisions
    assert (decision.grade, decision.loss, decision.medal_points_lost) == (grade, 0, 1)


def played_by_models(level, seed, players=1):
    recorder, bot = Recorder(Game(Deal(seed), players=players)), model_players(level, seed)
    while not recorder.game.is_over:
        recorder.play(bot(recorder.game.position(), recorder.game.seat))
    return recorder.record


def test_the_estimated_level_tells_weak_players_from_strong_ones(solver):
    def estimates(level):
        records = (played_by_models(level, seed) for seed in range(8))
        return [review_game(solver, r, limit=Limit(simulations=0)).summary for r in records]

    weak, strong = estimates(0.05), estimates(0.75)
    assert fmean(each.estimated_level for each in weak) < 0.3
    assert fmean(each.estimated_level for each in strong) > 0.5
    for each in weak + strong:
        span = each.estimated_level_range
        assert span.low < each.estimated_level < span.high
        assert each.levels == Levels()


@pytest.mark.parametrize("players", [1, 3])
def test_a_review_at_the_estimated_level_adds_up(players, solver):
    record = played_by_models(0.2, 3, players)
    estimated = {"estimate_own_level": True, "estimate_partner_level": True}
    review = review_game(solver, record, **estimated, **QUICK)
    summary = review.summary
    assert summary.levels.own == pytest.approx(summary.estimated_level)
    assert summary.levels.partners == (summary.levels.own if players > 1 else None)
    assert summary.start_probability < 0.8
    assert (summary.luck_by_cause.partners != 0) == (players > 1)
    assert_adds_up(review)


def test_a_level_cannot_be_both_given_and_estimated(solver):
    with pytest.raises(InputError, match=r"levels\.own"):
        review_game(solver, Record.parse(OPENING), levels=Levels(own=0.2), estimate_own_level=True)


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        ("play 8C", "drift"),
        ("play 9D drew 2C", "draws"),
        ("play 4C 4S\ndiscard 6D\nplay 10S revealed JD", "enemies"),
    ],
)
def test_a_swing_is_booked_to_its_cause(turns, cause, solver):
    record = Record.parse(OPENING + turns)  # Any win is too sure here for its chance to move.
    swing = review_game(solver, record, objective=Objective.GOLD, **QUICK).summary.swings[-1]
    assert swing.change != 0
    assert swing.by_cause == Luck(**{cause: swing.change})


HIDDEN_BLUNDERS = (
    "hand=3C,3D,4C,4H,6S,9C,9S,10H enemy=JH\nplay 9S\ndiscard 3C\nplay 9C, revealed JS"
)


@pytest.mark.parametrize("seed", range(6))
def test_a_blunder_is_not_booked_as_drift(solver, seed):
    options = {"limit": Limit(simulations=300), "objective": Objective.GOLD, "seed": seed}
    review = review_game(solver, Record.parse(HIDDEN_BLUNDERS), **options)
    assert {each.grade for each in review.decisions[1:]} <= {Grade.MISTAKE, Grade.BLUNDER}
    assert abs(review.summary.luck_by_cause.drift) < 0.08
    assert_adds_up(review)


def test_giving_up_is_a_choice_and_not_luck(solver):
    record = Record.parse("hand=2C,3S,9H enemy=QD tavern=20\nplay 9H\nlost")
    summary = review_game(solver, record, **QUICK).summary
    assert summary.skill + summary.luck == pytest.approx(-summary.start_probability)
    assert summary.skill < -0.5 < summary.luck


REGULAR = Levels(own=0.45, partners=0.45)


def test_a_move_made_on_a_hint_is_no_error_and_counts_for_no_level(solver):
    record = played_by_models(0.05, 1)
    marked = replace(record, turns=tuple(replace(turn, hinted=True) for turn in record.turns))
    plain, hinted = (review_game(solver, r, levels=REGULAR, **QUICK) for r in (record, marked))
    assert plain.summary.players[0].given_away > 0.05
    assert {(each.grade, each.hinted) for each in hinted.decisions} == {(Grade.BEST, True)}
    assert (hinted.summary.players[0].given_away, hinted.summary.estimated_level) == (0, None)
    assert_adds_up(hinted)


def test_a_review_at_a_level_does_not_fault_unmarked_hints(solver):
    recorder, limit = Recorder(game := Game(Deal(7))), Limit(simulations=300)
    while len(recorder.record.turns) < 25:
        recorder.play(
            solver.recommend(game.position(), limit=limit, seed=5).recommendations[0].move
        )
    review = review_game(solver, recorder.record, limit=limit, levels=REGULAR, seed=1)
    assert not [each.turn for each in review.decisions if each.is_error]


def test_one_opening_has_one_starting_chance(solver):
    starts = {
        review_game(
            solver, Record.parse(OPENING + move), levels=REGULAR, limit=QUICK["limit"], seed=seed
        ).summary.start_probability
        for seed, move in enumerate(("", "play 8C", "flip", "play 4C 4S"))
    }
    assert len(starts) == 1


def test_a_review_opens_with_where_the_medal_went(solver):
    record = Record.parse("hand=10C enemy=KS defeated=KC,KD,KH damage=20 tavern=KH\nflip\nplay KH")
    assert review_game(solver, record, objective=Objective.GOLD, **QUICK).summary.story == (
        "Gold was lost at move 1: flipping a Jester cut the chance from 100% to 0%.",
        "The Jester at move 1 cost Gold. It could have waited.",
    )


def test_a_flip_with_no_other_move_is_called_forced(solver):
    record = Record.parse("hand=2C enemy=JH phase=discard table=3C damage=6\nflip")
    (line,) = review_game(solver, record, **QUICK).summary.story
    assert line.endswith("cost Gold. It was forced, as you could not pay an attack of 10.")


def table_records(seed, players=3):
    moves = [turn.move for turn in played_by_models(0.2, seed, players).turns]
    return seat_records(Game(Deal(seed), players=players), moves, names=["Ann", "Bo", "Cy"])


def test_each_seat_of_a_table_is_judged_as_in_its_own_review(solver):
    mine, *others = records = table_records(3)
    review = review_game(solver, mine, other_records=others[::-1], levels=REGULAR, **QUICK)
    assert [each.turn for each in review.decisions] == sorted({d.turn for d in review.decisions})
    for seat, (player, record) in enumerate(zip(review.summary.players, records, strict=True)):
        alone = review_game(solver, record, levels=REGULAR, **QUICK)
        assert (player.seat, player.name) == (seat, record.names[0])
        assert player.given_away == alone.summary.players[0].given_away
        chosen = [(d.turn, d.position, d.grade) for d in review.decisions if d.seat == seat]
        assert chosen == [(d.turn, d.position, d.grade) for d in alone.decisions]
    assert_adds_up(review)


def test_records_that_are_not_of_one_game_from_different_seats_are_refused(solver):
    mine, second, _ = table_records(3)
    for others, cause in (([second, second], "same seat"), (table_records(4)[1:], "another game")):
        with pytest.raises(InputError, match=rf"other_records\[\d\]: .*{cause}"):
            stream_review(solver, mine, other_records=others)
