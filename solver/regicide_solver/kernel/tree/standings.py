"""What a search has to say of each root move, in a form that Python reads in one call."""

from typing import Annotated, Protocol

from regicide_engine.kernel.constants import MAX_JESTERS
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.tree.plans import find_best_plans
from regicide_solver.kernel.tree.state import Search

NO_REPLY = 0


Wins = Annotated[Array[float], float, MAX_JESTERS + 1]
"""Chances to win, by the Jesters to spare at least. They are the network's first outputs."""


class Standing(Protocol):
    """A root move and its best plan. `Plans` and `Root` explain the fields."""

    move: int
    reply: int  # the plan's second move, or NO_REPLY
    sequel: int  # its third, likewise
    ends_game: bool
    visits: int
    trials: int
    score: float
    opinion: float
    squares: float
    gap_squares: float
    prior: Wins
    estimate: Wins
    total: Wins
    fallback: Wins


@compiled
def write_standings(search: Search, records: Array[Standing]) -> None:
    """Fills a record for each root move."""
    root, plans = search.root, search.plans
    find_best_plans(search)
    for i in range(root.count):
        out, plan = records[i], root.best_plans[i]
        out.move, out.ends_game, out.visits = root.moves[i], root.ends_game[i], root.visits[i]
        out.reply = plans.lines[plan, 1] if plans.lengths[plan] > 1 else NO_REPLY
        out.sequel = plans.lines[plan, 2] if plans.lengths[plan] > 2 else NO_REPLY
        out.trials, out.score = plans.trials[plan], plans.scores[plan]
        out.opinion = root.opinions[i]
        out.squares, out.gap_squares = plans.squares[plan], plans.gap_squares[plan]
        _write_wins(plans.priors[plan], out.prior)
        _write_wins(plans.estimates[plan], out.estimate)
        _write_wins(plans.totals[plan], out.total)
        _write_wins(root.fallbacks[i], out.fallback)


@compiled
def _write_wins(outputs: Array[float], out: Array[float]) -> None:
    for kept in range(len(out)):
        out[kept] = outputs[kept]
