"""Reviews one game for the coach, on the same yardstick whatever the player's settings."""

from typing import NamedTuple

from regicide_engine import Follower, Record
from regicide_engine.house_rules import OFFICIAL
from regicide_engine.record.fields import Outcome
from regicide_engine.record.moment import OWNER
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.notes import Notes, Tally
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.setter import puzzle_of
from regicide_solver.coach.slips import Slip, find_slip
from regicide_solver.review.account import is_choice
from regicide_solver.review.level import evidence_of
from regicide_solver.theme import Theme

_ENEMIES, _MOST_ERRORS = 12, 3


class Study(NamedTuple):
    notes: Notes
    errors: dict[int, Puzzle]
    """By turn: the costliest, each of another theme."""


def study_game(examiner: Examiner, record: Record) -> Study:
    """Raises `InputError` for a record that breaks a rule."""
    notes, slips = take_notes(examiner, record)
    worst: dict[Theme, int] = {}
    for turn, slip in sorted(slips.items(), key=lambda each: -each[1].cost):
        if slip.theme:
            worst.setdefault(slip.theme, turn)
    puzzles = {turn: puzzle_of(examiner, slips[turn]) for turn in [*worst.values()][:_MOST_ERRORS]}
    return Study(notes, {turn: puzzle for turn, puzzle in puzzles.items() if puzzle})


def take_notes(examiner: Examiner, record: Record) -> tuple[Notes, dict[int, Slip]]:
    """With each error, by turn."""
    follower = Follower(record)
    own = ((turn, step) for turn, step in enumerate(follower.steps) if step.turn.seat == OWNER)
    choices = {turn: step for turn, step in own if is_choice(step)}
    unaided = {turn: step for turn, step in choices.items() if not step.turn.hinted}
    slips = {
        turn: slip
        for turn, step in unaided.items()
        if (slip := find_slip(examiner, step.before.position(), step.turn.move))
    }
    costs = {theme: [s.cost for s in slips.values() if s.theme is theme] for theme in Theme}
    shows_level = unaided and record.start.rules == OFFICIAL
    notes = Notes(
        players=record.start.players,
        share=_share_played(follower) * len(unaided) / max(len(choices), 1),
        tallies={theme: Tally(len(each), sum(each)) for theme, each in costs.items()},
        evidence=evidence_of([*unaided.values()]) if shows_level else None,
    )
    return notes, slips


def _share_played(follower: Follower) -> float:
    """A record may start or stop in the middle of a game. One that is lost is played out."""
    is_over = follower.outcome is not Outcome.UNFINISHED and not follower.giving_up
    last = _ENEMIES if is_over else follower.now.enemies_defeated + 0.5
    return (last - follower.start.enemies_defeated) / _ENEMIES
