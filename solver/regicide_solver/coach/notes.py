"""What the coach keeps of a game, and its form as a short text."""

import re
from dataclasses import dataclass
from string import ascii_letters
from typing import NamedTuple
from zlib import crc32

from regicide_solver.reasons.themes import THEMES
from regicide_solver.review.level import EVIDENCE_SIZE, Evidence

VERSION = f"1.{crc32(' '.join(THEMES).encode()) % 1000}"
"""Raise the first part when the form or the measures change. The second follows the ideas."""
MOST_FAULTS = 24
_IDEAS = dict(zip(ascii_letters, THEMES, strict=False))
_LETTERS = {idea: letter for letter, idea in _IDEAS.items()}
_SCALE = 1000
_EVIDENCE_SCALE = 100
_FAULT = re.compile(rf"([0-9]{{1,4}})([{''.join(_IDEAS)}]{{0,{len(_IDEAS)}}})")
_DIGEST = re.compile(
    rf"{re.escape(VERSION)} (?P<players>[1-4]) (?P<share>[0-9]{{1,3}}|1000);"
    rf"(?P<faults>(?: {_FAULT.pattern}){{0,{MOST_FAULTS}}});"
    rf"(?P<evidence>(?: [0-9]{{1,8}}){{{EVIDENCE_SIZE}}})?"
)


class Fault(NamedTuple):
    """One error."""

    cost: float
    ideas: tuple[str, ...]
    """That it neglects, from the weightiest down."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Notes:
    players: int
    share: float
    """Of a whole game, that was played without hints."""
    faults: tuple[Fault, ...]
    """The costliest first."""
    evidence: Evidence | None
    """Of a level. None under house rules, or with no unaided choice."""

    def digest(self) -> str:
        """A fault is its cost and a letter for each idea."""
        faults = "".join(
            f" {round(_SCALE * cost)}{''.join(_LETTERS[idea] for idea in ideas)}"
            for cost, ideas in self.faults
        )
        evidence = "".join(f" {round(_EVIDENCE_SCALE * each)}" for each in self.evidence or ())
        return f"{VERSION} {self.players} {round(_SCALE * self.share)};{faults};{evidence}"


def read_digest(text: str) -> Notes | None:
    """None if it is of another version, or damaged."""
    if not (found := _DIGEST.fullmatch(text)):
        return None
    return Notes(
        players=int(found["players"]),
        share=int(found["share"]) / _SCALE,
        faults=tuple(
            Fault(int(cost) / _SCALE, tuple(_IDEAS[letter] for letter in letters))
            for cost, letters in _FAULT.findall(found["faults"])
        ),
        evidence=tuple(int(n) / _EVIDENCE_SCALE for n in (found["evidence"] or "").split()) or None,
    )
