"""Sorts missed Gold medals by cause, with the open-card solver and a very long search."""

import argparse
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from benchmarks.cells import percent
from regicide_engine import Deal, Game, Move, Rules
from regicide_engine.game import world_of
from regicide_engine.move import pack_move
from regicide_engine.position.view import view_of
from regicide_solver import Limit, Objective, Solver
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.network.skills import judgement, strongest
from regicide_solver.search.objectives import task_for
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.tuning import Tuning
from regicide_solver.stats import wilson

LONG_SIMULATIONS, OPEN_MILLIS = 6000, 2000
CLEAR_GAP = 0.01
"""Of a move's chance to the long search's best."""
LATE_MOVES = 8
"""The moves up to the fatal one in which to look for a mistake."""


def game_after(seed: int, moves: Sequence[Move]) -> Game:
    game = Game(Deal(seed), rules=Rules(jesters=0))
    for move in moves:
        game.play(move)
    return game


def moves_of_a_loss(solver: Solver, seed: int, limit: Limit) -> list[Move] | None:
    game, dice, moves = game_after(seed, ()), random.Random(seed), list[Move]()
    while game.legal_moves():
        advice = solver.recommend(game.position(), limit=limit, top=1, seed=dice.getrandbits(64))
        moves.append(advice.recommendations[0].move)
        game.play(moves[-1])
    return None if game.is_won else moves


class Judge:
    def __init__(self) -> None:
        self._open, self._searcher = OpenSearch(judgement(1)), Searcher(Tuning())

    def cause(self, seed: int, moves: Sequence[Move]) -> str:
        """The fatal move is the first after which open cards find no win."""
        ends = range(len(moves))
        lost_from = bisect_left(ends, True, key=lambda end: self._is_lost(seed, moves[:end]))
        if lost_from == 0:
            return "No line wins the deal, even with open cards"
        if self._gap(seed, moves[:lost_from]) > CLEAR_GAP:
            return "The fatal move was a mistake"
        earlier = range(max(lost_from - LATE_MOVES, 1), lost_from)
        if any(self._gap(seed, moves[:end]) > CLEAR_GAP for end in earlier):
            return "A mistake came shortly before it"
        return "Those moves were sound, and the cards fell badly"

    def _is_lost(self, seed: int, moves: Sequence[Move]) -> bool:
        self._open.begin(world_of(game_after(seed, moves)))
        for _ in self._open.run(OPEN_MILLIS, None):
            if self._open.line:
                break
        return not self._open.line

    def _gap(self, seed: int, moves: Sequence[Move]) -> float:
        """What the last of the moves gave up."""
        position, made = game_after(seed, moves[:-1]).position(), pack_move(moves[-1])
        task, searcher = task_for(view_of(position)[0], Objective.WIN), self._searcher
        if len(task.moves) == 1:
            return 0.0
        ranked = list(dict.fromkeys([made, *task.moves]))
        searcher.begin(strongest(1), task, ranked, named=1, seed=seed)
        while searcher.simulations < LONG_SIMULATIONS and not searcher.is_decided:
            searcher.advance(1.0, LONG_SIMULATIONS)
        rows = searcher.standings()
        best = max(rows, key=lambda row: row.score)
        return best.estimate[0] - rows[0].estimate[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--simulations", type=int, default=600)
    args = parser.parse_args()
    solver, judge, limit = Solver(), Judge(), Limit(simulations=args.simulations)
    causes = Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.games):
        moves = moves_of_a_loss(solver, seed, limit)
        causes["Gold" if moves is None else judge.cause(seed, moves)] += 1
    for cause, games in causes.most_common():
        print(f"{cause}: {games} games, {percent(wilson(games, args.games))}")


if __name__ == "__main__":
    main()
