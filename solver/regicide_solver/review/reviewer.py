"""Walks through a record, has each real choice judged, and keeps the account of luck and skill."""

from collections.abc import Callable, Generator, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from regicide_engine import InputError, Record
from regicide_engine.checks import checked_type
from regicide_engine.errors import within
from regicide_engine.record.fields import Outcome
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import OWNER, Step
from regicide_solver.advice import REVIEW_MILLIS, Limit, Objective
from regicide_solver.review.events import events
from regicide_solver.review.findings import Decision, Review, Summary, Swing
from regicide_solver.review.grading import LEAST_LOSS
from regicide_solver.review.judge import Interrupted, Judge
from regicide_solver.search.objectives import FLIPS_ALLOWED, check_objective
from regicide_solver.search.options import checked_seed

if TYPE_CHECKING:
    from regicide_solver.solver import Solver


def review_game(
    solver: "Solver",
    record: Record,
    *,
    limit: Limit = Limit(),
    objective: Objective = Objective.WIN,
    seed: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Review:
    """Raises `InputError` for a record that breaks a rule. `limit` is for each decision.

    A `seed` with a limit of simulations alone gives the same review every time.
    """
    *decisions, summary = stream_review(
        solver, record, limit=limit, objective=objective, seed=seed, should_stop=should_stop
    )
    assert isinstance(summary, Summary)
    return Review(decisions=tuple(d for d in decisions if isinstance(d, Decision)), summary=summary)


def stream_review(
    solver: "Solver",
    record: Record,
    *,
    limit: Limit = Limit(),
    objective: Objective = Objective.WIN,
    seed: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Generator[Decision | Summary, None, None]:
    """As `review_game`, with each decision as it is judged and then the summary."""
    with within("record"):
        follower = Follower(record)
    check_objective(objective, record.start.players)
    if checked_type(limit, "limit", Limit) == Limit():
        limit = Limit(millis=REVIEW_MILLIS)
    judge = Judge(
        solver=solver,
        limit=limit,
        objective=objective,
        seed=checked_seed(seed),
        should_stop=should_stop or (lambda: False),
    )
    return _Account(follower, judge).findings()


class _Account:
    """The chance moves twice for each decision: down by its loss, then by the swing after it."""

    def __init__(self, follower: Follower, judge: Judge) -> None:
        self._follower = follower
        self._steps = follower.steps
        self._judge = judge
        self._decisions: list[Decision] = []
        self._marks: list[tuple[int, float, float]] = []
        """For each turn that was searched: its index, and the chance before and after its move."""
        self._first = next((at for at, s in enumerate(self._steps) if s.turn.seat == OWNER), None)
        if self._first is None and not follower.legal_moves():
            raise InputError("record", "has no turn of yours, so there is nothing to review")

    def findings(self) -> Generator[Decision | Summary, None, None]:
        try:
            yield from self._judged()
            final = self._final_chance()
        except Interrupted:
            yield self._summary(None, interrupted=True)
        else:
            yield self._summary(final, interrupted=False)

    def _judged(self) -> Iterator[Decision]:
        choices = [at for at, step in enumerate(self._steps) if _is_choice(step)]
        if self._first is not None and self._first not in choices:
            chance = self._judge.chance(self._steps[self._first].before, self._first)
            self._marks.append((self._first, chance, chance))
        for done, at in enumerate(choices, 1):
            step = self._steps[at]
            decision = self._judge.decision(step.before, step.turn.move, at, len(choices) - done)
            after = decision.played.win_probability
            self._marks.append((at, after + decision.loss, after))
            self._decisions.append(decision)
            yield decision

    def _final_chance(self) -> float | None:
        """None if the record stops where the owner's view cannot be searched."""
        end = self._follower.now
        if self._follower.outcome is not Outcome.UNFINISHED:
            allowed = FLIPS_ALLOWED.get(self._judge.objective, end.jesters_used)
            return float(end.is_won and end.jesters_used <= allowed)
        if not self._follower.is_waiting and end.seat == OWNER:
            return self._judge.chance(end, len(self._steps))
        return None

    def _summary(self, final: float | None, *, interrupted: bool) -> Summary:
        marks = self._marks + ([] if final is None else [(len(self._steps), final, final)])
        swings = tuple(
            Swing(turn=at, change=before - after, events=events(self._steps[at:until]))
            for (at, _, after), (until, before, _) in pairwise(marks)
        )
        errors = [decision for decision in self._decisions if decision.grade in LEAST_LOSS]
        last = self._follower.now
        return Summary(
            outcome=self._follower.outcome,
            enemies_defeated=last.enemies_defeated + self._has_open_kill(),
            jesters_used=last.jesters_used,
            start_probability=marks[0][1] if marks else 0.0,
            final_probability=marks[-1][2] if marks else 0.0,
            skill=0.0 - sum(decision.loss for decision in self._decisions),
            luck=sum((swing.change for swing in swings), 0.0),
            swings=swings,
            worst_turn=max(errors, key=lambda decision: decision.loss).turn if errors else None,
            interrupted=interrupted,
            warnings=(*self._follower.notes, *self._judge.warnings),
            seed=self._judge.seed,
        )

    def _has_open_kill(self) -> bool:
        return self._follower.is_waiting and self._steps[-1].effects.defeats_enemy


def _is_choice(step: Step) -> bool:
    """An over-payment always had an alternative."""
    return step.turn.seat == OWNER and step.before.legal_moves() != (step.turn.move,)
