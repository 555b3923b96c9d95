"""The portable shuffle: cards are ordered by a SplitMix64 key. All of it is unsigned."""

from regicide_engine.kernel.intrinsics import count, lowest, unsigned, without_lowest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.state import Shuffled

TAVERN_SHUFFLE, CASTLE_SHUFFLE, FIRST_HEARTS_SHUFFLE = range(3)

_KEYS_PER_SHUFFLE = 64
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
_SECOND_MULTIPLIER = 0x94D049BB133111EB
_FLOAT_BITS = 53


@compiled
def split_mix(seed: Unsigned, step: int) -> Unsigned:
    """The output of SplitMix64 after `step` steps from `seed`."""
    bits = seed + unsigned(step) * unsigned(_GOLDEN_GAMMA)
    bits = (bits ^ (bits >> unsigned(30))) * unsigned(_FIRST_MULTIPLIER)
    bits = (bits ^ (bits >> unsigned(27))) * unsigned(_SECOND_MULTIPLIER)
    return bits ^ (bits >> unsigned(31))


@compiled
def uniform(seed: Unsigned, step: int) -> float:
    """A number from 0 up to 1."""
    return float(split_mix(seed, step) >> unsigned(64 - _FLOAT_BITS)) / (1 << _FLOAT_BITS)


@compiled
def shuffle(cards: int, seed: Unsigned, number: int, out: Shuffled) -> int:
    """Puts the cards in `out.cards` by rising key, and returns how many they are.

    In a series of samples, a few in a row share one order and cut it in different places. Each is
    still uniform, but together they bring the cards to the top in turn, which evens out their luck.
    """
    size, moved = count(cards), 0
    if out.cuts and size:
        cuts = min(size, out.cuts)
        seed, moved = split_mix(seed, out.sample // cuts), out.sample % cuts * size // cuts
    for i in range(size):
        card = lowest(cards)
        cards = without_lowest(cards)
        out.members[i] = card
        out.keys[i] = split_mix(seed, _KEYS_PER_SHUFFLE * number + card + 1)
    # Keys never tie, and counting the smaller ones has no branch to mispredict.
    for i in range(size):
        key = out.keys[i]
        place = moved
        for j in range(size):
            place += 1 if out.keys[j] < key else 0
        out.cards[place - size * (place >= size)] = out.members[i]
    return size
