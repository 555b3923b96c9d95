"""One deal's result as a row."""

import functools
import re
from typing import NamedTuple

from regicide_api.v1 import analysis_pb2, game_pb2
from regicide_engine.cards import format_cards
from regicide_engine.deal import Deal
from regicide_service.wire.game import read_move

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
    fair_gold_rate: float | None
    difficulty_low: float | None
    difficulty_high: float | None
    level_win_rate: float | None
    opening_hand: str
    opening_diamonds: int
    opening_value: int
    first_enemy: str


class StoredRow(NamedTuple):
    """The columns that resuming and the summary need. Every release has written them."""

    seed: int
    label: str
    verdict: str
    medal: str
    medal_is_best: bool
    fair_games: int
    fair_wins: int
    fair_gold: int
    number: int
    tavern: str
    castle: str

    @property
    def key(self) -> tuple[object, ...]:
        """That of its job."""
        return self.number, as_text(self.label), self.seed, self.tavern, self.castle


def row_of(job: Job, analysis: analysis_pb2.Analysis) -> Row:
    fair, unaided, opening = analysis.fair_play, analysis.unaided, analysis.opening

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
        fair_gold_rate=measured(fair.gold_rate.value) if analysis.players <= 1 else None,
        difficulty_low=measured(fair.difficulty_low, 1),
        difficulty_high=measured(fair.difficulty_high, 1),
        level_win_rate=unaided.win_rate.value if unaided.games else None,
        opening_hand=" ".join(opening.hand),
        opening_diamonds=opening.diamonds,
        opening_value=opening.value,
        first_enemy=analysis.deal.castle[0],
    )


@functools.lru_cache(maxsize=_REMEMBERED_MOVES)
def _move_text(message: bytes) -> str:
    return str(read_move(game_pb2.Move.FromString(message)))


def as_text(label: str) -> str:
    """With the apostrophe that keeps a spreadsheet from taking it as a formula."""
    return _FORMULA_START.sub("'", label)
