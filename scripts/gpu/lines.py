"""One of the many games that run side by side: how it begins, goes on and gives its targets."""

from ctypes import c_float
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.sampling import shuffle_unseen
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import MoveList, SeatView, World
from regicide_solver.kernel.net.evaluator import Estimate, Evaluator, Goal, Trial, final_result
from regicide_solver.kernel.net.goal import aim_at
from regicide_solver.kernel.net.layers import OUTPUTS, WIN, Matrix
from regicide_solver.kernel.net.outlook import Outlook
from regicide_solver.kernel.players.dice import Dice, between, roll
from regicide_solver.kernel.players.styles import Styles
from regicide_solver.kernel.training.curriculum import NEVER, Lesson, set_up
from regicide_solver.kernel.training.retries import MAX_RETRIES, Retries, begin_game, retry_length
from regicide_solver.kernel.training.seats import Skills, seat_models

WINDOW = 40
"""A move is learned this many steps after it was made."""
GOES_ON, BROKEN_OFF, ENDED = range(3)
_LONGEST_GAME = 400
_CARELESS_STARTS, _LONGEST_CARELESSNESS = 0.1, 60
"""Some games begin with poor moves, since people ask for hints after such moves."""


class Run(Protocol):
    """What all games share."""

    players: int
    at_levels: bool
    is_deep: bool
    is_trial: bool  # each slot plays one game with its best moves, and then waits
    seed: Unsigned
    trace_decay: float
    skills: Skills


class Note(Protocol):
    """What a step leaves for the targets of those before it."""

    seat: int
    is_valued: bool  # the estimates are the network's, for this seat's levels
    explores: bool
    odds_of_exploring: float
    after: int  # GOES_ON, BROKEN_OFF or ENDED
    usual: Estimate
    chosen: Estimate
    final: Estimate


class _Decision(Trial, Protocol):
    """An `Evaluator` without the network's sums."""

    goal: Goal
    outlook: Outlook
    legal: MoveList
    estimates: Annotated[Matrix, c_float, MAX_MOVES, OUTPUTS]
    scores: Annotated[Array[float], float, MAX_MOVES]


class Slot(Protocol):
    """Plays one line after another."""

    games: int
    moves: int  # of this line
    last_lesson: int  # the last of them to learn; a few more give it a target
    careless_until: int
    retries_done: int
    listed: int  # the legal moves that are no over-payments
    jesters: int  # at the start
    promise: (
        float  # at the first move; below 0 if that seat's levels are none that the network learns
    )
    won: float
    trial: Trial  # only lends its type
    dice: Dice
    lesson: Lesson
    world: World
    seat_view: SeatView
    styles: Styles
    retries: Retries
    notes: Annotated[Array[Note], Note, WINDOW]
    evaluator: Annotated[Evaluator, _Decision]
    starts: Annotated[Array[World], World, MAX_RETRIES]


@compiled
def is_spent(slot: Slot) -> bool:
    """Whether every seat has had its move after the last lesson."""
    return slot.moves > slot.last_lesson + 2 * slot.world.board.players


@compiled
def end_line(slot: Slot, last: Note, has_ended: bool) -> None:
    last.after = ENDED if has_ended else BROKEN_OFF
    final_result(slot.world.board, last.final)
    slot.won = last.final[WIN]


@compiled
def begin_line(run: Run, slot: Slot, number: int) -> None:
    """A side line of the last game, or else a new game."""
    lesson, dice, board = slot.lesson, slot.dice, slot.world.board
    slot.moves = slot.careless_until = 0
    if slot.retries_done < slot.retries.count:
        copy_record(slot.world, slot.starts[slot.retries_done])
        shuffle_unseen(slot.world, split_mix(dice.seed, -dice.rolls))
        slot.retries_done += 1
        slot.retries.is_wanted, lesson.blur_from = False, NEVER
        slot.last_lesson = retry_length(board.players)
        return
    slot.games += 1
    dice.seed, dice.rolls = split_mix(split_mix(run.seed, number + 1), slot.games), 0
    lesson.at_levels, slot.retries_done = run.at_levels, 0
    set_up(dice, run.players, slot.world, slot.seat_view, lesson)
    if run.at_levels:
        seat_models(dice, board.players, run.skills, lesson, slot.styles)
    aim_at(slot.evaluator.goal, lesson.jester_worth)
    begin_game(slot.retries, lesson.is_usual and not (run.at_levels or run.is_trial))
    slot.last_lesson = _LONGEST_GAME if run.is_trial else min(lesson.most_moves, _LONGEST_GAME)
    slot.jesters = board.jesters_left
    if not (run.is_trial or run.at_levels) and roll(dice) < _CARELESS_STARTS:
        slot.careless_until = between(dice, 1, _LONGEST_CARELESSNESS)


@compiled
def find_target(run: Run, slot: Slot, step: int, target: Array[float]) -> bool:
    """TD(lambda) for the oldest note, from the same seat's later ones. False if it has none.

    What the seat gave up by exploring is added back. Another seat's exploring ends the sum, and the
    sums that go on weigh more to make up for that.
    """
    first = last = slot.notes[(step + 1) % WINDOW]
    weight, has_target, before = 1.0, False, first
    for output in range(OUTPUTS):
        target[output] = first.chosen[output]
    for later in range(step + 2, step + WINDOW + 1):
        note = slot.notes[later % WINDOW]
        if before.after == ENDED:
            _add_change(target, last.chosen, before.final, weight)
            return True
        if before.after == BROKEN_OFF or (note.seat != first.seat and note.explores):
            break
        if note.seat == first.seat:
            _add_change(target, last.chosen, note.usual, weight)
            weight, has_target, last = weight * run.trace_decay, True, note
        else:
            weight *= 1 + note.odds_of_exploring
        before = note
    return has_target


@compiled
def _add_change(target: Array[float], old: Array[float], new: Array[float], weight: float) -> None:
    for output in range(OUTPUTS):
        target[output] += weight * (new[output] - old[output])
