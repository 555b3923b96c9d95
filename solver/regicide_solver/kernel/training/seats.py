"""Who sits at the table in a game that teaches levels."""

from typing import Annotated

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.maths import exp, log
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import SeatView
from regicide_solver.kernel.net.evaluator import Goal
from regicide_solver.kernel.net.layers import Matrix
from regicide_solver.kernel.net.sizes import LAST_STEP
from regicide_solver.kernel.players.dice import Dice, between, roll
from regicide_solver.kernel.players.styles import KINDS, Styles, seat_players
from regicide_solver.kernel.training.curriculum import Lesson

_HINTED, _UNAIDED, _ADVISED_PARTNERS = 0.62, 0.55, 0.4
"""Of games at levels with partners, each of those that the shares before it leave."""
_LEVEL_SKEW = 1.4
"""Most tables are weak, so low levels are drawn more often."""

Skills = Annotated[Matrix, float, MAX_PLAYERS, LAST_STEP + 1, KINDS]
"""By table size and level."""


@compiled
def seat_models(dice: Dice, players: int, skills: Matrix, lesson: Lesson, styles: Styles) -> None:
    """Draws the game's levels, and then its players."""
    _choose_levels(dice, players, lesson)
    for kind in range(KINDS):
        styles.own_skills[kind] = skills[players - 1, lesson.own_level, kind]
        styles.partner_skills[kind] = skills[players - 1, lesson.partner_level, kind]
    seat_players(styles, split_mix(dice.seed, -1), lesson.advised)


@compiled
def is_model(lesson: Lesson, seat: int) -> bool:
    """Whether a model plays this seat."""
    return lesson.at_levels and (seat != lesson.advised or lesson.own_level > 0)


@compiled
def take_side(lesson: Lesson, view: SeatView, goal: Goal) -> bool:
    """Sets the levels as the seat sees them. False if its partners do not share a level."""
    own, partners = lesson.own_level, lesson.partner_level
    if view.seat == lesson.advised:
        goal.own_level, goal.partner_level = own, partners
        return True
    goal.own_level, goal.partner_level = partners, own
    return own == partners or (view.board.players == 2 and own > 0 and partners > 0)


@compiled
def _choose_levels(dice: Dice, players: int, lesson: Lesson) -> None:
    """Mostly one hinted seat among people, or a table of equals."""
    level, other = _some_level(dice), _some_level(dice)
    lesson.advised = between(dice, 0, players - 1)
    if players == 1:
        lesson.own_level, lesson.partner_level = level, 0
    elif roll(dice) < _HINTED:
        lesson.own_level, lesson.partner_level = 0, level
    elif roll(dice) < _UNAIDED:
        lesson.own_level = lesson.partner_level = level
    else:
        lesson.own_level = level
        lesson.partner_level = 0 if roll(dice) < _ADVISED_PARTNERS else other


@compiled
def _some_level(dice: Dice) -> int:
    return min(1 + int(LAST_STEP * exp(_LEVEL_SKEW * log(1.0 - roll(dice)))), LAST_STEP)
