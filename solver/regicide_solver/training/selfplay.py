"""Plays games with the network and learns from them by TD(lambda).

A move's target comes from the same seat's next decision. A partner's decision in between would not
do: its view lacks the mover's hand, so it could not teach what the cards kept are worth.
"""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.knowledge import lose_track, observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.sampling import shuffle_unseen
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import (
    Estimate,
    Evaluator,
    Goal,
    describe_table,
    describe_tried_move,
    final_result,
    try_move,
    value_moves,
)
from regicide_solver.kernel.net.features import describe_tavern
from regicide_solver.kernel.net.goal import aim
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
from regicide_solver.kernel.players.styles import KINDS, Styles, seat_players
from regicide_solver.kernel.tree.nodes import noise_of
from regicide_solver.levels import LAST_STEP
from regicide_solver.training.backprop import Example, Learner, learn, settle
from regicide_solver.training.curriculum import NEVER, Lesson, choose_levels, set_up
from regicide_solver.training.forks import Fork, add_other_outcomes
from regicide_solver.training.parameters import Parameters
from regicide_solver.training.retries import Retries, begin_game, offer_start, retry_length
from regicide_solver.training.screening import Glances, teach_screen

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
    skills: Annotated[Matrix, float, MAX_PLAYERS, LAST_STEP + 1, KINDS]  # by table size and level
    targets: Annotated[Matrix, np.float32, MAX_PLAYERS, OUTPUTS]
    outcomes: Annotated[Matrix, np.float32, MAX_PLAYERS, OUTPUTS]  # the value that a move led to
    has_target: Annotated[Array[bool], np.int8, MAX_PLAYERS]
    games: Annotated[Array[int], int, TALLIES]
    wins: Annotated[Array[int], int, TALLIES]
    players: int
    seed: np.uint64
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
        play.world.shuffled.cuts = play.world.shuffled.sample = 0
        set_up(play.dice, play.players, play.world, play.seat_view, play.lesson)
        if play.lesson.at_levels:
            _seat_models(play)
        aim(play.evaluator.goal, play.lesson.for_medals)
        tally = board.jesters_left if board.players == 1 else board.players
        counts = play.lesson.official and not (play.lesson.for_medals and board.jesters_left)
        begin_game(play.retries, play.lesson.is_usual and not play.lesson.at_levels)
        _play_line(play, steps, starts, weights, network, judgement, MAX_STEPS)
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
def _seat_models(play: SelfPlay) -> None:
    lesson, styles = play.lesson, play.styles
    choose_levels(play.dice, play.world.board.players, lesson)
    skills = play.skills[play.world.board.players - 1]
    for kind in range(KINDS):
        styles.own_skills[kind] = skills[lesson.own_level, kind]
        styles.partner_skills[kind] = skills[lesson.partner_level, kind]
    seat_players(styles, split_mix(play.dice.seed, -1), lesson.advised)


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
    is_modelled = lesson.at_levels and (view.seat != lesson.advised or lesson.own_level > 0)
    usual = model_choice(play.styles, judgement, view, evaluator) if is_modelled else 0
    if lesson.at_levels and not _take_side(lesson, view, evaluator.goal):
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
def _take_side(lesson: Lesson, view: SeatView, goal: Goal) -> bool:
    """Sets the levels as the seat sees them. False if its partners do not share a level."""
    own, partners = lesson.own_level, lesson.partner_level
    if view.seat == lesson.advised:
        goal.own_level, goal.partner_level = own, partners
        return True
    goal.own_level, goal.partner_level = partners, own
    return own == partners or (view.board.players == 2 and own > 0 and partners > 0)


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
