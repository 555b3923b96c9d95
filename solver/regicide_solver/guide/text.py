"""The guide as people read it: `words.json`, with the figures that `benchmarks.guide` measured."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from regicide_engine import Move, Position
from regicide_solver.stats import Interval

WORDS, FIGURES = (Path(__file__).with_name(name) for name in ("words.json", "figures.json"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Maxim:
    """One piece of advice, with a position in which it decides the move."""

    key: str
    number: int
    title: str
    text: str
    idea: str
    """The name under which hints and the coach know it."""
    for_partners: bool
    worth: Interval
    """The share of games that are lost without it: in solo, or else with three players."""
    position: Position
    answer: Move


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    title: str
    note: str
    maxims: tuple[Maxim, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Saying:
    """A piece of the usual advice."""

    key: str
    title: str
    verdict: str
    gain: Interval
    """What it adds to the solo win rate, when it overrules the guide."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Guide:
    intro: str
    sections: tuple[Section, ...]
    usual_advice: tuple[Saying, ...]
    games: int
    """Behind each figure."""
    win_rates: tuple[Interval, ...]
    """By number of players, from one."""

    @property
    def maxims(self) -> tuple[Maxim, ...]:
        return tuple(maxim for section in self.sections for maxim in section.maxims)


@cache
def load_guide() -> Guide:
    words, figures = (json.loads(path.read_bytes()) for path in (WORDS, FIGURES))
    keys = [maxim["key"] for section in words["sections"] for maxim in section["maxims"]]

    def maxim(*, key: str, position: str, answer: str, **told: Any) -> Maxim:
        example = Position.parse(position)
        return Maxim(
            key=key,
            number=keys.index(key) + 1,
            for_partners=example.players > 1,
            worth=Interval(*figures["worths"][key]),
            position=example,
            answer=Move.parse(answer),
            **told,
        )

    return Guide(
        intro=words["intro"],
        sections=tuple(
            Section(**each | {"maxims": tuple(maxim(**fields) for fields in each["maxims"])})
            for each in words["sections"]
        ),
        usual_advice=tuple(
            Saying(gain=Interval(*figures["gains"][each["key"]]), **each)
            for each in words["usual_advice"]
        ),
        games=figures["games"],
        win_rates=tuple(Interval(*rate) for rate in figures["win_rates"]),
    )
