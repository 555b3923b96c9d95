"""The shipped puzzles, tries at them, and when they come back."""

from collections import Counter

from regicide_engine import Move, Position
from regicide_solver.coach.bank import load_bank
from regicide_solver.coach.drills import WAITS, Progress, after_try, plan_sitting
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.setter import judge_try
from regicide_solver.theme import Theme


def test_the_bank_has_legal_puzzles_on_every_theme():
    for key, entry in load_bank().items():
        puzzle = entry.puzzle()
        assert puzzle.id == key
        assert puzzle.played not in puzzle.answers
        assert not any(puzzle.position.effects(move).loses_game for move in puzzle.answers)
    themes = Counter(entry.theme for entry in load_bank().values())
    assert min(themes[theme] for theme in Theme) >= 5


def test_the_waits_grow_and_a_miss_starts_them_again():
    progress, waits = Progress("a"), []
    for solved in (True, True, True, False, *[True] * 7):
        today, progress = progress.due, after_try(progress, progress.due, solved=solved)
        waits.append(progress.due - today)
    assert waits == [*WAITS[1:4], *WAITS, WAITS[-1], WAITS[-1]]


def test_a_second_try_on_the_same_day_changes_nothing():
    missed = after_try(Progress("a"), 10, solved=False)
    assert after_try(missed, 10, solved=True) == missed == Progress("a", 0, 11)


def test_a_sitting_has_what_is_due_then_new_errors_then_fresh_puzzles_on_the_theme():
    progress = [Progress("later", 1, 12), Progress("due", 1, 10), Progress("gone", 1, 1)]
    options = {"themes": [Theme.EXACT_KILL], "players": {1}, "count": 4}
    due, fresh = plan_sitting(["new", "later", "due"], progress, 10, **options)
    assert due == ["due", "new"]
    entries = [load_bank()[key] for key in fresh]
    assert [(each.theme, each.players) for each in entries] == [(Theme.EXACT_KILL, 1)] * 2


def test_a_wrong_try_is_told_why_and_an_equal_one_is_accepted(solver):
    def tried(line, answer, move):
        answers = [Move.parse(answer)]
        return judge_try(Examiner(solver), Position.parse(line), answers, Move.parse(move))

    paying = "hand=3C,3D,4C,4H,6S,9C,10H enemy=JH phase=discard damage=9 shield=9 table=9S"
    wrong = tried(paying, "discard 4H", "discard 3D")
    assert (wrong.solved, wrong.why) == (False, "Paying with 3D leaves you no Diamond.")
    assert tried("hand=9C,10C enemy=KS defeated=KC,KD,KH damage=38", "9C", "10C").solved
