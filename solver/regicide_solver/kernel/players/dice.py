"""A stream of random numbers."""

from typing import Protocol

from regicide_engine.kernel.maths import log
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.shuffle import uniform

_TINY = 1e-12


class Dice(Protocol):
    """The same seed gives the same rolls."""

    seed: Unsigned
    rolls: int


@compiled
def roll(dice: Dice) -> float:
    """A number from 0 up to 1."""
    dice.rolls += 1
    return uniform(dice.seed, dice.rolls)


@compiled
def between(dice: Dice, least: int, most: int) -> int:
    """A whole number; both ends are included."""
    return least + int(roll(dice) * (most - least + 1))


@compiled
def gumbel(chance: float) -> float:
    """From a roll. Taking the best of scores with this added picks by their softmax."""
    return -log(_TINY - log(chance + _TINY) + _TINY)
