"""Walks through a record, has each real choice judged, and keeps the account of luck and skill."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from itertools import pairwise, zip_longest

from regicide_engine import InputError, Record
from regicide_engine.checks import checked_type
from regicide_engine.errors import within
from regicide_engine.record.fields import Outcome
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import OWNER, Step
from regicide_solver.advice import REVIEW_MILLIS, ChanceRange, Limit, Objective
from regicide_solver.levels import ADVISED, HIGHEST, LOWEST, NO_LEVELS, Levels, seated
from regicide_solver.review.events import events
from regicide_solver.review.findings import Decision, Luck, Review, Summary, Swing
from regicide_solver.review.grading import LEAST_LOSS
from regicide_solver.review.judge import Interrupted, Judge
from regicide_solver.review.level import estimate_level
from regicide_solver.review.luck import by_cause, is_quiet
from regicide_solver.search.objectives import FLIPS_ALLOWED, check_objective
from regicide_solver.search.options import checked_seed
from regicide_solver.solver import Solver


def review_game(
    solver: Solver,
    record: Record,
    *,
    limit: Limit = Limit(),
    objective: Objective = Objective.WIN,
    levels: Levels = ADVISED,
    estimate_own_level: bool = False,
    estimate_partner_level: bool = False,
    count_medals: bool = False,
    seed: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Review:
    """Raises `InputError` for a record that breaks a rule. `limit` is for a usual decision.

    A clear one gets half of that, and one whose verdict is open several times as much.

    The chances and grades are for `levels`. The two `estimate` flags put the owner's estimated
    level in place of one that is absent. With `count_medals`, a solo game that is played for any
    win is also faulted for the medal points that it gives up.

    A `seed` with a limit of simulations alone gives the same review every time.
    """
    *decisions, summary = stream_review(
        solver,
        record,
        limit=limit,
        objective=objective,
        levels=levels,
        estimate_own_level=estimate_own_level,
        estimate_partner_level=estimate_partner_level,
        count_medals=count_medals,
        seed=seed,
        should_stop=should_stop,
    )
    assert isinstance(summary, Summary)
    return Review(decisions=tuple(d for d in decisions if isinstance(d, Decision)), summary=summary)


def stream_review(
    solver: Solver,
    record: Record,
    *,
    limit: Limit = Limit(),
    objective: Objective = Objective.WIN,
    levels: Levels = ADVISED,
    estimate_own_level: bool = False,
    estimate_partner_level: bool = False,
    count_medals: bool = False,
    seed: int | None = None,
    should_stop: Callable[[], bool] | None = None,
) -> Generator[Decision | Summary, None, None]:
    """As `review_game`, with each decision as it is judged and then the summary."""
    with within("record"):
        follower = Follower(record)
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
    return _Account(follower, judge).findings([name for name in estimated if estimated[name]])


class _Account:
    """The chance moves twice for each decision: down by its loss, then by the swing after it."""

    def __init__(self, follower: Follower, judge: Judge) -> None:
        self._follower = follower
        self._steps = follower.steps
        self._judge = judge
        self._decisions: list[Decision] = []
        self._marks: list[tuple[int, float, float]] = []
        """For each turn that was searched: its index, and the chance before and after its move."""
        self._choices = [at for at, step in enumerate(self._steps) if _is_choice(step)]
        self._given_up = 0.0
        """The chance that was left, if the owner gave up. That is a choice, and not luck."""
        self._level: tuple[float, ChanceRange] | None = None
        self._first = next((at for at, s in enumerate(self._steps) if s.turn.seat == OWNER), None)
        if self._first is None and not follower.legal_moves():
            raise InputError("record", "has no turn of yours, so there is nothing to review")

    def findings(self, estimated: list[str]) -> Generator[Decision | Summary, None, None]:
        """`estimated` names the levels that are taken to be the owner's."""
        if self._choices:
            self._level = estimate_level([self._steps[at] for at in self._choices])
        self._settle_levels(estimated)
        try:
            yield from self._judged()
            final = self._final_chance()
        except Interrupted:
            yield self._summary(None, interrupted=True)
        else:
            yield self._summary(final, interrupted=False)

    def _settle_levels(self, estimated: list[str]) -> None:
        judge, players = self._judge, self._follower.record.start.players
        if self._level is not None and self._level[0] <= HIGHEST:
            level = max(self._level[0], LOWEST)
            judge.levels = replace(judge.levels, **dict.fromkeys(estimated, level))
        judge.levels = seated(judge.levels, players)
        if judge.levels != ADVISED and not judge.solver.knows_levels(players):
            judge.levels, judge.warnings[NO_LEVELS] = ADVISED, None

    def _judged(self) -> Iterator[Decision]:
        choices = self._choices
        if self._first is not None and self._first not in choices:
            chance = self._judge.chance(self._steps[self._first].before, self._first)
            self._marks.append((self._first, chance, chance))
        run: list[int] = []
        for at, until in zip_longest(choices, choices[1:]):
            run.append(at)
            if until is None or not is_quiet(self._steps[at:until]):
                yield from self._judged_run(run)
                run = []

    def _judged_run(self, run: list[int]) -> Iterator[Decision]:
        """Choices with no new card between them, last first, as each checks the one before it."""
        decisions: list[Decision] = []
        for at in reversed(run):
            step, left = self._steps[at], sum(later > at for later in self._choices)
            sequel = decisions[-1] if decisions else None
            decisions.append(self._judge.decision(step.before, step.turn.move, at, left, sequel))
        for decision in reversed(decisions):
            after = decision.played.win_probability
            self._marks.append((decision.turn, after + decision.loss - decision.usual_loss, after))
            self._decisions.append(decision)
            yield decision

    def _final_chance(self) -> float | None:
        """None if the record stops where the owner's view cannot be searched."""
        end = self._follower.now
        if self._follower.giving_up and not self._follower.is_waiting and end.seat == OWNER:
            self._given_up = self._judge.chance(end, len(self._steps))
        if self._follower.outcome is not Outcome.UNFINISHED:
            allowed = FLIPS_ALLOWED.get(self._judge.objective, end.jesters_used)
            return float(end.is_won and end.jesters_used <= allowed)
        if not self._follower.is_waiting and end.seat == OWNER:
            return self._judge.chance(end, len(self._steps))
        return None

    def _summary(self, final: float | None, *, interrupted: bool) -> Summary:
        end = [] if final is None else [(len(self._steps), final + self._given_up, final)]
        marks = self._marks + end
        swings = tuple(
            self._swing(at, until, before - after)
            for (at, _, after), (until, before, _) in pairwise(marks)
        )
        errors = [decision for decision in self._decisions if decision.grade in LEAST_LOSS]
        worst = max(errors, key=lambda error: self._judge.gravities[error.turn], default=None)
        last, (level, level_range) = self._follower.now, self._level or (None, None)
        return Summary(
            outcome=self._follower.outcome,
            enemies_defeated=last.enemies_defeated + self._has_open_kill(),
            jesters_used=last.jesters_used,
            start_probability=marks[0][1] if marks else 0.0,
            final_probability=marks[-1][2] if marks else 0.0,
            skill=sum(each.usual_loss - each.loss for each in self._decisions) - self._given_up,
            luck=sum((swing.change for swing in swings), 0.0),
            swings=swings,
            worst_turn=None if worst is None else worst.turn,
            interrupted=interrupted,
            warnings=(*self._follower.notes, *self._judge.warnings),
            seed=self._judge.seed,
            estimated_level=level,
            estimated_level_range=level_range,
            levels=self._judge.levels,
            luck_by_cause=sum((swing.by_cause for swing in swings), Luck()),
        )

    def _swing(self, at: int, until: int, change: float) -> Swing:
        steps = self._steps[at:until]
        causes = by_cause(change, steps, self._judge.glance)
        return Swing(turn=at, change=change, events=events(steps), by_cause=causes)

    def _has_open_kill(self) -> bool:
        return self._follower.is_waiting and self._steps[-1].effects.defeats_enemy


def _is_choice(step: Step) -> bool:
    """An over-payment always had an alternative."""
    return step.turn.seat == OWNER and step.before.legal_moves() != (step.turn.move,)
