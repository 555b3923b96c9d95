"""Analysis of solo deals: the best medal with open cards, and how fair play fares.

`Analyst` loads Numba on first use; the other names do not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from regicide_solver.analysis.results import Analysis, Budget, FairPlay, Medal, Verdict

if TYPE_CHECKING:
    from regicide_solver.analysis.analyst import Analyst
else:
    # Hidden from type checkers, which would otherwise accept any name from this package.
    def __getattr__(name: str) -> type:
        if name != "Analyst":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.analyst").Analyst


__all__ = ["Analysis", "Analyst", "Budget", "FairPlay", "Medal", "Verdict"]
