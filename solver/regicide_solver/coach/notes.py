"""What the coach keeps of a game, and its form as a short text."""

from dataclasses import dataclass
from typing import NamedTuple

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_solver.review.level import EVIDENCE_SIZE, Evidence
from regicide_solver.theme import Theme

VERSION = 1
"""Raise it when the form, the themes or the measures change. Older notes are then made again."""
_SCALE, _LARGEST = 1000, 10**7


class Tally(NamedTuple):
    """One theme's errors in one game."""

    times: int = 0
    cost: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Notes:
    players: int
    share: float
    """Of a whole game, that was played without hints."""
    tallies: dict[Theme, Tally]
    evidence: Evidence | None
    """Of a level. None under house rules, or with no unaided choice."""

    def digest(self) -> str:
        tallies = [(each.times, round(_SCALE * each.cost)) for each in self.tallies.values()]
        evidence = [round(_SCALE * each) for each in self.evidence or ()]
        head = [VERSION, self.players, round(_SCALE * self.share)]
        flat = [number for tally in tallies for number in tally]
        return " ".join(map(str, [*head, *flat, *evidence]))


def read_digest(text: str) -> Notes | None:
    """None if it is of another version, or damaged."""
    try:
        version, players, share, *rest = numbers = list(map(int, text.split()))
        flat, measures = rest[: 2 * len(Theme)], [each / _SCALE for each in rest[2 * len(Theme) :]]
        pairs = zip(Theme, flat[::2], flat[1::2], strict=True)
        tallies = {theme: Tally(times, cost / _SCALE) for theme, times, cost in pairs}
    except ValueError:
        return None
    is_sound = (
        1 <= players <= MAX_PLAYERS and share <= _SCALE and len(measures) in (0, EVIDENCE_SIZE)
    )
    if version != VERSION or not is_sound or not all(0 <= each < _LARGEST for each in numbers):
        return None
    return Notes(
        players=players, share=share / _SCALE, tallies=tallies, evidence=tuple(measures) or None
    )
