"""The coach's methods. This module is loaded on first use, so that a hint does not wait for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from regicide_api.v1 import coach_pb2, solver_pb2
from regicide_engine import InputError
from regicide_engine.checks import checked_number
from regicide_engine.errors import within
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.position.fields import Phase
from regicide_service.context import Context, CutOffError
from regicide_service.limits import MAX_COACHED_GAMES, MAX_DRILLS, USUAL_DRILLS
from regicide_service.wire.fields import read_fields, write
from regicide_service.wire.game import read_move, read_moves, read_state, write_state
from regicide_service.wire.record import read_record
from regicide_service.wording import coach as wording
from regicide_solver import Solver
from regicide_solver.advice import MAX_NAMED_MOVES
from regicide_solver.coach import drills, habits, setter, study, trend
from regicide_solver.coach.bank import load_bank
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.notes import read_digest
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.review.judge import Interrupted
from regicide_solver.theme import Theme

_MOST_EXAMPLES = 3
_LAST_DAY = 3_000_000


def study_game(
    request: coach_pb2.StudyGameRequest, solver: Solver, context: Context
) -> coach_pb2.StudyGameResponse:
    if not request.HasField("record"):
        raise InputError("record", "is required")
    with within("record"), _examining(solver, context) as examiner:
        notes, errors = study.study_game(examiner, read_record(request.record))
    puzzles = [_write_puzzle(puzzle, turn) for turn, puzzle in errors.items()]
    return coach_pb2.StudyGameResponse(
        notes=coach_pb2.GameNotes(digest=notes.digest(), errors=puzzles)
    )


def pool(request: coach_pb2.CoachRequest) -> coach_pb2.CoachResponse:
    if len(request.games) > MAX_COACHED_GAMES:
        raise InputError("games", f"has {len(request.games):,}; {MAX_COACHED_GAMES:,} at most")
    read = dict(enumerate(read_digest(game.digest) for game in request.games))
    games = {at: notes for at, notes in read.items() if notes}
    every = [*games.values()]
    found, needed = habits.find_habits(every), habits.games_needed(every)
    examples = [
        coach_pb2.HabitExample(game=at, puzzle=error, title=request.games[at].title)
        for at in games
        for error in request.games[at].errors
    ]
    examples.sort(key=lambda example: -example.puzzle.cost)
    return coach_pb2.CoachResponse(
        habits=[_write_habit(habit, len(games), examples) for habit in found],
        verdict=wording.verdict(every, found, needed),
        games_needed=needed,
        levels=map(_write_level, trend.table_levels(games)),
        games=len(games),
        stale=sorted(read.keys() - games.keys()),
    )


def plan_drills(request: coach_pb2.PlanDrillsRequest) -> coach_pb2.PlanDrillsResponse:
    given = read_fields(request, own=str, progress=_read_progress, themes=Theme)
    due, fresh = drills.plan_sitting(
        given.get("own", ()),
        given.get("progress", ()),
        checked_number(request.today, "today", 0, _LAST_DAY),
        themes=given.get("themes", ()),
        players={checked_number(n, "players", 1, MAX_PLAYERS) for n in request.players or [1]},
        count=checked_number(given.get("count", USUAL_DRILLS), "count", 1, MAX_DRILLS),
    )
    bank = load_bank()
    return coach_pb2.PlanDrillsResponse(
        drills=[
            coach_pb2.Drill(
                id=key, puzzle=_write_puzzle(bank[key].puzzle()) if key in bank else None
            )
            for key in due + fresh
        ],
        due=len(due),
        themes=[write(coach_pb2.ThemeInfo, theme, theme=theme) for theme in Theme],
    )


def try_puzzle(
    request: coach_pb2.TryPuzzleRequest, solver: Solver, context: Context
) -> coach_pb2.TryPuzzleResponse:
    puzzle, today = request.puzzle, checked_number(request.today, "today", 0, _LAST_DAY)
    with within("progress"):
        progress = _read_progress(request.progress)._replace(id=puzzle.id)
    with within("puzzle"):
        with within("state"):
            (position := read_state(puzzle.state)).legal_moves()
        paying = position.phase is Phase.DISCARD
        if not (answers := read_moves(puzzle.answers, "answers", MAX_NAMED_MOVES, paying=paying)):
            raise InputError("answers", "is required")
        for at, answer in enumerate(answers):
            with _naming(f"answers[{at}]"):
                position.effects(answer)
    solved, sentence = False, puzzle.reason
    if request.HasField("move"):
        with within("move"):
            move = read_move(request.move, paying=paying)
        with _naming("move"):
            position.effects(move)
        with _examining(solver, context) as examiner:
            found = setter.judge_try(examiner, position, answers, move)
        solved, sentence = found.solved, wording.try_sentence(found, move, answers, puzzle.reason)
    return write(
        coach_pb2.TryPuzzleResponse,
        solved=solved,
        sentence=sentence,
        progress=drills.after_try(progress, today, solved=solved),
    )


@contextmanager
def _naming(field: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(field, error.reason) from None


@contextmanager
def _examining(solver: Solver, context: Context) -> Iterator[Examiner]:
    """A busy server does not shorten the searches, or the notes would differ from run to run."""

    def is_cut_off() -> bool:
        return context.should_stop() and context.stop_reason != solver_pb2.STOP_REASON_LOAD

    try:
        yield Examiner(solver, is_cut_off)
    except Interrupted:
        raise CutOffError(context.stop_reason == solver_pb2.STOP_REASON_SHUTDOWN) from None


def _read_progress(message: coach_pb2.DrillProgress) -> drills.Progress:
    return drills.Progress(
        message.id, checked_number(message.streak, "streak", 0, _LAST_DAY), message.due
    )


def _write_puzzle(puzzle: Puzzle, turn: int = 0) -> coach_pb2.Puzzle:
    state, cost = write_state(puzzle.position), round(puzzle.cost, 3)
    return write(coach_pb2.Puzzle, puzzle, state=state, cost=cost, turn=turn)


def _write_habit(
    habit: habits.Habit, games: int, examples: list[coach_pb2.HabitExample]
) -> coach_pb2.Habit:
    message = write(
        coach_pb2.Habit,
        habit,
        title=habit.theme.title,
        advice=habit.theme.advice,
        sentence=wording.habit_sentence(habit, games),
    )
    own = [example for example in examples if example.puzzle.theme == message.theme]
    message.examples.extend(own[:_MOST_EXAMPLES])
    return message


def _write_level(level: trend.TableLevel) -> coach_pb2.TableLevel:
    title, sentence = wording.table_title(level.players), wording.level_sentence(level)
    return write(coach_pb2.TableLevel, level, title=title, sentence=sentence)
