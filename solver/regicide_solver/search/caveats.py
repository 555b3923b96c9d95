"""The warnings that go with advice."""

from dataclasses import replace

from regicide_engine.house_rules import OFFICIAL
from regicide_engine.position.view import View
from regicide_solver.advice import Objective

_AIMS = {Objective.GOLD: "Gold", Objective.SILVER: "Silver", Objective.WIN: "any win"}


def why_no_move(view: View, attack: int) -> str:
    """For a view with no legal move."""
    if not view.paying:
        return "No legal move: the hand is empty and yielding is not allowed, so the game is lost."
    if attack == 0:
        return "No move to make: the attack is 0, so nothing is discarded and the turn passes."
    return f"No legal move: the hand cannot pay the attack of {attack}, so the game is lost."


def caveats(view: View, asked: Objective, pursued: Objective) -> list[str]:
    """What a reader of the percentages should know."""
    warnings = []
    if asked is not pursued:
        warnings.append(
            f"{_AIMS[asked]} is out of reach, so its chance is 0; "
            f"the advice plays for {_AIMS[pursued]}."
        )
    if has_house_rules(view):
        warnings.append("Win probabilities are not calibrated for house rules, and may be far off.")
    return warnings


def has_house_rules(view: View) -> bool:
    """Fewer solo Jesters do not count: that is the game that the medals are calibrated on."""
    rules = view.rules
    return (
        rules is not OFFICIAL
        and (replace(rules, jesters=None) if view.players == 1 else rules) != OFFICIAL
    )
