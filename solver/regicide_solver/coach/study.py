"""Reviews one game for the coach, on the same yardstick whatever the player's settings."""

from typing import NamedTuple

from regicide_engine import Follower, Record
from regicide_engine.house_rules import OFFICIAL
from regicide_engine.record.fields import Outcome
from regicide_engine.record.moment import OWNER, Step
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.notes import MOST_FAULTS, Fault, Notes
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.setter import examined, example_of, theme_of
from regicide_solver.coach.slips import Slip, find_slip
from regicide_solver.review.account import is_choice
from regicide_solver.review.level import evidence_of

_ENEMIES, _MOST_ERRORS = 12, 3


class Study(NamedTuple):
    notes: Notes
    errors: dict[int, Puzzle]
    """By turn: the costliest, each of another theme."""


def study_game(examiner: Examiner, record: Record) -> Study:
    """Raises `InputError` for a record that breaks a rule."""
    notes, slips = take_notes(examiner, record)
    examples: dict[int, Puzzle] = {}
    for turn, slip in slips.items():
        theme = theme_of(slip)
        is_new = all(each.theme is not theme for each in examples.values())
        if theme and is_new and (example := example_of(slip, theme)):
            examples[turn] = example
    puzzles = {turn: examined(examiner, examples[turn]) for turn in [*examples][:_MOST_ERRORS]}
    return Study(notes, {turn: puzzle for turn, puzzle in puzzles.items() if puzzle})


def take_notes(examiner: Examiner, record: Record) -> tuple[Notes, dict[int, Slip]]:
    """With the slip behind each fault, by turn."""
    follower = Follower(record)
    choices = choices_of(follower)
    unaided = {turn: step for turn, step in choices.items() if not step.turn.hinted}
    found = {
        turn: slip
        for turn, step in unaided.items()
        if (slip := find_slip(examiner, step.before.position(), step.turn.move))
    }
    slips = dict(sorted(found.items(), key=lambda each: -each[1].cost)[:MOST_FAULTS])
    shows_level = unaided and record.start.rules == OFFICIAL
    notes = Notes(
        players=record.start.players,
        share=_share_played(follower) * len(unaided) / max(len(choices), 1),
        faults=tuple(Fault(slip.cost, slip.ideas()) for slip in slips.values()),
        evidence=evidence_of([*unaided.values()]) if shows_level else None,
    )
    return notes, slips


def choices_of(follower: Follower) -> dict[int, Step]:
    """The owner's moves that had an alternative, by turn."""
    own = ((turn, step) for turn, step in enumerate(follower.steps) if step.turn.seat == OWNER)
    return {turn: step for turn, step in own if is_choice(step)}


def _share_played(follower: Follower) -> float:
    """A record may start or stop in the middle of a game. One that is lost is played out."""
    is_over = follower.outcome is not Outcome.UNFINISHED and not follower.giving_up
    last = _ENEMIES if is_over else follower.now.enemies_defeated + 0.5
    return (last - follower.start.enemies_defeated) / _ENEMIES
