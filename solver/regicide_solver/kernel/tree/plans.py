"""Plans: runs of the advised seat's own moves, up to the first that turns a hidden card.

Half of all moves turn none, and the network errs most in what follows within a few moves. Such
follow-ups are the same in every world, so they are searched as choices of the root.
"""

import math

from regicide_engine.kernel.constants import NO_CARD
from regicide_engine.kernel.intrinsics import count
from regicide_engine.kernel.knowledge import observe
from regicide_engine.kernel.moves import list_moves
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.sampling import sample_world
from regicide_engine.kernel.state import SeatView
from regicide_engine.kernel.world import make_move
from regicide_solver.kernel.net.evaluator import try_move
from regicide_solver.kernel.net.layers import OUTPUTS, Network
from regicide_solver.kernel.net.screen import value_likely_moves
from regicide_solver.kernel.net.vectors import dot, row, set_row
from regicide_solver.kernel.tree.state import MAX_PLANS, Search

_WINDOW = 1.2
"""A follow-up becomes a plan if its score is within so many of its doubts of the best one's."""


@compiled
def extend_plan(search: Search, plan: int, view: SeatView, index: int) -> bool:
    """Appends one of the moves that the evaluator has just valued. Returns whether play goes on."""
    plans, evaluator = search.plans, search.run.evaluator
    move, after, outcome = evaluator.legal.moves[index], evaluator.after, evaluator.outcome
    plans.lines[plan, plans.lengths[plan]] = move
    plans.lengths[plan] += 1
    goes_on = try_move(view, move, evaluator)
    # What is sure to be drawn after a heal may be so in this world alone.
    sure = 0 if plans.has_healed[plan] else count(evaluator.outlook.sure_cards[outcome.drawn])
    is_known = outcome.own_drawn == sure and after.enemy != NO_CARD and after.seat == view.seat
    has_room = plans.lengths[plan] < search.tuning.longest_plan
    plans.can_grow[plan] = goes_on and is_known and has_room and not evaluator.goal.own_level
    plans.has_healed[plan] |= outcome.healed > 0
    plans.impressions[plan] *= goes_on
    plans.trials[plan] = plans.last_round[plan] = 0
    plans.squares[plan] = plans.gap_squares[plan] = 0.0
    set_row(plans.priors, plan, row(evaluator.estimates, index))
    set_row(plans.means, plan, row(evaluator.estimates, index))
    set_row(plans.estimates, plan, row(evaluator.estimates, index))
    for output in range(OUTPUTS):
        plans.totals[plan, output] = 0.0
    rescore(search, plan)
    return goes_on


@compiled
def worth(search: Search, trials: int) -> float:
    """As solo trials. Each partner's hand adds about as much luck as the cards drawn."""
    return trials / search.seat_view.board.players


@compiled
def rescore(search: Search, plan: int) -> None:
    """A longer plan pays for its head start: more of its moves were chosen by search."""
    plans, tuning = search.plans, search.tuning
    noise = search.root.noises[plans.origins[plan]]
    head_start = tuning.step_cost * noise * (plans.lengths[plan] - 1)
    weights = row(search.run.evaluator.goal.weights, 0)
    results = worth(search, plans.trials[plan]) + tuning.prior_trials
    impression = plans.impressions[plan] * tuning.prior_trials / results
    plans.scores[plan] = dot(row(plans.estimates, plan), weights) + impression - head_start
    plans.doubts[plan] = 1.0 / math.sqrt(results)


@compiled
def grow_plan(search: Search, network: Network, plan: int) -> None:
    """Replaces a plan by its best follow-up, and adds the other good ones as new plans."""
    plans, run, evaluator = search.plans, search.run, search.run.evaluator
    plans.can_grow[plan] = False
    sample_world(search.seat_view, search.seed, run.world)
    for step in range(plans.lengths[plan]):
        make_move(run.world, plans.lines[plan, step])
    list_moves(run.world.board, run.world.hands[run.seat], evaluator.legal)
    if evaluator.legal.count == 0:
        return
    observe(run.world, run.seat, run.seat_view)
    best = value_likely_moves(network, run.seat_view, evaluator, search.tuning.plan_window)
    before = dot(row(plans.priors, plan), row(evaluator.goal.weights, 0)) + plans.impressions[plan]
    plans.impressions[plan] = search.tuning.first_impression * (before - evaluator.scores[best])
    noise = search.root.noises[plans.origins[plan]]
    window = _WINDOW * search.tuning.exploration * noise * plans.doubts[plan]
    for i in range(evaluator.legal.count):
        is_close = evaluator.scores[i] > evaluator.scores[best] - window
        if i != best and is_close and plans.count < MAX_PLANS:
            extend_plan(search, _copy_plan(search, plan), run.seat_view, i)
    extend_plan(search, plan, run.seat_view, best)


@compiled
def _copy_plan(search: Search, plan: int) -> int:
    plans, copy = search.plans, search.plans.count
    plans.count += 1
    plans.origins[copy], plans.lengths[copy] = plans.origins[plan], plans.lengths[plan]
    plans.has_healed[copy] = plans.has_healed[plan]
    plans.impressions[copy] = plans.impressions[plan]
    set_row(plans.lines, copy, row(plans.lines, plan))
    return copy


@compiled
def find_best_plans(search: Search) -> None:
    """Each root move's first plan has the move's own place."""
    plans, best_plans = search.plans, search.root.best_plans
    for plan in range(plans.count):
        origin = plans.origins[plan]
        if plan == origin or plans.scores[plan] > plans.scores[best_plans[origin]]:
            best_plans[origin] = plan
