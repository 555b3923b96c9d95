"""Measures simulations and network evaluations per second, on one core.

The signature is the search's number of evaluations: if it stays the same, so did its behaviour.
"""

import argparse
from collections.abc import Sequence

from regicide_engine import Deal, Game, Position
from regicide_solver import Limit, Solver

POSITIONS = 200
SIMULATIONS = 500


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=POSITIONS, help="for each table size")
    wanted = parser.parse_args().positions
    solver = Solver()
    print("players  simulations/s  evaluations/s  signature")
    for players in range(1, 5):
        positions = positions_of(solver, players, wanted)
        simulations, evaluations, signature = search_speed(solver, positions)
        print(f"{players:7}  {simulations:13,.0f}  {evaluations:13,.0f}  {signature:9}")


if __name__ == "__main__":
    main()
