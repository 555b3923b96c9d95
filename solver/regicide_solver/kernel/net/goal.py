"""How the network's outputs add up to one score for ranking moves."""

from regicide_engine.kernel.native import compiled
from regicide_solver.kernel.net.evaluator import Goal
from regicide_solver.kernel.net.layers import SHARE_BEATEN, WIN, WIN_KEEPING_ONE, WIN_KEEPING_TWO

TIE_BREAK = 0.02
"""The chance to win that a medal point is worth: less than the search can tell apart."""
_SHARE_WEIGHT = 0.2
"""Tells moves apart when all look lost, and gives training a signal before its first win."""
_THRIFT = 0.0002
"""Keeps a Jester when flipping it would add next to nothing."""


@compiled
def aim(goal: Goal, for_medals: bool) -> None:
    """Medal points are one for the win and one for each Jester kept."""
    aim_at(goal, 1.0 if for_medals else 0.0)


@compiled
def aim_at(goal: Goal, jester_worth: float) -> None:
    """A network for levels has never been told that medals are played for."""
    goal.for_medals = jester_worth > 0 and not goal.own_level
    goal.is_thrifty = goal.for_medals and jester_worth < 1
    goal.weights[WIN] = 1.0
    goal.weights[WIN_KEEPING_ONE] = goal.weights[WIN_KEEPING_TWO] = max(jester_worth, _THRIFT)
    # It keeps its proportion to the medals, or its errors would drown them.
    goal.weights[SHARE_BEATEN] = _SHARE_WEIGHT * (jester_worth if jester_worth > 0 else 1.0)
