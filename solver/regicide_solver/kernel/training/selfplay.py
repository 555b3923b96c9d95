"""Plays games with the network and learns from them by TD(lambda).

A move's target comes from the same seat's next decision. A partner's decision in between would not
do: its view lacks the mover's hand, so it could not teach what the cards kept are worth.
"""

from ctypes import c_float, c_int8
from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.knowledge import lose_track, observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.records import Array, Unsigned
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.sampling import shuffle_unseen
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import (
    Estimate,
    Evaluator,
    describe_table,
    describe_tried_move,
    final_result,
    try_move,
    value_moves,
)
from regicide_solver.kernel.net.features import describe_tavern
from regicide_solver.kernel.net.goal import aim_at
from regicide_solver.kernel.net.layers import (
    OUTPUTS,
    SHARE_BEATEN,
    TOWERS,
    WIN,
    Matrix,
    Network,
    set_wide_row,
    wide_row,
)
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.net.sizes import MAX_BLOCKS
from regicide_solver.kernel.net.vectors import row, set_row
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.dice import Dice, between, roll
from regicide_solver.kernel.players.styles import Styles
from regicide_solver.kernel.training.backprop import Example, Learner, learn, settle
from regicide_solver.kernel.training.curriculum import NEVER, Lesson, set_up
from regicide_solver.kernel.training.forks import Fork, add_other_outcomes
from regicide_solver.kernel.training.retries import Retries, begin_game, offer_start, retry_length
from regicide_solver.kernel.training.screening import Glances, teach_screen
from regicide_solver.kernel.training.seats import Skills, is_model, seat_models, take_side
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.kernel.tree.nodes import noise_of

MAX_STEPS = 512
"""A longer game is broken off."""
_RANDOM_MOVES, _NOISY_MOVES = 0.004, 0.12
"""Shares of solo moves. With partners they are shared out among the seats."""
_NOISE = 0.06
"""The most that is added to a score in a noisy move."""
_HINTED_MOVES = 0.05
"""The share of a model player's moves in which it takes the hint, whose value is needed too."""
_SCREEN_LESSONS = 0.2
"""The share of decisions that value every move, and teach the screen. Without them the value of a
move that it hides would drift, with nothing to correct it."""
_SCREEN_WINDOW = 4.5
_OPEN_GAME = 0.11
"""In units of noise; a chance of about 97%."""
_NO_LESSON = -1
TALLIES = MAX_PLAYERS + 1
"""Solo games are counted by their Jesters, and the others by their players."""


class Step(Protocol):
    """One decision of a game."""

    example: Example  # with no known output if the move ends the game
    seat: int
    usual: Estimate  # of the move that the seat makes when it does not explore
    chosen: Estimate
    other_outcomes: int  # of the chosen move
    other_total: Estimate  # their values, summed


class SelfPlay(Protocol):
    """One thread's gradient, its scratch space, and counts of its official games."""

    learner: Learner
    evaluator: Evaluator
    glances: Glances
    fork: Fork
    retries: Retries
    world: World
    seat_view: SeatView
    dice: Dice
    lesson: Lesson
    styles: Styles
    skills: Skills
    targets: Annotated[Matrix, c_float, MAX_PLAYERS, OUTPUTS]
    outcomes: Annotated[Matrix, c_float, MAX_PLAYERS, OUTPUTS]  # the value that a move led to
    has_target: Annotated[Array[bool], c_int8, MAX_PLAYERS]
    games: Annotated[Array[int], int, TALLIES]
    wins: Annotated[Array[int], int, TALLIES]
    players: int
    seed: Unsigned
    trace_decay: float  # lambda


@entry_point
def play_and_learn(
    play: SelfPlay,
    steps: Array[Step],
    starts: Array[World],
    weights: Parameters,
    network: Network,
    judgement: Network,
    first_game: int,
    games: int,
) -> None:
    """Plays the games with these numbers, and adds to the gradient.

    `judgement` is the network that model players consult.
    """
    board = play.world.board
    for game in range(first_game, first_game + games):
        play.dice.seed, play.dice.rolls = split_mix(play.seed, game + 1), 0
        set_up(play.dice, play.players, play.world, play.seat_view, play.lesson)
        if play.lesson.at_levels:
            seat_models(play.dice, board.players, play.skills, play.lesson, play.styles)
        aim_at(play.evaluator.goal, play.lesson.jester_worth)
        tally = board.jesters_left if board.players == 1 else board.players
        counts = play.lesson.official and play.lesson.jester_worth < 1
        begin_game(play.retries, play.lesson.is_usual and not play.lesson.at_levels)
        length = min(play.lesson.most_moves, MAX_STEPS)
        _play_line(play, steps, starts, weights, network, judgement, length)
        play.games[tally] += counts
        play.wins[tally] += counts and is_won(board)
        play.retries.is_wanted, play.lesson.blur_from = False, NEVER
        for retry in range(play.retries.count):
            copy_record(play.world, starts[retry])
            shuffle_unseen(play.world, split_mix(play.dice.seed, -play.dice.rolls))
            _play_line(
                play, steps, starts, weights, network, judgement, retry_length(board.players)
            )
    for tower in range(TOWERS):
        settle(play.learner, weights, network, tower)


@compiled
def _play_line(
    play: SelfPlay,
    steps: Array[Step],
    starts: Array[World],
    weights: Parameters,
    network: Network,
    judgement: Network,
    most_steps: int,
) -> None:
    """Plays to the end, or until so many steps are recorded, and learns from them."""
    world, view, evaluator, lesson = play.world, play.seat_view, play.evaluator, play.lesson
    moves = recorded = 0
    while True:
        list_moves(world.board, world.hands[world.board.seat], evaluator.legal)
        if evaluator.legal.count == 0 or recorded == most_steps:
            _learn_line(play, steps, recorded, evaluator.legal.count == 0, weights, network)
            return
        if moves == lesson.blur_from or lesson.sizes_only:
            lose_track(world)
        observe(world, world.board.seat, view)
        usual, chosen = _decide(play, weights, network, judgement)
        move = evaluator.legal.moves[chosen]
        if usual != _NO_LESSON:
            offer_start(play.retries, starts, play.dice, world, evaluator.estimates[usual, WIN])
            _record(network, view, evaluator, usual, chosen, steps[recorded])
            _branch(play, network, move, steps[recorded])
            recorded += 1
        make_move(world, move)
        moves += 1


@compiled
def _decide(
    play: SelfPlay, weights: Parameters, network: Network, judgement: Network
) -> tuple[int, int]:
    """The seat's usual move, or `_NO_LESSON`, and the one that it makes."""
    view, evaluator, lesson = play.seat_view, play.evaluator, play.lesson
    is_modelled = is_model(lesson, view.seat)
    usual = model_choice(play.styles, judgement, view, evaluator) if is_modelled else 0
    if lesson.at_levels and not take_side(lesson, view, evaluator.goal):
        return _NO_LESSON, usual
    if is_modelled and roll(play.dice) * view.board.players >= _HINTED_MOVES:
        evaluator.legal.moves[0], evaluator.legal.count, usual = evaluator.legal.moves[usual], 1, 0
    if is_modelled:
        return usual, value_moves(network, view, evaluator)
    chance = roll(play.dice)
    if chance >= _SCREEN_LESSONS:
        best = value_likely_moves(network, view, evaluator, _SCREEN_WINDOW)
        return best, best
    best = value_moves(network, view, evaluator)
    if network.depth:
        teach_screen(play.glances, weights, play.learner.gradient, network, view, evaluator, best)
    chance *= 1 if lesson.at_levels else view.board.players
    if chance >= _NOISY_MOVES:
        return best, best
    return best, _explore(play.dice, evaluator, chance < _RANDOM_MOVES)


@compiled
def _explore(dice: Dice, evaluator: Evaluator, at_random: bool) -> int:
    """The best move or a close rival, since the search needs their values too."""
    if at_random:
        return between(dice, 0, evaluator.legal.count - 1)
    top, best = -1.0, 0
    for i in range(evaluator.legal.count):
        score = evaluator.scores[i] + _NOISE * roll(dice)
        if score > top:
            top, best = score, i
    return best


@compiled
def _record(
    network: Network, view: SeatView, evaluator: Evaluator, usual: int, chosen: int, step: Step
) -> None:
    step.seat = view.seat
    set_row(step.usual, 0, row(evaluator.estimates, usual))
    set_row(step.chosen, 0, row(evaluator.estimates, chosen))
    features = evaluator.features
    features.count = step.example.known = 0
    move, outlook = evaluator.legal.moves[chosen], evaluator.outlook
    if try_move(view, move, evaluator):
        after, outcome = evaluator.after, evaluator.outcome
        step.example.known = (2 << after.jesters_left) - 1 | 1 << SHARE_BEATEN
        step.example.rank = evaluator.ranks[chosen]
        for block in range(network.blocks):
            sums = wide_row(evaluator.sums, MAX_BLOCKS * chosen + block)
            set_wide_row(step.example.sums, block, sums)
        describe_table(view, evaluator, features)
        describe_tavern(view, outlook, outcome.drawn, features)
        describe_tried_move(network, view, move, evaluator)
        copy_record(step.example.features, features)


@compiled
def _branch(play: SelfPlay, network: Network, move: int, step: Step) -> None:
    """Only where luck still matters, and the network plays every seat."""
    fork, evaluator, step.other_outcomes = play.fork, play.evaluator, 0
    is_open = noise_of(step.chosen, evaluator.goal) > _OPEN_GAME
    if is_open and step.example.known and not play.lesson.at_levels:
        fork.sizes_only, seed = play.lesson.sizes_only, split_mix(play.dice.seed, -play.dice.rolls)
        step.other_outcomes = add_other_outcomes(
            fork, network, evaluator, play.world, move, seed, step.other_total
        )


@compiled
def _learn_line(
    play: SelfPlay,
    steps: Array[Step],
    length: int,
    has_ended: bool,
    weights: Parameters,
    network: Network,
) -> None:
    """Goes backwards through the line, taking out luck and what exploring gave up.

    In one that was broken off, each seat's last step only gives the one before it a target.
    """
    for seat in range(play.world.board.players):
        play.has_target[seat] = has_ended
        final_result(play.world.board, play.targets[seat])
        final_result(play.world.board, play.outcomes[seat])
    for i in range(length - 1, -1, -1):
        step = steps[i]
        target, outcome = play.targets[step.seat], play.outcomes[step.seat]
        for output in range(OUTPUTS if step.other_outcomes else 0):
            mean = (outcome[output] + step.other_total[output]) / (1 + step.other_outcomes)
            target[output] = min(max(target[output] + mean - outcome[output], 0.0), 1.0)
        set_row(play.outcomes, step.seat, row(step.usual, 0))
        if not play.has_target[step.seat]:
            play.has_target[step.seat] = True
            set_row(play.targets, step.seat, row(step.chosen, 0))
        elif step.example.known:
            set_row(step.example.target, 0, row(play.targets, step.seat))
            learn(play.learner, weights, network, step.example)
        for output in range(OUTPUTS):
            surprise = target[output] - step.chosen[output]
            target[output] = min(max(step.usual[output] + play.trace_decay * surprise, 0.0), 1.0)
