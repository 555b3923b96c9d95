"""The warnings that go with advice."""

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


def caveats(asked: Objective, pursued: Objective) -> list[str]:
    """What a reader of the percentages should know."""
    if asked is pursued:
        return []
    if pursued is Objective.BEST_MEDAL:
        return [f"{_AIMS[asked]} is all but gone, so the advice plays for the best medal."]
    return [
        f"{_AIMS[asked]} is out of reach, so its chance is 0; "
        f"the advice plays for {_AIMS[pursued]}."
    ]
