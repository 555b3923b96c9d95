"""The steps of self-play that are not the network's. A thread takes one game, or one move."""

from ctypes import c_float
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import ENEMIES, SUITS
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.knowledge import lose_track, observe
from regicide_engine.kernel.moves import add_spare_payments, list_moves
from regicide_engine.kernel.native import Intrinsic, compiled, entry_point
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import attack_due, kept_cards
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import (
    Estimate,
    Trial,
    describe_table,
    describe_trial,
    final_result,
    try_move,
)
from regicide_solver.kernel.net.features import describe_tavern, glance_at_move
from regicide_solver.kernel.net.inputs import Features
from regicide_solver.kernel.net.layers import OUTPUTS, SHARE_BEATEN, WIN
from regicide_solver.kernel.net.outlook import survey
from regicide_solver.kernel.players.choice import choose_valued
from regicide_solver.kernel.players.dice import between, roll
from regicide_solver.kernel.training.retries import offer_start
from regicide_solver.kernel.training.screening import LEAST_NOISE, SOFTNESS
from regicide_solver.kernel.training.seats import is_model, take_side
from regicide_solver.kernel.tree.nodes import leader, noise_of
from scripts.gpu.lines import (
    GOES_ON,
    WINDOW,
    Note,
    Run,
    Slot,
    begin_line,
    end_line,
    find_target,
    is_spent,
)

GAME_OVER = ENEMIES // SUITS
"""In place of an enemy's rank."""
_EXPLORING = 0.13
"""The share of solo moves. With partners it is shared out among the seats."""
_AT_RANDOM, _SPARE_CARDS = 0.1, 0.3
"""Of exploring moves: those that are any move, and those that may pay with a card to spare."""
_NOISE, _CARELESS_NOISE = 0.06, 0.15
"""The most that is added to a score."""

on_stack = Intrinsic("on_stack")
"""Room for a record like this one, in the thread's own memory, which is far quicker."""
Numbers = Array[Annotated[float, c_float]]


class Row(Protocol):
    """A move for the network to value or to learn."""

    features: Features
    base: int  # the row of shared inputs that these add to
    rank: int  # of the enemy after the move, or GAME_OVER
    known: int  # one bit for each output that the rules leave open
    target: Estimate  # or the final result, or for the screen its due log-odds and its weight


@entry_point
def prepare(
    thread: int, step: int, run: Run, slots: Array[Slot], counts: Array[int], bases: Array[Row]
) -> None:
    """Lists a game's moves. Their shared inputs fill two bases: without the tavern, and with it."""
    slot = slots[thread]
    world, view, evaluator, note = (
        slot.world,
        slot.seat_view,
        slot.evaluator,
        slot.notes[step % WINDOW],
    )
    counts[thread] = 0
    if not _go_on(run, slot, thread, slot.notes[(step - 1) % WINDOW]):
        return
    if slot.moves == slot.lesson.blur_from or slot.lesson.sizes_only:
        lose_track(world)
    observe(world, world.board.seat, view)
    survey(view, evaluator.outlook)
    note.seat, note.after = view.seat, GOES_ON
    note.is_valued = not run.at_levels or take_side(slot.lesson, view, evaluator.goal)
    chance = _EXPLORING / view.board.players * (note.is_valued and not run.is_trial)
    note.odds_of_exploring = chance / (1 - chance)
    note.explores = roll(slot.dice) < chance or slot.moves < slot.careless_until
    slot.listed = evaluator.legal.count
    if note.explores and view.board.paying and roll(slot.dice) < _SPARE_CARDS:
        add_spare_payments(view.hands[view.seat], attack_due(view.board), evaluator.legal)
    counts[thread] = evaluator.legal.count
    shared = on_stack(evaluator.features)
    shared.count = 0
    describe_table(view, evaluator, shared)
    copy_record(bases[2 * thread].features, shared)
    describe_tavern(view, evaluator.outlook, 0, shared)
    copy_record(bases[2 * thread + 1].features, shared)


@compiled
def _go_on(run: Run, slot: Slot, number: int, last: Note) -> bool:
    """Moves on to a line that has a move to make, and lists its moves."""
    world, legal = slot.world, slot.evaluator.legal
    while True:
        if slot.games:
            list_moves(world.board, world.hands[world.board.seat], legal)
            if legal.count and not is_spent(slot):
                return True
            if slot.moves:
                end_line(slot, last, legal.count == 0)
            if run.is_trial:
                legal.count = 0
                return False
        begin_line(run, slot, number)


@entry_point
def describe(
    thread: int,
    run: Run,
    slots: Array[Slot],
    owners: Array[int],
    firsts: Array[int],
    rows: Array[Row],
) -> None:
    """Fills the row of one move."""
    slot = slots[owners[thread]]
    move = slot.evaluator.legal.moves[thread - firsts[owners[thread]]]
    trial = _describe(run, slot, move, False, on_stack(slot.trial), rows[thread])
    rows[thread].base = 2 * owners[thread] + (trial.outcome.drawn == 0)


@compiled
def _describe(run: Run, slot: Slot, move: int, is_whole: bool, trial: Trial, row: Row) -> Trial:
    view, evaluator = slot.seat_view, slot.evaluator
    trial.features.count = row.features.count = row.known = 0
    row.rank = GAME_OVER
    goes_on = try_move(view, move, trial)
    final_result(trial.after, row.target)
    if goes_on:
        if is_whole:
            describe_table(view, evaluator, trial.features)
        if is_whole or trial.outcome.drawn:
            describe_tavern(view, evaluator.outlook, trial.outcome.drawn, trial.features)
        describe_trial(view, evaluator.outlook, evaluator.goal, move, run.is_deep, trial)
        copy_record(row.features, trial.features)
        row.known = (2 << trial.after.jesters_left) - 1 | 1 << SHARE_BEATEN
        row.rank = trial.after.defeated // SUITS
    return trial


@entry_point
def act(
    thread: int,
    step: int,
    run: Run,
    slots: Array[Slot],
    firsts: Array[int],
    rows: Array[Row],
    values: Numbers,
    judged: Numbers,
    made: Array[Row],
    ripe: Array[Row],
) -> None:
    """Makes a game's move, given the network's `values` and those that model players consult.

    The move goes into `made`, and the oldest one, in `ripe`, gets its target.
    """
    slot, first = slots[thread], firsts[thread]
    view, evaluator, note = slot.seat_view, slot.evaluator, slot.notes[step % WINDOW]
    if evaluator.legal.count == 0:
        return
    usual = -1
    if is_model(slot.lesson, view.seat):
        all_moves, evaluator.legal.count = evaluator.legal.count, slot.listed
        _take_in(slot, rows, judged, first)
        usual, evaluator.legal.count = choose_valued(slot.styles, view, evaluator), all_moves
    _take_in(slot, rows, values, first)
    usual = leader(evaluator.scores, slot.listed) if usual < 0 else usual
    chosen = _explore(slot) if note.explores else usual
    for output in range(OUTPUTS):
        note.usual[output] = evaluator.estimates[usual, output]
        note.chosen[output] = evaluator.estimates[chosen, output]
    if slot.moves == 0:
        slot.promise = note.usual[WIN] if note.is_valued else -1.0
    _describe(run, slot, evaluator.legal.moves[chosen], True, on_stack(slot.trial), made[thread])
    if not note.is_valued or slot.moves > slot.last_lesson or _is_misled(slot):
        made[thread].rank = GAME_OVER
    if not find_target(run, slot, step, ripe[thread].target):
        ripe[thread].rank = GAME_OVER
    offer_start(slot.retries, slot.starts, slot.dice, slot.world, note.usual[WIN])
    make_move(slot.world, evaluator.legal.moves[chosen])
    slot.moves += 1


@compiled
def _is_misled(slot: Slot) -> bool:
    """Whether a partner's next move is sure to be careless."""
    return slot.moves < slot.careless_until and slot.world.board.players > 1


@compiled
def _take_in(slot: Slot, rows: Array[Row], values: Numbers, first: int) -> None:
    evaluator = slot.evaluator
    for i in range(evaluator.legal.count):
        row, score = rows[first + i], 0.0
        for output in range(OUTPUTS):
            is_open = row.known >> output & 1
            value = values[OUTPUTS * (first + i) + output] if is_open else row.target[output]
            evaluator.estimates[i, output] = value
            score += value * evaluator.goal.weights[output]
        evaluator.scores[i] = score


@compiled
def _explore(slot: Slot) -> int:
    """The best move or a rival, since the search needs their values too."""
    evaluator, dice = slot.evaluator, slot.dice
    if roll(dice) < _AT_RANDOM:
        return between(dice, 0, evaluator.legal.count - 1)
    noise = _CARELESS_NOISE if slot.moves < slot.careless_until else _NOISE
    top, best = -1.0, 0
    for i in range(evaluator.legal.count):
        score = evaluator.scores[i] + noise * roll(dice)
        if score > top:
            top, best = score, i
    return best


@entry_point
def glance(
    thread: int, slots: Array[Slot], owners: Array[int], firsts: Array[int], rows: Array[Row]
) -> None:
    """After `act`: turns a move's row into the screen's lesson."""
    slot, row, index = slots[owners[thread]], rows[thread], thread - firsts[owners[thread]]
    view, evaluator, trial = slot.seat_view, slot.evaluator, on_stack(slot.trial)
    move, trial.features.count = evaluator.legal.moves[index], 0
    if try_move(view, move, trial):
        kept, for_medals = kept_cards(view.hands[view.seat], move), evaluator.goal.for_medals
        after, outcome = trial.after, trial.outcome
        glance_at_move(view, evaluator.outlook, after, outcome, kept, for_medals, trial.features)
    copy_record(row.features, trial.features)
    best = leader(evaluator.scores, evaluator.legal.count)
    noise = noise_of(evaluator.estimates[best], evaluator.goal) + LEAST_NOISE
    row.base = 2 * owners[thread] + 1
    row.target[0] = (evaluator.scores[index] - evaluator.scores[best]) / (SOFTNESS * noise)
    row.target[1] = noise
