"""The exponential and the logarithm, since those of C libraries differ in the last digit."""

import math

from regicide_engine.kernel.intrinsics import bits_of, from_bits, nearest
from regicide_engine.kernel.native import compiled

_LOG_2 = 0.6931471805599453
_FRACTION_BITS, _EXPONENT_BIAS = 52, 1023
_TERMS = 10
_LARGEST_POWER = 700.0


@compiled
def exp(power: float) -> float:
    """A power of two, times a Taylor series of the rest. It is right to about 12 digits."""
    power = min(max(power, -_LARGEST_POWER), _LARGEST_POWER)
    doublings = nearest(power / _LOG_2)
    rest, total = power - doublings * _LOG_2, 1.0
    for term in range(_TERMS, 0, -1):
        total = 1.0 + total * rest * (1.0 / term)
    return total * from_bits(int(doublings) + _EXPONENT_BIAS << _FRACTION_BITS)


@compiled
def log(number: float) -> float:
    """Of a positive number: a power of two, plus the series of 2 artanh for the rest."""
    doublings = bits_of(number) - bits_of(math.sqrt(0.5)) >> _FRACTION_BITS
    rest = from_bits(bits_of(number) - (doublings << _FRACTION_BITS))
    ratio, total = (rest - 1.0) / (rest + 1.0), 0.0
    for term in range(_TERMS - 3, -1, -1):
        total = 1.0 / (2 * term + 1) + total * (ratio * ratio)
    return doublings * _LOG_2 + 2.0 * ratio * total
