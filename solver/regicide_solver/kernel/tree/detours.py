"""How decisions past the first hidden card learn: by replaying a world with one of them changed."""

import math

from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.tree.nodes import NO_MOVE, NO_NODE, Node, leader
from regicide_solver.kernel.tree.simulation import NO_DETOUR, Simulation
from regicide_solver.kernel.tree.state import Tuning


@compiled
def find_detour(run: Simulation, nodes: Array[Node], tuning: Tuning) -> tuple[int, int]:
    """The depth and branch on the last path whose upper bound most exceeds its node's leader."""
    depth, rival, promise = NO_DETOUR, NO_MOVE, 0.0
    for level in range(run.depth):
        if run.path[level] == NO_NODE or nodes[run.path[level]].visits < tuning.detour_visits:
            continue
        node = nodes[run.path[level]]
        best, doubt = leader(node.scores, node.count), tuning.detour_exploration * node.noise
        for i in range(node.count):
            bound = node.scores[i] + doubt / math.sqrt(node.trials[i] + tuning.prior_trials)
            if i != best and bound - node.scores[best] > promise:
                depth, rival, promise = level, i, bound - node.scores[best]
    return depth, rival


@compiled
def correct_node(node: Node, rival: int, gap: float, tuning: Tuning) -> None:
    """Takes in that a branch did better than the leader by `gap`, in one world."""
    best = leader(node.scores, node.count)
    surprise = gap - (node.scores[rival] - node.scores[best])
    node.trials[best] += 1
    node.trials[rival] += 1
    best_weight = node.trials[best] + tuning.prior_trials
    rival_weight = node.trials[rival] + tuning.prior_trials
    node.scores[rival] += surprise * best_weight / (best_weight + rival_weight) / rival_weight
    node.scores[best] -= surprise * rival_weight / (best_weight + rival_weight) / best_weight
