"""What a round's results say about its plans.

A result is taken to be the plan's worth, plus the luck of that round's world, plus noise.
"""

from regicide_engine.kernel.native import compiled
from regicide_solver.kernel.net.layers import OUTPUTS, WIN
from regicide_solver.kernel.net.vectors import filled, minus, plus, row, set_row, times
from regicide_solver.kernel.tree.plans import rescore, worth
from regicide_solver.kernel.tree.state import Search


@compiled
def back_up(search: Search, entrants: int) -> None:
    """Takes in `search.results`."""
    plans = search.plans
    _measure_luck(search, entrants)
    _measure_spread(search, entrants)
    for place in range(entrants):
        plan = search.entrants[place]
        plans.trials[plan] += 1
        news = minus(minus(row(search.results, place), row(search.luck, 0)), row(plans.means, plan))
        set_row(
            plans.means, plan, plus(row(plans.means, plan), times(news, 1 / plans.trials[plan]))
        )
        for output in range(OUTPUTS):
            plans.totals[plan, output] += search.results[place, output]
    _measure_offset(search)
    for plan in range(plans.count):
        if plans.trials[plan]:
            gain = minus(
                minus(row(plans.means, plan), row(search.offset, 0)), row(plans.priors, plan)
            )
            estimate = plus(row(plans.priors, plan), times(gain, _trust(search, plan)))
            set_row(plans.estimates, plan, estimate)
            rescore(search, plan)


@compiled
def _trust(search: Search, plan: int) -> float:
    """The weight of a plan's results, beside the network's opinion."""
    trials = worth(search, search.plans.trials[plan])
    return trials / (trials + search.tuning.prior_trials)


@compiled
def _measure_luck(search: Search, entrants: int) -> None:
    """How much better than expected the entrants did, with most weight on the best-known ones."""
    plans, total_weight, total = search.plans, 0.0, filled(row(search.luck, 0), 0.0)
    for place in range(entrants):
        plan = search.entrants[place]
        weight = worth(search, plans.trials[plan]) + search.tuning.prior_trials
        surprise = minus(row(search.results, place), row(plans.estimates, plan))
        total, total_weight = plus(total, times(surprise, weight)), total_weight + weight
    set_row(search.luck, 0, minus(times(total, 1 / total_weight), row(search.offset, 0)))


@compiled
def _measure_offset(search: Search) -> None:
    """Each plan counts about once, so that a lucky start cannot lift all the tried ones."""
    plans, total_weight, total = search.plans, 0.0, filled(row(search.offset, 0), 0.0)
    for plan in range(plans.count):
        if plans.trials[plan]:
            gain, weight = (
                minus(row(plans.means, plan), row(plans.priors, plan)),
                _trust(search, plan),
            )
            total, total_weight = plus(total, times(gain, weight)), total_weight + weight
    set_row(search.offset, 0, times(total, 1 / total_weight))


@compiled
def _measure_spread(search: Search, entrants: int) -> None:
    """The leader's gap is to its first rival, in case the two change places."""
    plans, results, first = search.plans, search.results, search.entrants[0]
    lead = results[0, WIN] - plans.estimates[first, WIN]
    for place in range(entrants):
        plan = search.entrants[place]
        gap = results[place, WIN] - plans.estimates[plan, WIN] - lead
        plans.squares[plan] += float(results[place, WIN]) ** 2
        plans.gap_squares[plan] += gap * gap
        if place == 1:
            plans.gap_squares[first] += gap * gap
