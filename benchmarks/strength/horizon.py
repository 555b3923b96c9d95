"""What a simulation learns by going further, and how much luck comes with it.

The search's three best plans are played on in the same worlds. At each step, the mean change of the
gap between two plans is news that the network lacked, and its scatter over the worlds is luck.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regicide_engine import Deal, Game, Rules
from regicide_engine.kernel.constants import SURVIVES
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled, entry_point
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.world import make_move
from regicide_engine.move import unpack_move
from regicide_engine.position.view import view_of
from regicide_solver import Objective
from regicide_solver.kernel.net.evaluator import final_result
from regicide_solver.kernel.net.layers import WIN, Network
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.tree.nodes import NO_MOVE
from regicide_solver.kernel.tree.simulation import Simulation
from regicide_solver.kernel.tree.state import Search
from regicide_solver.network.skills import strongest
from regicide_solver.search.objectives import task_for
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.tuning import Tuning

PLANS, EVENTS, WORLDS, SIMULATIONS = 3, 4, 128, 100
OPEN_CHANCES, CLOSE_GAP = (0.03, 0.985), 0.03
CUTS = Tuning().cuts
POINTS = 100


@entry_point
def play_on(search: Search, network: Network, plan: int, seed: np.uint64, values: Any) -> None:
    """By world and chance event: the value just after the event, and just before the next one."""
    run, world, plans = search.run, search.run.world, search.plans
    for sample in range(WORLDS):
        world.shuffled.sample = sample
        sample_world(search.seat_view, seed, world)
        for step in range(plans.lengths[plan]):
            make_move(world, plans.lines[plan, step])
        for event in range(EVENTS):
            while world.board.seat != run.seat and _make_best_move(run, network) != NO_MOVE:
                pass
            move = _make_best_move(run, network)
            values[sample, event, 0] = run.latest[WIN]
            while move != NO_MOVE and _turned_no_card(run):
                move = _make_best_move(run, network)
            values[sample, event, 1] = run.latest[WIN]


@compiled
def _turned_no_card(run: Simulation) -> bool:
    outcome = run.world.outcome
    return outcome.drawn == 0 and outcome.kill == SURVIVES and run.world.board.seat == run.seat


@compiled
def _make_best_move(run: Simulation, network: Network) -> int:
    """Leaves its chance in `run.latest`."""
    world, evaluator = run.world, run.evaluator
    list_moves(world.board, world.hands[world.board.seat], evaluator.legal)
    if evaluator.legal.count == 0:
        final_result(world.board, run.latest)
        return NO_MOVE
    observe(world, world.board.seat, run.seat_view)
    best = value_likely_moves(network, run.seat_view, evaluator, run.screen_window)
    run.latest[WIN], move = evaluator.estimates[best, WIN], evaluator.legal.moves[best]
    make_move(world, move)
    return move


def gaps(players: int, first_seed: int) -> Iterator[NDArray[np.float64]]:
    """Of each close pair of plans in an open game: by world and step, less the network's gap."""
    searcher, network = Searcher(Tuning()), strongest(players)
    search, dice = searcher._search, np.random.default_rng(first_seed)
    for seed in count(first_seed):
        game = Game(Deal(seed), players=players, rules=Rules(jesters=0 if players == 1 else None))
        while game.legal_moves():
            task = task_for(view_of(game.position())[0], Objective.WIN)
            searcher.begin(network, task, task.moves, named=0, seed=int(dice.integers(1 << 62)))
            while searcher.simulations < SIMULATIONS and not searcher.is_decided:
                searcher.advance(1.0, SIMULATIONS)
            best, *rivals = sorted(enumerate(searcher.standings()), key=lambda row: -row[1].score)
            close = [row for row in rivals[: PLANS - 1] if best[1].score - row[1].score < CLOSE_GAP]
            if close and OPEN_CHANCES[0] < best[1].prior[WIN] < OPEN_CHANCES[1]:
                values = np.zeros((1 + len(close), WORLDS, EVENTS, 2))
                worlds = np.uint64(dice.integers(1 << 62))
                for (place, standing), out in zip([best, *close], values, strict=True):
                    play_on(search, network, int(search.root.best_plans[place]), worlds, out)
                    out -= standing.prior[WIN]
                yield from (values[0] - values[1:]).reshape(len(close), WORLDS, -1)
            game.play(unpack_move(best[1].move))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=range(1, 5), default=1)
    parser.add_argument("--pairs", type=int, default=3000)
    parser.add_argument("--first-seed", type=int, default=1)
    args = parser.parse_args()
    found = POINTS * np.array(list(islice(gaps(args.players, args.first_seed), args.pairs)))
    # The cuts of one shuffle are not independent, so their mean is one sample.
    samples = np.diff(found, prepend=0).reshape(len(found), WORLDS // CUTS, CUTS, -1).mean(axis=2)
    scatter = samples.var(axis=1, ddof=1)
    news = samples.mean(axis=1) ** 2 - scatter / samples.shape[1]
    print("As variances of a gap, in points squared; luck is that of one world.")
    for step, (own_news, luck) in enumerate(zip(news.T, CUTS * scatter.T, strict=True)):
        name = f"{('chance event', 'moves after it')[step % 2]} {step // 2 + 1}"
        error = own_news.std() / np.sqrt(len(own_news))
        print(f"{name}: news {own_news.mean():.2f} ± {error:.2f}, luck {luck.mean():.1f}")


if __name__ == "__main__":
    main()
