"""Whether a hint's ranges hold, and whether its top move is the same from seed to seed."""

import argparse
import random
from collections.abc import Iterator
from itertools import permutations

from benchmarks.cells import Row
from regicide_engine import Deal, Game, Move, Position
from regicide_solver import Levels, Limit, Objective, Recommendation, Solver
from regicide_solver.levels import ADVISED, NAMED_LEVELS, seated
from regicide_solver.models import model_players

_LONGER, _SEEDS, _LISTED, _EVERY_MOVE = 100, 8, 3, 2000
_PLAYED_AT = NAMED_LEVELS["strong"]
"""Such games pass through good positions and bad ones."""
_CASUAL = NAMED_LEVELS["casual"]
_LEVELS = (ADVISED, ADVISED, Levels(partners=_CASUAL), Levels(own=_CASUAL, partners=_CASUAL))


def steadiness(args: argparse.Namespace) -> Iterator[Row]:
    """One position a deal. Some are asked with levels, and half of the solo ones for Gold."""
    yield "Players", "Ranges that hold", "Same top move, or tied", "Answers with a tie"
    solver = Solver()
    for players in args.players:
        held: list[bool] = []
        same: list[bool] = []
        ties: list[bool] = []
        for seed in args.seeds:
            rankings, long = _searches(solver, players, seed, args.simulations)
            truth = {each.move: each.win_probability for each in long}
            held += [
                each.win_range.low <= truth[each.move] <= each.win_range.high
                for each in rankings[0]
                if each.move in truth
            ]
            same += [_agrees(*pair) for pair in permutations(rankings, 2)]
            ties += [ranking[0].tied for ranking in rankings]
        shares = (f"{sum(each) / len(each):.1%}" for each in (held, same, ties))
        yield str(players), *shares


Ranking = tuple[Recommendation, ...]


def _searches(
    solver: Solver, players: int, seed: int, simulations: int
) -> tuple[list[Ranking], Ranking]:
    """Short searches that list every move; and a long one of the best few and one compared move."""
    dice, position = random.Random(seed), sampled_position(players, seed)
    levels = seated(dice.choice(_LEVELS), players)
    aim = dice.choice((Objective.WIN, Objective.GOLD)) if players == 1 else Objective.WIN
    compared = [dice.choice(position.legal_moves())]

    def search(count: int, seed: int, top: int, include: list[Move]) -> Ranking:
        limit = Limit(simulations=count)
        return solver.recommend(
            position, limit=limit, top=top, objective=aim, levels=levels, seed=seed, include=include
        ).recommendations

    short = [search(simulations, each, _EVERY_MOVE, compared) for each in range(_SEEDS)]
    listed = [each.move for each in short[0][:_LISTED]] + compared
    long = search(_LONGER * simulations, _SEEDS, 1, listed)
    return short, tuple(each for each in long if each.move in listed)


def _agrees(first: Ranking, second: Ranking) -> bool:
    """Whether the second's top move is the first's, or is marked there as tied with it."""
    return second[0].move in [first[0].move, *(each.move for each in first if each.tied)]


def sampled_position(players: int, seed: int) -> Position:
    """One with a choice."""
    game, bot, seen = Game(Deal(seed), players=players), model_players(_PLAYED_AT, seed), []
    while not game.is_over:
        if len(game.legal_moves()) > 1:
            seen.append(game.position())
        game.play(bot(game.position(), game.seat))
    return random.Random(seed).choice(seen)
