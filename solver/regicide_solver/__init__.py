"""Move advice and discard plans for Regicide.

Each name loads its module on first use, so that `Limit` costs no import of Numba or OR-Tools.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from regicide_solver.advice import (
    Advice,
    ChanceRange,
    Limit,
    Medals,
    Objective,
    Recommendation,
    Stats,
    StopReason,
)

_LAZY = {
    "DiscardObjective": "planner",
    "DiscardPlan": "planner",
    "plan_discard": "planner",
    "Solver": "solver",
}

if TYPE_CHECKING:
    from regicide_solver.planner import DiscardObjective, DiscardPlan, plan_discard
    from regicide_solver.solver import Solver
else:
    # Hidden from type checkers, which would otherwise accept any name from this package.
    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


__all__ = [
    "Advice",
    "ChanceRange",
    "DiscardObjective",
    "DiscardPlan",
    "Limit",
    "Medals",
    "Objective",
    "Recommendation",
    "Solver",
    "Stats",
    "StopReason",
    "plan_discard",
]
