"""How well people play. This module is quick to import."""

import math
from dataclasses import dataclass
from numbers import Real

from regicide_engine.errors import InputError, quoted
from regicide_solver.kernel.net.sizes import LAST_STEP
from regicide_solver.kernel.net.sizes import STEPS_TO_ONE as STEPS_TO_ONE

NAMED_LEVELS = {"beginner": 0.05, "casual": 0.2, "regular": 0.45, "strong": 0.75}
SOLVER = "solver"
"""The name for following the advice, which is no level."""
LOWEST, HIGHEST = 1 / STEPS_TO_ONE, LAST_STEP / STEPS_TO_ONE

NO_LEVELS = "These weights know no levels, so the chances are for a table that follows the advice."


@dataclass(frozen=True, slots=True, kw_only=True)
class Levels:
    """Who plays from here on. A seat without a level follows the advice.

    A level is how often a table of such players wins official games of this size without hints.
    """

    own: float | None = None
    partners: float | None = None

    def __post_init__(self) -> None:
        for name in ("own", "partners"):
            object.__setattr__(self, name, checked_level(getattr(self, name), f"levels.{name}"))


def checked_level(level: object, field: str) -> float | None:
    """A number from 0 to 1, or None."""
    if level is None:
        return None
    if isinstance(level, bool) or not isinstance(level, Real) or not 0 <= float(level) <= 1:
        raise InputError(field, f"must be a number from 0 to 1, not {quoted(level)}")
    return float(level)


ADVISED = Levels()
"""Every seat follows the advice."""


def seated(levels: Levels, players: int) -> Levels:
    """Without the partners' level, if there are none."""
    return levels if players > 1 or levels.partners is None else Levels(own=levels.own)


def level_name(level: float | None) -> str:
    """The nearest of the names."""
    named = NAMED_LEVELS | {SOLVER: 1.0}
    return SOLVER if level is None else min(named, key=lambda name: abs(named[name] - level))


def parse_level(text: str, field: str = "") -> float | None:
    """Reads a name, a number from 0 to 1, or a percentage. `solver` gives None."""
    word = text.strip().lower()
    if word == SOLVER or word in NAMED_LEVELS:
        return NAMED_LEVELS.get(word)
    try:
        level = float(word.removesuffix("%").replace(",", ".")) / (100 if "%" in word else 1)
    except ValueError:
        level = math.nan
    if not 0 <= level <= 1:
        names = ", ".join([*NAMED_LEVELS, SOLVER])
        reason = f"expected a share of games won, such as 0.2 or 20%, or one of {names}"
        raise InputError(field, f"{reason}; not {quoted(text)}")
    return level


def step_of(level: float | None) -> int:
    """The nearest step that is modelled, or 0 for a seat that follows the advice."""
    return 0 if level is None else min(max(round(level * STEPS_TO_ONE), 1), LAST_STEP)


def level_warnings(levels: Levels) -> list[str]:
    """For each level that lies outside what is modelled."""
    return [
        f"{who} level of {level:.3g} is outside what is modelled, {LOWEST:g} to {HIGHEST:g}, "
        f"so it is taken as {step_of(level) / STEPS_TO_ONE:g}."
        for who, level in (("Your", levels.own), ("The partners'", levels.partners))
        if level is not None and not LOWEST <= level <= HIGHEST
    ]
