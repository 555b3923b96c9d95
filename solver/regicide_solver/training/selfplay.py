"""Plays games with the network and learns from them by TD(lambda).

A move's target comes from the same seat's next decision. A partner's decision in between would not
do: its view lacks the mover's hand, so it could not teach what the cards kept are worth.
"""

from typing import Annotated, Protocol

import numpy as np

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.knowledge import lose_track, observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won, kept_cards
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import (
    Estimate,
    Evaluator,
    Goal,
    describe_table,
    final_result,
    try_move,
    value_moves,
)
from regicide_solver.kernel.net.features import describe_move, describe_tavern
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
from regicide_solver.kernel.players.choice import model_choice
from regicide_solver.kernel.players.dice import Dice, between, roll
from regicide_solver.kernel.players.styles import KINDS, Styles, seat_players
from regicide_solver.levels import LAST_STEP
from regicide_solver.training.curriculum import Lesson, choose_levels, set_up
from regicide_solver.training.learner import Example, Learner, learn, take_step

MAX_STEPS = 512
"""Later moves of a longer game are played but not learned from."""
_RANDOM_MOVES, _NOISY_MOVES = 0.004, 0.12
"""Shares of solo moves. With partners they are shared out among the seats."""
_NOISE = 0.06
"""The most that is added to a score in a noisy move."""
_HINTED_MOVES = 0.05
"""The share of a model player's moves in which it takes the hint, whose value is needed too."""
_NO_LESSON = -1
TALLIES = MAX_PLAYERS + 1
"""Solo games are counted by their Jesters, and the others by their players."""


class Step(Protocol):
    """One decision of a game."""

    example: Example
    seat: int
    known: int  # one bit for each output to learn; none if the move ends the game
    usual: Estimate  # of the move that the seat makes when it does not explore
    chosen: Estimate


class SelfPlay(Protocol):
    """Scratch space, and counts of the official games since they were last cleared."""

    evaluator: Evaluator
    world: World
    seat_view: SeatView
    dice: Dice
    lesson: Lesson
    styles: Styles
    skills: Annotated[Matrix, float, MAX_PLAYERS, LAST_STEP + 1, KINDS]  # by table size and level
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
    judgement: Network,
    first_game: int,
    games: int,
    rate: float,
) -> None:
    """Plays the games with these numbers, then takes one optimiser step.

    `judgement` is the network that model players consult.
    """
    board = play.world.board
    for game in range(first_game, first_game + games):
        play.dice.seed, play.dice.rolls = split_mix(play.seed, game + 1), 0
        set_up(play.dice, play.players, play.world, play.seat_view, play.lesson)
        if play.lesson.at_levels:
            _seat_models(play)
        aim(play.evaluator.goal, play.lesson.for_medals)
        tally = board.jesters_left if board.players == 1 else board.players
        counts = play.lesson.official and not (play.lesson.for_medals and board.jesters_left)
        _learn_game(play, steps, _play_game(play, steps, network, judgement), learner, network)
        play.games[tally] += counts
        play.wins[tally] += counts and is_won(board)
    take_step(learner, network, rate)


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
def _play_game(play: SelfPlay, steps: Array[Step], network: Network, judgement: Network) -> int:
    """Plays to the end, and returns the number of steps recorded."""
    world, view, evaluator, lesson = play.world, play.seat_view, play.evaluator, play.lesson
    moves = recorded = 0
    while True:
        list_moves(world.board, world.hands[world.board.seat], evaluator.legal)
        if evaluator.legal.count == 0:
            return recorded
        if moves == lesson.blur_from or lesson.sizes_only:
            lose_track(world)
        observe(world, world.board.seat, view)
        usual, chosen = _decide(play, network, judgement)
        if usual != _NO_LESSON and recorded < MAX_STEPS:
            _record(view, evaluator, usual, chosen, steps[recorded])
            recorded += 1
        make_move(world, evaluator.legal.moves[chosen])
        moves += 1


@compiled
def _decide(play: SelfPlay, network: Network, judgement: Network) -> tuple[int, int]:
    """The seat's usual move, or `_NO_LESSON`, and the one that it makes."""
    view, evaluator, lesson = play.seat_view, play.evaluator, play.lesson
    is_modelled = lesson.at_levels and (view.seat != lesson.advised or lesson.own_level > 0)
    usual = model_choice(play.styles, judgement, view, evaluator) if is_modelled else 0
    if lesson.at_levels and not _take_side(lesson, view, evaluator.goal):
        return _NO_LESSON, usual
    if is_modelled and roll(play.dice) * view.board.players >= _HINTED_MOVES:
        evaluator.legal.moves[0], evaluator.legal.count, usual = evaluator.legal.moves[usual], 1, 0
    best = value_moves(network, view, evaluator)
    if is_modelled:
        return usual, best
    return best, _explore(play.dice, evaluator, best, 1 if lesson.at_levels else view.board.players)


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
def _record(view: SeatView, evaluator: Evaluator, usual: int, chosen: int, step: Step) -> None:
    step.seat = view.seat
    set_row(step.usual, 0, row(evaluator.estimates, usual))
    set_row(step.chosen, 0, row(evaluator.estimates, chosen))
    features = step.example.features
    features.count = step.known = 0
    move, outlook = evaluator.legal.moves[chosen], evaluator.outlook
    if try_move(view, move, evaluator):
        after, outcome = evaluator.after, evaluator.outcome
        step.known = (2 << after.jesters_left) - 1 | 1 << SHARE_BEATEN
        set_wide_row(step.example.sums, 0, wide_row(evaluator.sums, chosen))
        kept = kept_cards(view.hands[view.seat], move)
        describe_table(view, evaluator, features)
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
            target[output] = min(max(step.usual[output] + play.trace_decay * surprise, 0.0), 1.0)
