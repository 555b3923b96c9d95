"""The shipped puzzles from self-play. `python -m scripts.puzzles` makes them."""

import functools
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from regicide_engine import Move, Position
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.theme import Theme

BANK = Path(__file__).with_name("puzzles.jsonl")


class Entry(NamedTuple):
    """A line of the file. Its texts are read only for a puzzle that is asked."""

    id: str
    theme: Theme
    players: int
    cost: float
    answers: list[str]
    played: str
    reason: str
    position: str

    def puzzle(self) -> Puzzle:
        return Puzzle(
            position=Position.parse(self.position),
            theme=self.theme,
            answers=tuple(map(Move.parse, self.answers)),
            played=Move.parse(self.played),
            reason=self.reason,
            cost=self.cost,
        )


@functools.cache
def load_bank() -> dict[str, Entry]:
    rows = map(json.loads, BANK.read_bytes().splitlines())
    return {key: Entry(key, Theme[theme], *rest) for key, theme, *rest in rows}


def format_bank(puzzles: Iterable[Puzzle]) -> str:
    rows = (
        [
            *(each.id, each.theme.name, each.position.players, round(each.cost, 3)),
            *([*map(str, each.answers)], str(each.played), each.reason, str(each.position)),
        ]
        for each in puzzles
    )
    return "".join(f"{json.dumps(row)}\n" for row in rows)
