"""The way into a review: it checks the options."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

from regicide_engine import InputError, Record
from regicide_engine.checks import checked_type
from regicide_solver.advice import REVIEW_MILLIS, Limit, Objective
from regicide_solver.levels import ADVISED, Levels
from regicide_solver.review.account import Account
from regicide_solver.review.findings import Decision, Review, Summary
from regicide_solver.review.judge import Judge
from regicide_solver.review.seats import seated_followers
from regicide_solver.search.objectives import check_objective
from regicide_solver.search.options import checked_seed
from regicide_solver.solver import Solver


def review_game(solver: Solver, record: Record, **options: Any) -> Review:
    """The whole review at once. The options are those of `stream_review`."""
    *decisions, summary = stream_review(solver, record, **options)
    assert isinstance(summary, Summary)
    return Review(decisions=tuple(d for d in decisions if isinstance(d, Decision)), summary=summary)


def stream_review(
    solver: Solver,
    record: Record,
    *,
    other_records: Sequence[Record] = (),
    limit: Limit = Limit(),
    objective: Objective = Objective.WIN,
    levels: Levels = ADVISED,
    estimate_own_level: bool = False,
    estimate_partner_level: bool = False,
    count_medals: bool = False,
    seed: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Generator[Decision | Summary, None, None]:
    """Each decision as it is judged, and then the summary. Bad input raises `InputError` at once.

    `limit` is for a usual decision. A clear one gets half of that, and an open one several times
    as much. A `seed` with a limit of simulations alone gives the same review every time.

    The chances and grades are for `levels`. The two `estimate` flags put the owner's estimated
    level in place of one that is absent. With `count_medals`, a solo game that is played for any
    win is also faulted for the medals that it gives up. `other_records` are the same game from
    other seats, whose choices are then judged too.
    """
    followers = seated_followers(record, other_records)
    check_objective(objective, record.start.players)
    if checked_type(limit, "limit", Limit) == Limit():
        limit = Limit(millis=REVIEW_MILLIS)
    estimated = {"own": estimate_own_level, "partners": estimate_partner_level}
    for name, is_estimated in estimated.items():
        if is_estimated and getattr(checked_type(levels, "levels", Levels), name) is not None:
            raise InputError(f"levels.{name}", "cannot be both given and estimated")
    judge = Judge(
        solver=solver,
        limit=limit,
        objective=objective,
        levels=checked_type(levels, "levels", Levels),
        count_medals=count_medals,
        seed=checked_seed(seed),
        should_stop=should_stop or (lambda: False),
    )
    return Account(followers, judge).findings([name for name in estimated if estimated[name]])
