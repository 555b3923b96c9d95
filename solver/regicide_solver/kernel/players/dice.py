"""A stream of random numbers."""

import math
from typing import Protocol

import numpy as np

from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.shuffle import uniform

_TINY = 1e-12


class Dice(Protocol):
    """The same seed gives the same rolls."""

    seed: np.uint64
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
    return -math.log(_TINY - math.log(chance + _TINY) + _TINY)
