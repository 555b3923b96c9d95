"""Plays games with the network and learns from them by TD(lambda).

A move's target comes from the same seat's next decision. A partner's decision in between would not
do: its view lacks the mover's hand, so it could not teach what the cards kept are worth.
"""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won, kept_cards
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import (
    Estimate,
    Evaluator,
    final_result,
    try_move,
    value_moves,
)
from regicide_solver.kernel.net.features import describe_decision, describe_move, describe_tavern
from regicide_solver.kernel.net.goal import aim
from regicide_solver.kernel.net.layers import (
    OUTPUTS,
    SHARE_BEATEN,
    Matrix,
    Network,
    set_wide_row,
    wide_row,
)
from regicide_solver.kernel.net.vectors import row, set_row
from regicide_solver.training.curriculum import Dice, Lesson, between, lose_track, roll, set_up
from regicide_solver.training.learner import Example, Learner, learn, take_step

MAX_STEPS = 512
"""Later moves of a longer game are played but not learned from."""
_RANDOM_MOVES, _NOISY_MOVES = 0.004, 0.12
"""Shares of solo moves. With partners they are shared out among the seats."""
_NOISE = 0.06
"""The most that is added to a score in a noisy move."""
TALLIES = MAX_PLAYERS + 1
"""Solo games are counted by their Jesters, and the others by their players."""


class Step(Protocol):
    """One decision of a game."""

    example: Example
    seat: int
    known: int  # one bit for each output to learn; none if the move ends the game
    best: Estimate
    chosen: Estimate


class SelfPlay(Protocol):
    """Scratch space, and counts of the official games since they were last cleared."""

    evaluator: Evaluator
    world: World
    seat_view: SeatView
    dice: Dice
    lesson: Lesson
    targets: Annotated[Matrix, np.float32, MAX_PLAYERS, OUTPUTS]
    games: Annotated[Array[int], int, TALLIES]
    wins: Annotated[Array[int], int, TALLIES]
    players: int
    seed: np.uint64
    trace_decay: float  # lambda


@entry_point
def train_batch(
    play: SelfPlay,
    steps: Array[Step],
    learner: Learner,
    network: Network,
    first_game: int,
    games: int,
    rate: float,
) -> None:
    """Plays the games with these numbers, then takes one optimiser step."""
    board = play.world.board
    for game in range(first_game, first_game + games):
        play.dice.seed, play.dice.rolls = split_mix(play.seed, game + 1), 0
        set_up(play.dice, play.players, play.world, play.seat_view, play.lesson)
        aim(play.evaluator.goal, play.lesson.for_medals)
        tally = board.jesters_left if board.players == 1 else board.players
        counts = play.lesson.official and not (play.lesson.for_medals and board.jesters_left)
        _learn_game(play, steps, _play_game(play, steps, network), learner, network)
        play.games[tally] += counts
        play.wins[tally] += counts and is_won(board)
    take_step(learner, network, rate)


@compiled
def _play_game(play: SelfPlay, steps: Array[Step], network: Network) -> int:
    """Plays to the end, and returns the number of steps recorded."""
    world, view, evaluator, lesson = play.world, play.seat_view, play.evaluator, play.lesson
    moves = 0
    while True:
        list_moves(world.board, world.hands[world.board.seat], evaluator.legal)
        if evaluator.legal.count == 0:
            return min(moves, MAX_STEPS)
        if moves == lesson.blur_from or lesson.sizes_only:
            lose_track(world)
        observe(world, world.board.seat, view)
        best = value_moves(network, view, evaluator)
        chosen = _explore(play.dice, evaluator, best, world.board.players)
        if moves < MAX_STEPS:
            _record(view, evaluator, best, chosen, steps[moves])
        make_move(world, evaluator.legal.moves[chosen])
        moves += 1


@compiled
def _explore(dice: Dice, evaluator: Evaluator, best: int, players: int) -> int:
    """Now and then picks a close rival, since the search needs their values too."""
    chance = roll(dice) * players
    if chance < _RANDOM_MOVES:
        return between(dice, 0, evaluator.legal.count - 1)
    if chance < _NOISY_MOVES:
        top = -1.0
        for i in range(evaluator.legal.count):
            score = evaluator.scores[i] + _NOISE * roll(dice)
            if score > top:
                top, best = score, i
    return best


@compiled
def _record(view: SeatView, evaluator: Evaluator, best: int, chosen: int, step: Step) -> None:
    step.seat = view.seat
    set_row(step.best, 0, row(evaluator.estimates, best))
    set_row(step.chosen, 0, row(evaluator.estimates, chosen))
    features = step.example.features
    features.count = step.known = 0
    move, outlook = evaluator.legal.moves[chosen], evaluator.outlook
    if try_move(view, move, evaluator):
        after, outcome = evaluator.after, evaluator.outcome
        step.known = (2 << after.jesters_left) - 1 | 1 << SHARE_BEATEN
        set_wide_row(step.example.sums, 0, wide_row(evaluator.sums, chosen))
        kept = kept_cards(view.hands[view.seat], move)
        describe_decision(view, outlook, features)
        describe_tavern(view, outlook, outcome.drawn, features)
        describe_move(view, outlook, after, outcome, kept, evaluator.goal.for_medals, features)


@compiled
def _learn_game(
    play: SelfPlay, steps: Array[Step], length: int, learner: Learner, network: Network
) -> None:
    """Goes backwards through the game. What an exploring move gave up is added back."""
    for seat in range(play.world.board.players):
        final_result(play.world.board, play.targets[seat])
    for i in range(length - 1, -1, -1):
        step = steps[i]
        target = play.targets[step.seat]
        if step.known:
            learn(learner, network, step.example, target, step.known)
        for output in range(OUTPUTS):
            surprise = target[output] - step.chosen[output]
            target[output] = min(max(step.best[output] + play.trace_decay * surprise, 0.0), 1.0)
