"""The one value that carries a search's options, from the caller down to the kernel's driver."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.deal import MAX_SEED
from regicide_engine.errors import InputError
from regicide_engine.move import Move
from regicide_solver.advice import DEFAULT_TOP, MAX_NAMED_MOVES, MAX_THREADS, Limit, Objective
from regicide_solver.levels import ADVISED, Levels

_MAX_TOP = 2**32 - 1
_DRAWN_SEED_BITS = 32
"""Few enough to retype, and to survive a JSON number."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What to ask of `Solver.recommend`. A bad option raises `InputError`."""

    limit: Limit = Limit()
    top: int = DEFAULT_TOP
    """How many moves to list. In a list of several, near-equal moves are ordered for a person."""
    objective: Objective = Objective.WIN
    seed: int | None = None
    """With a limit of simulations alone, the same seed and `threads` give the same advice."""
    moves: Sequence[Move] = ()
    """Compare only these. They may be over-payments, and are listed beyond `top`."""
    include: Sequence[Move] = ()
    """Search these as thoroughly as the best move, and list them beyond `top`."""
    planned: Move | None = None
    """The last hint's plan for this move. It stays first unless another is clearly better."""
    levels: Levels = ADVISED
    """Rank the moves for people of these levels, who play on without hints."""
    unaided_levels: Levels | None = None
    """Add to each move its chance at these levels."""
    explain: bool = False
    is_complete: bool = False
    """The position leaves nothing out, so its defaults are facts and nothing is guessed."""
    threads: int = 1
    should_stop: Callable[[], bool] | None = None
    """Polled every few milliseconds. True ends the search with the best advice so far."""
    spare_threads: Callable[[], int] | None = None
    """Polled likewise: how many threads may run beside the caller's."""

    def __post_init__(self) -> None:
        for name, most in (("top", _MAX_TOP), ("threads", MAX_THREADS)):
            object.__setattr__(self, name, checked_number(getattr(self, name), name, 1, most))
        if self.planned is not None:
            checked_type(self.planned, "planned", Move)
        checked_type(self.limit, "limit", Limit)
        checked_type(self.levels, "levels", Levels)
        if self.unaided_levels is not None:
            checked_type(self.unaided_levels, "unaided_levels", Levels)
        for name in ("moves", "include"):
            if (count := len(checked_items(getattr(self, name), name, Move))) > MAX_NAMED_MOVES:
                raise InputError(name, f"has {count} moves; {MAX_NAMED_MOVES} at most")

    def is_interrupted(self) -> bool:
        return self.should_stop is not None and self.should_stop()


def checked_seed(seed: int | None) -> int:
    """The caller's seed, or else a drawn one."""
    if seed is None:
        return secrets.randbits(_DRAWN_SEED_BITS)
    return checked_number(seed, "seed", 0, MAX_SEED)
