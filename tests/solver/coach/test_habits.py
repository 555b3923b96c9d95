"""Habits and levels, from the notes of many games."""

from dataclasses import replace

import pytest

from benchmarks.coach.players import HABITS, good_player
from benchmarks.levels.reviews import played
from regicide_engine import Deal, Game, Recorder, Rules
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.habits import FEWEST_GAMES, find_habits, games_needed
from regicide_solver.coach.notes import VERSION, Fault, Notes, read_digest
from regicide_solver.coach.study import take_notes
from regicide_solver.coach.trend import table_levels
from regicide_solver.models import model_players
from regicide_solver.theme import Theme


def notes_of(solver, record):
    return take_notes(Examiner(solver), record)[0]


def games_at(solver, level, seeds):
    return [notes_of(solver, played(model_players(level, seed), 1, seed)) for seed in seeds]


def game_with(*faults, share=1.0):
    return Notes(players=1, share=share, faults=faults, evidence=None)


@pytest.mark.parametrize("theme", [Theme.KEEP_A_DIAMOND, Theme.SAVE_THE_JESTER])
def test_a_planted_habit_is_named_first(solver, theme):
    bot = good_player(solver, HABITS[theme])
    games = [notes_of(solver, played(bot, 1, seed)) for seed in range(1, 7)]
    assert find_habits(games)[0].theme is theme


def test_a_habit_has_its_cost_and_count_a_game_and_an_accident_is_no_habit():
    habit, accident = Fault(0.1, ("exact_kill",)), Fault(0.9, ("shield",))
    (found,) = find_habits([game_with(habit, habit)] * 3 + [game_with(accident), game_with()])
    assert (found.theme, found.games) == (Theme.EXACT_KILL, 3)
    assert (found.cost_per_game, found.times_per_game) == pytest.approx((0.12, 1.2))


def test_too_few_games_name_no_habit_and_a_half_hinted_game_counts_half():
    games = [game_with(Fault(0.5, ("exact_kill",)), share=0.5)] * (2 * FEWEST_GAMES - 2)
    assert (find_habits(games), games_needed(games)) == ([], 1)


def test_hinted_moves_are_no_faults_and_no_evidence(solver):
    record = played(model_players(0.05, 1), 1, 1)
    hinted = replace(record, turns=tuple(replace(turn, hinted=True) for turn in record.turns))
    assert notes_of(solver, record).faults
    assert notes_of(solver, hinted) == game_with(share=0)


def test_house_rules_give_no_evidence_of_a_level(solver):
    recorder = Recorder(game := Game(Deal(1), rules=Rules(enemy_health_bonus=5)))
    while not game.is_over:
        recorder.play(game.legal_moves()[0])
    assert notes_of(solver, recorder.record).evidence is None


def test_the_level_rises_with_the_play(solver):
    games = games_at(solver, 0.05, range(5)) + games_at(solver, 0.9, range(5))
    (solo,) = table_levels(dict(enumerate(games)))
    earlier, later = solo.trend
    assert earlier.level < 0.3 < 0.7 < later.level
    assert solo.change > 0.4
    assert table_levels(dict(enumerate(games[:2])))[0].level is None


def test_a_digest_reads_back_unless_it_is_damaged_or_of_another_version(solver):
    digest = games_at(solver, 0.2, [3])[0].digest()
    assert read_digest(digest).digest() == digest
    for other in ("", digest.replace(VERSION, "0.1", 1), f"{digest} 5", digest.replace(";", "!;")):
        assert read_digest(other) is None
