"""Measures simulations and network evaluations per second, on one core.

The baseline, in the same run, is a plain NumPy float32 pass over the same weights. The signature is
the number of evaluations: if it stays the same, a change left the search's behaviour alone.
"""

import argparse
import random
import time
from collections.abc import Sequence

import numpy as np

from regicide_engine import Deal, Game, Position
from regicide_solver import Limit, Solver
from regicide_solver.kernel.inputs import INPUTS
from regicide_solver.weightfile import SHIPPED, file_name, load_weights

POSITIONS = 200
SIMULATIONS = 500
TYPICAL_INPUTS = 65
PLAIN_PASSES = 20_000


def positions_of(solver: Solver, players: int, wanted: int) -> list[Position]:
    """Every fifth position of games that the network plays."""
    found: list[Position] = []
    for seed in range(wanted):
        game, moves = Game(Deal(seed), players=players), 0
        while not game.is_over and len(found) < wanted:
            position = game.position()
            if (moves := moves + 1) % 5 == 0:
                found.append(position)
            advice = solver.recommend(position, limit=Limit(simulations=0), top=1, seed=0)
            game.play(advice.recommendations[0].move)
    return found


def search_speed(solver: Solver, positions: Sequence[Position]) -> tuple[float, float, int]:
    """Simulations and evaluations per second, and the evaluations, which repeat exactly."""
    limit = Limit(simulations=SIMULATIONS)
    stats = [solver.recommend(p, limit=limit, top=1, seed=1).stats for p in positions]
    seconds = sum(s.elapsed_millis for s in stats) / 1000
    simulations, evaluations = sum(s.simulations for s in stats), sum(s.evaluations for s in stats)
    return simulations / seconds, evaluations / seconds, evaluations


def plain_speed(players: int) -> float:
    """Passes per second of the bare network in NumPy, with no rules and no features."""
    network = load_weights(SHIPPED / file_name(players)).network
    first = network.first.astype(np.float32)
    layers = [(w[:-1], w[-1]) for w in (network.second, network.third, network.last)]
    inputs = [np.array(random.sample(range(INPUTS), TYPICAL_INPUTS)) for _ in range(100)]
    started = time.perf_counter()
    for index in range(PLAIN_PASSES):
        values = first[inputs[index % len(inputs)]].sum(axis=0)
        for weights, bias in layers:
            values = np.maximum(values, 0) @ weights + bias
    return PLAIN_PASSES / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=POSITIONS, help="for each table size")
    wanted = parser.parse_args().positions
    solver = Solver()
    print("players  simulations/s  evaluations/s  plain NumPy/s  ratio  signature")
    for players in range(1, 5):
        positions = positions_of(solver, players, wanted)
        simulations, evaluations, signature = search_speed(solver, positions)
        plain = plain_speed(players)
        print(
            f"{players:7}  {simulations:13,.0f}  {evaluations:13,.0f}  {plain:13,.0f}"
            f"  {evaluations / plain:5.1f}  {signature:9}"
        )


if __name__ == "__main__":
    main()
