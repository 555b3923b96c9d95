"""Determinized Monte Carlo tree search with paired simulations.

Luck swamps the gap between two good moves, so moves are only ever compared within one sampled
world. A move's score starts as the network's and is corrected by how it fares beside its rivals.
Below the root only the advised seat's decisions learn: a partner's node that did would come to
rely on the advised seat's hand, which is the same in every world.
"""

import math

from regicide_engine.kernel.jit import compiled, entry_point
from regicide_engine.kernel.records import Array
from regicide_engine.kernel.rules import is_won
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.shuffle import split_mix
from regicide_solver.kernel.evaluator import try_move, value_moves
from regicide_solver.kernel.goal import aim
from regicide_solver.kernel.network import OUTPUTS, WIN, Network
from regicide_solver.kernel.root import MAX_ENTRANTS, Search, Tuning
from regicide_solver.kernel.selection import NO_MOVE, leader, upper_bound
from regicide_solver.kernel.simulation import NO_DETOUR, Simulation, simulate
from regicide_solver.kernel.tree import NO_NODE, Node, noise_of
from regicide_solver.kernel.vectors import dot, row, set_row

_SWEEP_EVERY, _SWEEP_DOUBT = 8, 2.0
"""Every so many rounds a rival is chosen with far more doubt, so that a move which the network
badly misjudges is found in time."""
_SURE_LOSS_PENALTY = 10.0
"""Ranks a sure loss below every move that keeps the game going, however bad that one looks."""


@entry_point
def advance_search(
    search: Search, nodes: Array[Node], network: Network, pause_at: int, stop_at: int
) -> bool:
    """Plays rounds until `pause_at` simulations are done, and never more than `stop_at`.

    Pauses do not change the result. Before the first call, `search.run.evaluator.legal` must hold
    the moves to rank. Returns whether more search could change the ranking or its values.
    """
    if not search.started:
        _start(search, network)
    root = search.root
    while not root.ends_game[leader(root.scores, root.count)]:
        if search.simulations >= min(pause_at, stop_at):
            return True
        _play_round(search, nodes, network, stop_at)
    return False


@compiled
def _start(search: Search, network: Network) -> None:
    root, run, evaluator = search.root, search.run, search.run.evaluator
    search.started = True
    search.rounds = search.simulations = evaluator.evaluations = 0
    run.search += 1
    run.seat, run.fade = search.seat_view.seat, search.tuning.fade
    if search.jesters_held_back:
        _value_fallbacks(search, network)
    aim(evaluator.goal, search.for_medals)
    best = value_moves(network, search.seat_view, evaluator)
    root.noise = noise_of(evaluator.estimates[best], evaluator.goal)
    root.count = evaluator.legal.count
    for i in range(root.count):
        root.moves[i], root.scores[i] = evaluator.legal.moves[i], evaluator.scores[i]
        root.visits[i] = root.trials[i] = root.last_round[i] = 0
        root.squares[i] = root.gap_squares[i] = 0.0
        root.ends_game[i] = not try_move(search.seat_view, root.moves[i], evaluator)
        if root.ends_game[i] and not is_won(evaluator.after):
            root.scores[i] -= _SURE_LOSS_PENALTY
        for output in range(OUTPUTS):
            root.priors[i, output] = root.estimates[i, output] = evaluator.estimates[i, output]
            root.totals[i, output] = 0.0


@compiled
def _value_fallbacks(search: Search, network: Network) -> None:
    evaluator, board = search.run.evaluator, search.seat_view.board
    aim(evaluator.goal, True)
    board.jesters_left += search.jesters_held_back
    value_moves(network, search.seat_view, evaluator)
    board.jesters_left -= search.jesters_held_back
    for i in range(evaluator.legal.count):
        set_row(search.root.fallbacks, i, row(evaluator.estimates, i))


@compiled
def _play_round(search: Search, nodes: Array[Node], network: Network, stop_at: int) -> None:
    root, run, tuning = search.root, search.run, search.tuning
    # Step 1. Look further ahead as the samples grow: that trades the network's error for noise.
    search.rounds += 1
    run.horizon = int(tuning.horizon + tuning.horizon_growth * math.log2(search.rounds))
    # Step 2. Select the leader and the rivals that may yet be better.
    entrants = _select(search, min(MAX_ENTRANTS, stop_at - search.simulations))
    for place in range(entrants):
        # Step 3. Simulate each in the same world.
        run.detour_depth = NO_DETOUR
        _run(search, nodes, network, search.entrants[place])
        set_row(search.results, place, row(run.result, 0))
        # Step 4. Test one decision further down that line, again in the same world.
        if search.simulations + entrants - place <= stop_at:
            _try_detour(search, nodes, network, search.entrants[place])
    # Step 5. Take out the world's luck, and correct the moves by what is left.
    _measure_luck(search, entrants)
    _measure_spread(search, entrants)
    for place in range(entrants):
        i = search.entrants[place]
        root.trials[i] += 1
        gain = 1.0 / (root.trials[i] + tuning.prior_trials)
        for output in range(OUTPUTS):
            result = search.results[place, output]
            root.totals[i, output] += result
            surprise = result - search.luck[output] - root.estimates[i, output]
            root.estimates[i, output] += gain * surprise
        root.scores[i] = dot(row(root.estimates, i), row(run.evaluator.goal.weights, 0))


@compiled
def _select(search: Search, most: int) -> int:
    """Fills `search.entrants`: the leader, the named moves in turn, and then its rivals.

    The most promising rival always enters.
    """
    root = search.root
    best = leader(root.scores, root.count)
    entrants = _enter(search, 0, best)
    turns = min(root.named, MAX_ENTRANTS - search.tuning.rivals - 1)
    for turn in range(turns):
        named = (search.rounds * turns + turn) % root.named
        if named != best and not root.ends_game[named] and entrants < most:
            entrants = _enter(search, entrants, named)
    for place in range(min(search.tuning.rivals, most - entrants)):
        bar = root.scores[best] if place else -math.inf
        rival = _best_rival(search, bar, place == 0 and search.rounds % _SWEEP_EVERY == 0)
        if rival == NO_MOVE:
            break
        entrants = _enter(search, entrants, rival)
    return entrants


@compiled
def _enter(search: Search, entrants: int, index: int) -> int:
    search.entrants[entrants] = index
    search.root.last_round[index] = search.rounds
    return entrants + 1


@compiled
def _best_rival(search: Search, bar: float, sweep: bool) -> int:
    root, tuning = search.root, search.tuning
    rival, doubt = NO_MOVE, _SWEEP_DOUBT if sweep else tuning.exploration * root.noise
    for i in range(root.count):
        bound = upper_bound(root.scores[i], root.trials[i] + tuning.prior_trials, doubt)
        if bound > bar and root.last_round[i] != search.rounds and not root.ends_game[i]:
            rival, bar = i, bound
    return rival


@compiled
def _run(search: Search, nodes: Array[Node], network: Network, index: int) -> None:
    sample_world(search.seat_view, split_mix(search.seed, search.rounds), search.run.world)
    simulate(search.run, nodes, network, search.root.moves[index])
    search.simulations += 1
    search.root.visits[index] += 1


@compiled
def _measure_luck(search: Search, entrants: int) -> None:
    """How much better than expected the entrants did, with most weight on the best-known ones."""
    root, total_weight = search.root, 0.0
    for output in range(OUTPUTS):
        search.luck[output] = 0.0
    for place in range(entrants):
        i = search.entrants[place]
        weight = root.trials[i] + search.tuning.prior_trials
        total_weight += weight
        for output in range(OUTPUTS):
            surprise = search.results[place, output] - root.estimates[i, output]
            search.luck[output] += (surprise - search.luck[output]) * weight / total_weight


@compiled
def _measure_spread(search: Search, entrants: int) -> None:
    """The leader's gap is to its first rival, in case the two change places."""
    root, results, first = search.root, search.results, search.entrants[0]
    lead = results[0, WIN] - root.estimates[first, WIN]
    for place in range(entrants):
        i = search.entrants[place]
        root.squares[i] += (results[place, WIN] - root.priors[i, WIN]) ** 2
        gap = results[place, WIN] - root.estimates[i, WIN] - lead
        root.gap_squares[i] += gap * gap
        if place == 1:
            root.gap_squares[first] += gap * gap


@compiled
def _try_detour(search: Search, nodes: Array[Node], network: Network, index: int) -> None:
    """Replays the last simulation with the most promising change to one of its decisions."""
    run, tuning = search.run, search.tuning
    depth, rival = _find_detour(run, nodes, tuning)
    if depth == NO_DETOUR:
        return
    node, weights = nodes[run.path[depth]], row(run.evaluator.goal.weights, 0)
    best, best_result = leader(node.scores, node.count), dot(row(run.result, 0), weights)
    run.detour_depth, run.detour_move = depth, node.moves[rival]
    _run(search, nodes, network, index)
    expected = node.scores[rival] - node.scores[best]
    surprise = dot(row(run.result, 0), weights) - best_result - expected
    node.trials[best] += 1
    node.trials[rival] += 1
    best_weight = node.trials[best] + tuning.prior_trials
    rival_weight = node.trials[rival] + tuning.prior_trials
    node.scores[rival] += surprise * best_weight / (best_weight + rival_weight) / rival_weight
    node.scores[best] -= surprise * rival_weight / (best_weight + rival_weight) / best_weight


@compiled
def _find_detour(run: Simulation, nodes: Array[Node], tuning: Tuning) -> tuple[int, int]:
    """The depth and branch on the last path whose upper bound most exceeds its node's leader."""
    depth, rival, promise = NO_DETOUR, NO_MOVE, 0.0
    for level in range(min(run.depth, run.horizon // 2)):
        if run.path[level] == NO_NODE or nodes[run.path[level]].visits < tuning.detour_visits:
            continue
        node = nodes[run.path[level]]
        best, doubt = leader(node.scores, node.count), tuning.detour_exploration * node.noise
        for i in range(node.count):
            bound = upper_bound(node.scores[i], node.trials[i] + tuning.prior_trials, doubt)
            if i != best and bound - node.scores[best] > promise:
                depth, rival, promise = level, i, bound - node.scores[best]
    return depth, rival
