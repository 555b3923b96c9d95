"""Walks through a game, has each real choice judged, and keeps the account of luck and skill."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from regicide_engine import InputError
from regicide_engine.record.fields import Outcome
from regicide_engine.record.follower import Follower
from regicide_engine.record.moment import OWNER, Step
from regicide_engine.words import seat_name
from regicide_solver.advice import ChanceRange
from regicide_solver.levels import ADVISED, HIGHEST, LOWEST, NO_LEVELS, seated
from regicide_solver.review.events import events
from regicide_solver.review.findings import Decision, Luck, Player, Summary, Swing
from regicide_solver.review.judge import Interrupted, Judge
from regicide_solver.review.level import estimate_level
from regicide_solver.review.luck import by_cause, is_quiet
from regicide_solver.review.story import story
from regicide_solver.search.objectives import FLIPS_ALLOWED


class _Mark(NamedTuple):
    """A turn that was searched, with the chance before and after its move."""

    turn: int
    seat: int
    before: float
    after: float


class Account:
    """The chance moves twice for each decision: down by its loss, then by the swing after it."""

    def __init__(self, followers: Mapping[int, Follower], judge: Judge) -> None:
        self._followers, self._follower, self._judge = followers, followers[OWNER], judge
        count = len(self._follower.steps)
        self._steps = {seat: each.steps[:count] for seat, each in followers.items()}
        self._turns = sorted(
            (at, seat)
            for seat, steps in self._steps.items()
            for at, step in enumerate(steps)
            if step.turn.seat == OWNER
        )
        self._choices = [(at, seat) for at, seat in self._turns if is_choice(self._steps[seat][at])]
        record = self._follower.record
        self._names = tuple(seat_name(seat, record.names) for seat in range(record.start.players))
        self._decisions: list[Decision] = []
        self._marks: list[_Mark] = []
        self._levels: dict[int, tuple[float, ChanceRange]] = {}
        self._given_up = 0.0
        """The chance that was left, if the owner gave up. That is a choice, and not luck."""
        if not self._turns and not self._follower.legal_moves():
            raise InputError("record", "has no turn of yours, so there is nothing to review")

    def findings(self, estimated: list[str]) -> Generator[Decision | Summary, None, None]:
        """`estimated` names the levels that are taken to be the owner's."""
        for seat, steps in self._steps.items():
            chosen = (steps[at] for at, mover in self._choices if mover == seat)
            if unaided := [step for step in chosen if not step.turn.hinted]:
                self._levels[seat] = estimate_level(unaided)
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
        if OWNER in self._levels and (level := self._levels[OWNER][0]) <= HIGHEST:
            judge.levels = replace(judge.levels, **dict.fromkeys(estimated, max(level, LOWEST)))
        judge.levels = seated(judge.levels, players)
        if judge.levels != ADVISED and not judge.solver.knows_levels(players):
            judge.levels, judge.warnings[NO_LEVELS] = ADVISED, None

    def _judged(self) -> Iterator[Decision]:
        for at, seat in self._turns[:1]:
            chance = self._judge.opening_chance(self._steps[seat][at].before)
            self._marks.append(_Mark(at, seat, chance, chance))
        run: list[int] = []
        for (at, seat), later in zip_longest(self._choices, self._choices[1:]):
            run.append(at)
            if later is None or not is_quiet(self._steps[seat][at : later[0]]):
                yield from self._judged_run(run, seat)
                run = []

    def _judged_run(self, run: list[int], seat: int) -> Iterator[Decision]:
        """Choices with no new card between them, last first, as each checks the one before it."""
        decisions: list[Decision] = []
        names = self._names[seat:] + self._names[:seat]
        for at in reversed(run):
            sequel = decisions[-1] if decisions else None
            decisions.append(self._judge.decision(self._steps[seat][at], at, sequel, names))
        for found in reversed(decisions):
            left, after = (
                len(self._choices) - len(self._decisions) - 1,
                found.played.win_probability,
            )
            self._marks.append(
                _Mark(found.turn, seat, after + found.loss - found.usual_loss, after)
            )
            self._decisions.append(replace(found, decisions_left=left, seat=seat))
            yield self._decisions[-1]

    def _final_chance(self) -> float | None:
        """None if the record stops where the owner's view cannot be searched."""
        end, turn = self._follower.now, len(self._steps[OWNER])
        can_move = not self._follower.is_waiting and end.seat == OWNER
        if self._follower.giving_up and can_move:
            self._given_up = self._judge.chance(end, turn)
        if self._follower.outcome is not Outcome.UNFINISHED:
            allowed = FLIPS_ALLOWED.get(self._judge.objective, end.jesters_used)
            return float(end.is_won and end.jesters_used <= allowed)
        if not self._marks:
            return self._judge.opening_chance(end)
        return self._judge.chance(end, turn) if can_move else None

    def _summary(self, final: float | None, *, interrupted: bool) -> Summary:
        marks, steps = self._marks[:], self._steps[OWNER]
        if final is not None:
            marks.append(_Mark(len(steps), OWNER, final + self._given_up, final))
        swings = tuple(
            self._swing(mark, later)
            for mark, later in pairwise(marks)
            if (mark.turn, mark.after) != (later.turn, later.before)
        )
        errors = (decision for decision in self._decisions if decision.is_error)
        worst = max(errors, key=lambda error: error.stake_lost, default=None)
        last, players = self._follower.now, tuple(map(self._player, sorted(self._steps)))
        has_open_kill = self._follower.is_waiting and steps[-1].effects.defeats_enemy
        notes = (note for each in self._followers.values() for note in each.notes)
        summary = Summary(
            outcome=self._follower.outcome,
            enemies_defeated=last.enemies_defeated + has_open_kill,
            jesters_used=last.jesters_used,
            start_probability=marks[0].before if marks else 0.0,
            final_probability=marks[-1].after if marks else 0.0,
            skill=sum(each.usual_loss - each.loss for each in self._decisions) - self._given_up,
            luck=sum((swing.change for swing in swings), 0.0),
            swings=swings,
            worst_turn=None if worst is None else worst.turn,
            interrupted=interrupted,
            warnings=(*dict.fromkeys(notes), *self._judge.warnings),
            seed=self._judge.seed,
            estimated_level=players[OWNER].estimated_level,
            estimated_level_range=players[OWNER].estimated_level_range,
            levels=self._judge.levels,
            luck_by_cause=sum((swing.by_cause for swing in swings), Luck()),
            players=players,
        )
        return replace(summary, story=story(steps, self._decisions, summary, self._judge.objective))

    def _player(self, seat: int) -> Player:
        errors = [each for each in self._decisions if each.seat == seat and each.is_error]
        level, level_range = self._levels.get(seat, (None, None))
        return Player(
            seat=seat,
            name=self._names[seat],
            given_away=sum(each.loss for each in errors) + self._given_up * (seat == OWNER),
            estimated_level=level,
            estimated_level_range=level_range,
        )

    def _swing(self, mark: _Mark, later: _Mark) -> Swing:
        change, stretch = later.before - mark.after, slice(mark.turn, later.turn)
        causes = by_cause(change, self._steps[mark.seat][stretch], self._judge.glance)
        told = events(self._steps[OWNER][stretch], self._names, but=self._steps.keys())
        return Swing(turn=mark.turn, change=change, events=told, by_cause=causes)


def is_choice(step: Step) -> bool:
    """An over-payment always had an alternative."""
    return step.before.legal_moves() != (step.turn.move,)
