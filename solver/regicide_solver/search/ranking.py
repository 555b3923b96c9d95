"""What the searchers of one request have found out about each move."""

import math
from collections.abc import Callable, Container, Sequence
from statistics import fmean
from typing import NamedTuple

from regicide_engine.kernel.records import new
from regicide_solver.kernel.tree.standings import NO_REPLY, Standing
from regicide_solver.search.searcher import Searcher
from regicide_solver.search.taste import Appeal, Taste

_PRIOR_RESULTS = 6
"""In a chance or a gap, the network's opinion counts as this many results."""
_USUAL_SPREAD = 0.07
"""The variance of one result as a share of p(1 - p), until results show otherwise."""
_TIE_WIDTH, _TIE_ERRORS = 0.08, 2.0
"""A move is tied if its gap to the best, plus so many standard errors, is within this width. The
width is in units of noise: about 3 points in an even game, and 1 point at a chance of 95%."""
_LEAST_LUCK = 0.12
"""In one result's score, in units of noise. It covers the medals, whose spread is not kept."""
_LEAD, _LASTING_LEAD, _LEAD_TRIALS = 0.55, 0.01, 25
"""A lead is measured, in units of noise, against the first number over the root of the best move's
trials plus the third, plus the second."""
_CLEAR_LEAD = 0.05
"""With a smaller lead, a move is not put before one that the network prefers. Scores already
allow for that opinion, so this steadiness costs games: half a point of Gold at 0.25."""
_SAFE_CHANCE, _CLEAR_LEAD_IF_SAFE = 0.995, 0.8
"""Where a win is this likely and the moves differ only in their medals, steadiness counts more.
A hint for a person has its usual move for that."""
_TRIFLE = 0.001
"""A person is offered the move that suits them if it gives up no more chance than this."""
_SAFE_TRIFLE = 0.2
"""The share of that which holds where the game is all but decided, and every gap is tiny."""
_PLAN_WIDTH, _USUAL_WIDTH, _SLACK = 0.15, 0.05, 0.00005
"""A planned or a usual move is dropped once it is this far behind, in units of noise, plus the
slack. That is a quarter of a point of Gold where medals only break ties."""
_MORE_COMFORT = 0.02
"""A move that suits a person so much better and is still not put first cannot be called equal."""


class RankedMove(NamedTuple):
    """A packed move as the search sees it, before calibration."""

    move: int
    wins: Sequence[float]
    """By the Jesters kept at least."""
    fallback: Sequence[float]
    """The network's, if every Jester may be spent. Set only where some are held back."""
    error: float
    """The standard error of the win chance, from sampling alone."""
    gap_error: float
    visits: int
    reply: int
    ends_game: bool
    """The chances are then exact."""
    tied: bool = False
    sequel: int = NO_REPLY


class Ranking:
    """The searchers' results, merged. `order` has the moves' places among `moves`, best first.

    The `planned` move, or else the `usual` one, stays first unless it is clearly behind. With a
    `taste`, near-equal moves are ordered for a person; without one, by the network's opinion.
    """

    def __init__(
        self,
        searchers: Sequence[Searcher],
        *,
        is_thrifty: bool = False,
        planned: int | None = None,
        usual: int | None = None,
        taste: Taste | None = None,
        only_if_first: Container[int] = (),
    ) -> None:
        tables = [
            each.standings() for each in searchers if each.simulations or each is searchers[0]
        ]
        self._rows = rows = tables[0] if len(tables) == 1 else _merged(tables)
        self.moves = [row.move for row in rows]
        scores = [row.score for row in rows]
        order = sorted(range(len(rows)), key=scores.__getitem__, reverse=True)
        # The best move's chances are the mean of its own results. A rival's follow from their
        # comparisons, which are far less noisy than its own mean.
        best = rows[order[0]]
        self._shifts = [
            (total + _PRIOR_RESULTS * prior) / (best.trials + _PRIOR_RESULTS) - estimate
            for total, prior, estimate in zip(best.total, best.prior, best.estimate, strict=True)
        ]
        is_safe = is_thrifty and not taste and best.prior[0] > _SAFE_CHANCE
        lead = _CLEAR_LEAD_IF_SAFE if is_safe else _CLEAR_LEAD
        noise = searchers[0].noise
        trifle = _TRIFLE * taste.task.unit if taste else 0.0
        margin = lead * noise * (_LEAD / math.sqrt(best.trials + _LEAD_TRIALS) + _LASTING_LEAD)
        margin = min(margin + trifle, max(_TIE_WIDTH * noise, _SAFE_TRIFLE * trifle))

        def within(width: float) -> list[int]:
            near = (place for place in order if rows[place].score >= best.score - width)
            return [place for place in near if rows[place].ends_game == best.ends_game]

        kept = [
            place
            for move, width in ((planned, _PLAN_WIDTH), (usual, _USUAL_WIDTH))
            for place in within(width * noise + _SLACK)
            if self.moves[place] == move
        ][:1]
        close = [place for place in order if _is_close(rows[place], best, noise)]
        first, *tied = _tied(rows, kept or within(margin), close, taste)
        others = [at for at in order if at != first and self.moves[at] not in only_if_first]
        self._tied = [first, *(at for at in tied if at in others)]
        self.order = self._tied + [place for place in others if place not in self._tied]
        self._plan: dict[int, tuple[int, int]] = {}

    @property
    def first(self) -> RankedMove:
        return self.at(self.order[0])

    def go_on_with(self, then: RankedMove) -> None:
        """Makes that the first move's plan."""
        self._plan = {self.order[0]: (then.move, then.reply)}

    def at(self, place: int) -> RankedMove:
        """The move with this place among `moves`."""
        row = self._rows[place]
        wins = row.prior[:]
        spread = _usual_squares(row)
        if row.trials:
            # The network gives 0 only for what cannot be, such as keeping a Jester that is spent.
            parts = zip(row.prior, row.estimate, self._shifts, strict=True)
            wins = [estimate + shift if prior else 0.0 for prior, estimate, shift in parts]
            spread += max(row.squares - row.total[0] ** 2 / row.trials, 0.0)
        reply, sequel = self._plan.get(place, (row.reply, row.sequel))
        return RankedMove(
            move=row.move,
            wins=wins,
            fallback=row.fallback[:],
            error=math.sqrt(spread) / (row.trials + _PRIOR_RESULTS),
            gap_error=_gap_error(row),
            visits=row.visits,
            reply=reply,
            sequel=sequel,
            ends_game=row.ends_game,
            tied=len(self._tied) > 1 and place in self._tied,
        )


def _usual_squares(row: Standing) -> float:
    return _PRIOR_RESULTS * _USUAL_SPREAD * row.prior[0] * (1 - row.prior[0])


def _gap_error(row: Standing) -> float:
    return math.sqrt(row.gap_squares + _usual_squares(row)) / (row.trials + _PRIOR_RESULTS)


def _is_close(row: Standing, best: Standing, noise: float) -> bool:
    """Whether the search has shown the move to be nearly as good as the best."""
    if row.ends_game or best.ends_game:
        return row.ends_game == best.ends_game and row.score == best.score
    error = max(_gap_error(row), _LEAST_LUCK * noise / math.sqrt(row.trials + 1))
    return best.score - row.score + _TIE_ERRORS * error <= _TIE_WIDTH * noise


def _tied(
    rows: Sequence[Standing], firsts: list[int], close: list[int], taste: Taste | None
) -> list[int]:
    """The most appealing of `firsts`, and then those that are close. This order seldom varies."""
    places = sorted({*firsts, *close})
    appeal = {at: Appeal(rows[at].opinion, 0.0) for at in places}
    if taste and len(places) > 1:
        appeal = dict(
            zip(places, taste.appeal([rows[at].move for at in places]).values(), strict=True)
        )
    first = max(sorted(firsts), key=appeal.__getitem__)
    most = appeal[first].comfort + _MORE_COMFORT
    others = (at for at in places if at in close and at != first and appeal[at].comfort <= most)
    return [first, *sorted(others, key=lambda at: (-appeal[at].comfort, -appeal[at].overall))]


def _merged(tables: list[list[Standing]]) -> list[Standing]:
    """Only differences have meaning, so gaps to the most tried move are averaged, by trials."""
    by_move = list(zip(*tables, strict=True))
    anchors = max(by_move, key=lambda rows: sum(row.trials for row in rows))
    return [_merged_row(rows, anchors) for rows in by_move]


def _merged_row(rows: Sequence[Standing], anchors: Sequence[Standing]) -> Standing:
    weights = [row.trials + 1 / len(rows) for row in rows]

    def mean(value: Callable[[Standing], float]) -> float:
        gaps = [value(row) - value(anchor) for row, anchor in zip(rows, anchors, strict=True)]
        return fmean(gaps, weights) + fmean(map(value, anchors))

    merged: Standing = new(Standing, max(rows, key=lambda row: row.trials))
    merged.score = mean(lambda row: row.score)
    for kept in range(len(merged.total)):
        merged.estimate[kept] = mean(lambda row: row.estimate[kept])  # noqa: B023
        merged.total[kept] = sum(row.total[kept] for row in rows)
    for name in ("visits", "trials", "squares", "gap_squares"):
        setattr(merged, name, sum(getattr(row, name) for row in rows))
    return merged
