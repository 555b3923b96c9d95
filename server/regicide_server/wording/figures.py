"""Chances as people read them."""

from regicide_api.v1 import solver_pb2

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


def points(change: float) -> str:
    """A change of chance in percentage points, with its sign."""
    text = f"{100 * change:+.1f}"
    return "0.0" if text[1:] == "0.0" else text
