"""One deal's result as a row, and rows as CSV or JSON Lines."""

import csv
import functools
import io
import json
import re
from collections.abc import Callable
from typing import NamedTuple

from regicide_api.v1 import analysis_pb2, game_pb2
from regicide_engine.cards import format_cards
from regicide_engine.deal import Deal
from regicide_server.wire.game import read_move

CSV, JSONL = "csv", "jsonl"
VERDICTS = ("winnable", "unwinnable", "unknown")
MEDALS = ("gold", "silver", "bronze")
_RATE_DIGITS = 4
_REMEMBERED_MOVES = 4096
_FORMULA_START = re.compile(r"(^|(?<=;))(?=\s*[=+@-])")
"""A spreadsheet may be set to split cells at semicolons."""


class Job(NamedTuple):
    """A deal to analyse."""

    number: int
    """Its place in the input, from 1."""
    label: str
    deal: Deal

    @property
    def key(self) -> tuple[object, ...]:
        """What a row says of the deal that it is for."""
        tavern, castle = (format_cards(pile or ()) for pile in (self.deal.tavern, self.deal.castle))
        return self.number, as_text(self.label), self.deal.seed, tavern, castle


class Row(NamedTuple):
    """docs/analysis.md describes the columns. Nothing in a row depends on the clock."""

    seed: int
    label: str
    verdict: str
    medal: str
    medal_is_best: bool
    nodes: int
    fair_games: int
    fair_wins: int
    fair_gold: int
    fair_silver: int
    fair_bronze: int
    fair_win_rate: float | None
    fair_win_low: float | None
    fair_win_high: float | None
    fair_losses: str
    difficulty_percentile: float | None
    number: int
    tavern: str
    castle: str
    line: str

    @property
    def key(self) -> tuple[object, ...]:
        """That of its job."""
        return self.number, as_text(self.label), self.seed, self.tavern, self.castle


def row_of(job: Job, analysis: analysis_pb2.Analysis) -> Row:
    fair = analysis.fair_play

    def measured(number: float, digits: int = _RATE_DIGITS) -> float | None:
        return round(number, digits) if fair.games else None

    return Row(
        seed=job.deal.seed,
        label=job.label,
        verdict=VERDICTS[analysis.verdict - analysis_pb2.VERDICT_WINNABLE],
        medal=MEDALS[analysis.medal - analysis_pb2.MEDAL_GOLD] if analysis.medal else "",
        medal_is_best=analysis.medal_is_best,
        nodes=analysis.nodes,
        fair_games=fair.games,
        fair_wins=fair.wins,
        fair_gold=fair.gold,
        fair_silver=fair.silver,
        fair_bronze=fair.bronze,
        fair_win_rate=measured(fair.win_rate.value),
        fair_win_low=measured(fair.win_rate.low),
        fair_win_high=measured(fair.win_rate.high),
        fair_losses=" ".join(f"{loss.enemy}:{loss.games}" for loss in fair.losses),
        difficulty_percentile=measured(fair.difficulty_percentile, 1),
        number=job.number,
        tavern=format_cards(job.deal.tavern or ()),
        castle=format_cards(job.deal.castle or ()),
        line=" / ".join(_move_text(move.SerializeToString()) for move in analysis.line),
    )


@functools.lru_cache(maxsize=_REMEMBERED_MOVES)
def _move_text(message: bytes) -> str:
    return str(read_move(game_pb2.Move.FromString(message)))


def as_text(label: str) -> str:
    """With the apostrophe that keeps a spreadsheet from taking it as a formula."""
    return _FORMULA_START.sub("'", label)


def write_row(row: Row, form: str) -> str:
    """Always one line."""
    if form == JSONL:
        return json.dumps(row._asdict()) + "\n"
    cells, text = row._replace(label=as_text(row.label)), io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(
        json.dumps(cell) if isinstance(cell, bool) else cell for cell in cells
    )
    return text.getvalue()


def read_row(line: str, form: str) -> Row:
    """Raises ValueError for a line that `write_row` did not make."""
    try:
        if form == JSONL:
            row = Row(**json.loads(line))
        else:
            cells = zip(_TYPES, next(csv.reader([line])), strict=True)
            row = Row._make(_READERS[kind](cell) for kind, cell in cells)
    except (csv.Error, TypeError, RecursionError) as error:
        raise ValueError(error) from None
    if not all(map(isinstance, row, _TYPES)):
        raise ValueError("a value of the wrong type")
    won = row.fair_gold + row.fair_silver + row.fair_bronze
    if row.verdict not in VERDICTS or (row.medal in MEDALS) != (row.verdict == "winnable"):
        raise ValueError("no such result")
    if not 0 <= row.fair_gold <= won == row.fair_wins <= row.fair_games:
        raise ValueError("games that do not add up")
    return row


_TYPES = tuple(Row.__annotations__.values())
_READERS: dict[object, Callable[[str], object]] = {
    int: int,
    str: str,
    bool: lambda cell: {"true": True, "false": False}.get(cell.lower()),
    float | None: lambda cell: float(cell) if cell else None,
}
HEADERS = {CSV: ",".join(Row._fields) + "\n", JSONL: ""}
