"""Determinized Monte Carlo tree search with paired simulations.

Luck swamps the gap between two good moves, so plans are only ever compared within one sampled
world. A plan's score starts as the network's and is corrected by how it fares beside its rivals.
A move is worth what its best plan is.
"""

from regicide_engine.kernel.constants import ENEMIES
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import value_moves
from regicide_solver.kernel.net.goal import aim_at
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.net.vectors import dot, filled, row, set_row
from regicide_solver.kernel.players.styles import seat_players
from regicide_solver.kernel.tree.backup import back_up
from regicide_solver.kernel.tree.detours import correct_node, find_detour
from regicide_solver.kernel.tree.nodes import Node, leader, noise_of
from regicide_solver.kernel.tree.plans import extend_plan, worth
from regicide_solver.kernel.tree.selection import select
from regicide_solver.kernel.tree.simulation import NO_DETOUR, simulate
from regicide_solver.kernel.tree.standings import Standing, write_standings
from regicide_solver.kernel.tree.state import MAX_ENTRANTS, Search

_SURE_LOSS_PENALTY = 10.0
"""Ranks a sure loss below every move that keeps the game going, however bad that one looks."""


@compiled
def advance_search(
    search: Search,
    nodes: Array[Node],
    network: Network,
    judgement: Network,
    standings: Array[Standing],
    pause_at: int,
    stop_at: int,
) -> bool:
    """Plays rounds until `pause_at` simulations are done, and never more than `stop_at`.

    Pauses do not change the result. Before the first call, `search.run.evaluator.legal` must hold
    the moves to rank. Returns whether more search could change the ranking or its values.
    """
    if not search.started:
        _start(search, network)
    root = search.root
    is_open = search.rounds > 0 or not root.ends_game[leader(search.plans.scores, root.count)]
    while is_open and search.simulations < min(pause_at, stop_at):
        _play_round(search, nodes, network, judgement, stop_at)
    write_standings(search, standings)
    return is_open


@compiled
def _start(search: Search, network: Network) -> None:
    root, plans, run, evaluator = search.root, search.plans, search.run, search.run.evaluator
    search.started = True
    run.world.shuffled.cuts, run.world.shuffled.sample = search.tuning.cuts, 0
    search.rounds = search.simulations = evaluator.evaluations = 0
    set_row(search.offset, 0, filled(row(search.offset, 0), 0.0))
    run.search += 1
    run.seat, run.most_moves = search.seat_view.seat, search.tuning.most_moves
    run.screen_window = search.tuning.screen_window
    if search.jesters_held_back:
        _value_fallbacks(search, network)
    aim_at(evaluator.goal, search.jester_worth)
    best = value_moves(network, search.seat_view, evaluator)
    root.noise = noise_of(evaluator.estimates[best], evaluator.goal)
    root.count = plans.count = evaluator.legal.count
    for i in range(root.count):
        root.moves[i], root.visits[i] = evaluator.legal.moves[i], 0
        root.opinions[i], root.noises[i] = evaluator.scores[i], root.noise
        if i < root.named:  # It may lead to a far more open game than the best move does.
            root.noises[i] = max(root.noise, noise_of(evaluator.estimates[i], evaluator.goal))
        plans.origins[i], plans.lengths[i], plans.has_healed[i] = i, 0, False
        plans.impressions[i] = 0.0
        root.ends_game[i] = not extend_plan(search, i, search.seat_view, i)
        if root.ends_game[i] and not is_won(evaluator.after):
            plans.scores[i] -= _SURE_LOSS_PENALTY


@compiled
def _value_fallbacks(search: Search, network: Network) -> None:
    evaluator, board = search.run.evaluator, search.seat_view.board
    aim_at(evaluator.goal, 1.0)
    board.jesters_left += search.jesters_held_back
    value_moves(network, search.seat_view, evaluator)
    board.jesters_left -= search.jesters_held_back
    for i in range(evaluator.legal.count):
        set_row(search.root.fallbacks, i, row(evaluator.estimates, i))


@compiled
def _play_round(
    search: Search, nodes: Array[Node], network: Network, judgement: Network, stop_at: int
) -> None:
    run = search.run
    # Step 1. Look further ahead as the samples grow: that trades the network's error for noise.
    search.rounds += 1
    is_last_enemy = search.seat_view.board.defeated == ENEMIES - 1
    run.haze = 0.0 if is_last_enemy else search.tuning.patience / worth(search, search.rounds)
    # Step 2. Select the leading plan and the rivals that may yet be better, and expand them.
    entrants = select(search, network, min(MAX_ENTRANTS, stop_at - search.simulations))
    if run.styles.in_use:  # The players are part of the world.
        seat_players(run.styles, split_mix(search.seed, -search.rounds), run.seat)
    for place in range(entrants):
        # Step 3. Simulate each in the same world.
        run.detour_depth = NO_DETOUR
        _run(search, nodes, network, judgement, search.entrants[place])
        set_row(search.results, place, row(run.result, 0))
        # Step 4. Test one decision further down that line, again in the same world.
        if search.simulations + entrants - place <= stop_at:
            _try_detour(search, nodes, network, judgement, search.entrants[place])
    # Step 5. Take out the world's luck, and correct the plans by what is left.
    back_up(search, entrants)


@compiled
def _run(
    search: Search, nodes: Array[Node], network: Network, judgement: Network, plan: int
) -> None:
    plans, run, last = search.plans, search.run, search.plans.lengths[plan] - 1
    run.world.shuffled.sample = search.rounds - 1
    sample_world(search.seat_view, search.seed, run.world)
    for step in range(last):
        make_move(run.world, plans.lines[plan, step])
    simulate(run, nodes, network, judgement, plans.lines[plan, last])
    search.simulations += 1
    search.root.visits[plans.origins[plan]] += 1


@compiled
def _try_detour(
    search: Search, nodes: Array[Node], network: Network, judgement: Network, plan: int
) -> None:
    run, weights = search.run, row(search.run.evaluator.goal.weights, 0)
    depth, rival = find_detour(run, nodes, search.tuning)
    if depth != NO_DETOUR:
        node, before = nodes[run.path[depth]], dot(row(run.result, 0), weights)
        run.detour_depth, run.detour_move = depth, node.moves[rival]
        _run(search, nodes, network, judgement, plan)
        correct_node(node, rival, dot(row(run.result, 0), weights) - before, search.tuning)
