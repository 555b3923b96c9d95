"""Which plans to compare next. A plan that is chosen grows first, for as long as it can."""

import math

from regicide_engine.kernel.native import compiled
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.tree.nodes import NO_MOVE, leader, noise_of
from regicide_solver.kernel.tree.plans import find_best_plans, grow_plan
from regicide_solver.kernel.tree.state import MAX_ENTRANTS, Search

_SWEEP_EVERY, _SWEEP_DOUBT = 16, 1.0
"""Every so many rounds a rival is chosen with far more doubt, so that a move which the network
badly misjudges is found in time."""
_ROWS_FOR_A_RIVAL = 3
"""So many listed moves take turns in one rival's place. More get another place in each round."""
_ANY = -1


@compiled
def select(search: Search, network: Network, most: int) -> int:
    """Fills `search.entrants`: the leader, the named moves in turn, listed moves and rivals."""
    plans, root, tuning = search.plans, search.root, search.tuning
    best = leader(plans.scores, plans.count)
    while plans.can_grow[best]:
        grow_plan(search, network, best)
        best = leader(plans.scores, plans.count)
    entrants, doubt = _enter(search, 0, best), tuning.exploration * root.noise
    turns = min(root.named, MAX_ENTRANTS - tuning.rivals - 2)
    listed = turns + 1 if root.listed > 1 else _ANY
    for place in range(turns + tuning.rivals + (root.listed > _ROWS_FOR_A_RIVAL)):
        if entrants == most:
            break
        wanted, unwanted, bar, weight = _ANY, _ANY, plans.scores[best], doubt
        if place < turns:
            wanted = (search.rounds * turns + place) % root.named
        elif place == turns:  # The most promising other move always enters.
            unwanted, bar = plans.origins[best], -math.inf
            weight = max(doubt, _SWEEP_DOUBT) if search.rounds % _SWEEP_EVERY == 0 else doubt
        elif place == listed or place == turns + tuning.rivals:
            wanted = _least_known(search, plans.origins[best])
        if wanted != _ANY:
            unwanted, bar = plans.origins[best], -math.inf
            weight = tuning.exploration * root.noises[wanted]
        rival = _most_promising(search, wanted, unwanted, bar, weight)
        while rival != NO_MOVE and plans.can_grow[rival]:
            grow_plan(search, network, rival)
            rival = _most_promising(search, wanted, unwanted, bar, weight)
        entrants = _enter(search, entrants, rival)
    return entrants


@compiled
def _least_known(search: Search, leading: int) -> int:
    """Of the moves that would be listed now, the one whose figure is most in doubt."""
    plans, root, goal = search.plans, search.root, search.run.evaluator.goal
    find_best_plans(search)
    found, most, bar = _ANY, 0.0, _lowest_listed(search)
    for i in range(root.count):
        plan = root.best_plans[i]
        if plans.scores[plan] >= bar and i != leading and not root.ends_game[i]:
            # It may lead to a far more open game than the best move does.
            root.noises[i] = max(root.noises[i], noise_of(plans.estimates[plan], goal))
            doubt = root.noises[i] / (1 + root.visits[i] + plans.trials[plan])
            if doubt > most and plans.last_round[plan] != search.rounds:
                found, most = i, doubt
    return found


@compiled
def _lowest_listed(search: Search) -> float:
    root, above = search.root, math.inf
    for _ in range(root.listed):
        score = -math.inf
        for i in range(root.count):
            if score < search.plans.scores[root.best_plans[i]] < above:
                score = search.plans.scores[root.best_plans[i]]
        above = score
    return above


@compiled
def _enter(search: Search, entrants: int, plan: int) -> int:
    if plan == NO_MOVE:
        return entrants
    search.entrants[entrants] = plan
    search.plans.last_round[plan] = search.rounds
    return entrants + 1


@compiled
def _most_promising(search: Search, wanted: int, unwanted: int, bar: float, doubt: float) -> int:
    """The plan whose upper bound, as in UCB1, most exceeds the bar. Origins narrow the field."""
    plans, found = search.plans, NO_MOVE
    for plan in range(plans.count):
        bound = plans.scores[plan] + doubt * plans.doubts[plan]
        if bound > bar and plans.last_round[plan] != search.rounds:
            origin = plans.origins[plan]
            if (
                wanted in (_ANY, origin)
                and origin != unwanted
                and not search.root.ends_game[origin]
            ):
                found, bar = plan, bound
    return found
