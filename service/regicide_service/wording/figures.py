"""Chances as people read them."""

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_solver.levels import NAMED_LEVELS, SOLVER, level_name

_CHANCE_NAMES = {solver_pb2.OBJECTIVE_SILVER: "Silver+", solver_pb2.OBJECTIVE_GOLD: "Gold"}


def chance_name(objective: solver_pb2.Objective.ValueType) -> str:
    """What a chance is the chance of."""
    return _CHANCE_NAMES.get(objective, "Win")


def percent(probability: float) -> str:
    """Rounding never turns a likely result into a certain one."""
    if probability in (0, 1):
        return f"{probability:.0%}"
    text = f"{probability:.1%}"
    return {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def level_text(level: float | None) -> str:
    """Its name if it has one, and otherwise its number beside the nearest name."""
    if level is None or level in NAMED_LEVELS.values():
        return level_name(level)
    nearest = level_name(level)
    return f"{level:.0%}, near {'the ' * (nearest == SOLVER)}{nearest}"


def who_plays(levels: game_pb2.Levels, players: int) -> str:
    """Who a chance is for. Empty if all follow the advice."""
    own, partners = (
        getattr(levels, name) if levels.HasField(name) else None for name in ("own", "partners")
    )
    if own is None and (players == 1 or partners is None):
        return ""
    if players == 1:
        return f"a {_described(own, 'player')}"
    if own == partners:
        return f"a table of {_described(own, 'players')}"
    return f"a {_described(own, 'player')}, with {_described(partners, 'partners')}"


def _described(level: float | None, people: str) -> str:
    if level in NAMED_LEVELS.values():
        return f"{level_name(level)} {people}"
    ending = "" if people.endswith("s") else "s"
    does = f"follow{ending} the hints" if level is None else f"win{ending} {level:.0%} of games"
    return f"{people} who {does}"


def points(change: float) -> str:
    """A change of chance in whole percentage points, with its sign."""
    return f"{round(100 * change):+}".replace("+0", "0")
