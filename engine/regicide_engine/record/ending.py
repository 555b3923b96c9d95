"""Following a record's turns to its end, which may be a loss that the rules alone do not show."""

from functools import lru_cache

from regicide_engine.errors import InputError, nested, within
from regicide_engine.record.fields import Turn
from regicide_engine.record.moment import OWNER, Moment, Step
from regicide_engine.record.payments import is_part_payment

REMEMBERED_TURNS = 1024
"""A game is followed from its start at each move, so only its newest turns should cost anything."""
_step = lru_cache(maxsize=REMEMBERED_TURNS)(Moment.step)


def follow(
    start: Moment, steps: tuple[Step, ...], turns: tuple[Turn, ...], *, lost: bool = False
) -> tuple[tuple[Step, ...], bool]:
    """`steps` with one more for each turn, of which only the last may lack a fact, and `lost`.

    A last payment that falls short and so ends the game gets no step: it only says `lost`.
    """
    for left, turn in zip(range(len(turns), 0, -1), turns, strict=True):
        moment = last_moment(start, steps)
        if left == 1 and _falls_short_for_good(turn, moment, lost):
            return steps, True
        try:
            steps += (_step(moment, turn),)
        except InputError as error:
            raise nested(f"turns[{len(steps)}]", error) from None
    if lost and steps and steps[-1].effects.wins_game:
        raise InputError("lost", "the game is won (rule E1)")
    return steps, lost


def last_moment(start: Moment, steps: tuple[Step, ...]) -> Moment:
    """Where the steps end. An `InputError` says what the last one lacks."""
    if moment := (steps[-1].after if steps else start):
        return moment
    with within(f"turns[{len(steps) - 1}]"):
        return steps[-1].completed()


def _falls_short_for_good(turn: Turn, moment: Moment, lost: bool) -> bool:
    is_partners_all = moment.seat != OWNER and len(turn.move.cards) == moment.hand_size
    return is_part_payment(turn, moment) and (lost or is_partners_all or moment.is_over)
