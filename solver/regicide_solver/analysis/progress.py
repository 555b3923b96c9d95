"""What is known of a deal so far, and how to say it. A line counts only once it is replayed."""

from collections.abc import Callable, Iterator
from typing import cast

import numpy as np

from regicide_engine import Card, Move
from regicide_engine.checks import checked_type
from regicide_engine.deal import Deal, check_solo
from regicide_engine.game import Game, world_of
from regicide_engine.kernel.constants import NUMBERS
from regicide_engine.kernel.records import Array, new
from regicide_engine.kernel.state import MoveList, World
from regicide_engine.move import unpack_move
from regicide_solver.analysis import difficulty
from regicide_solver.analysis.fair_play import Tally
from regicide_solver.analysis.kernel.referee import play_line
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.results import Analysis, Budget, FairPlay, Medal, Verdict

_CEILING = (
    "the open-card search knows every card and every Hearts shuffle, so its verdict and medal "
    "are a ceiling, not what a player can expect"
)


class Progress:
    """One analysis on its way. Raises `InputError` for a bad deal or budget."""

    def __init__(self, deal: Deal, budget: Budget, should_stop: Callable[[], bool] | None) -> None:
        check_solo(deal)
        self.budget = checked_type(budget, "budget", Budget)
        self.start = world_of(Game(deal))
        self.deal = _spelt_out(deal.seed, self.start)
        self.by_network, self.by_search = Tally(), Tally()
        self._given, self._should_stop = deal, should_stop
        self._packed: tuple[int, ...] = ()
        self._line: tuple[Move, ...] = ()
        self._medal: Medal | None = None
        self._over_pays = self._is_lost = self._interrupted = False
        self._least_jesters = self._nodes = 0

    def should_stop(self) -> bool:
        """The caller's, which stays true once it has been."""
        self._interrupted = self._interrupted or bool(self._should_stop and self._should_stop())
        return self._interrupted

    def take(self, search: OpenSearch) -> None:
        """Notes how the search stands."""
        self._nodes, self._least_jesters = search.nodes, search.least_jesters
        self._is_lost = search.is_lost
        if search.line != self._packed:
            self._medal, self._over_pays = replay(self._given, search.line)
            self._packed, self._line = search.line, tuple(map(unpack_move, search.line))

    def analysis(self, *, final: bool) -> Analysis:
        unwon = Verdict.UNWINNABLE if self._is_lost else Verdict.UNKNOWN
        return Analysis(
            deal=self.deal,
            verdict=Verdict.WINNABLE if self._medal else unwon,
            medal=self._medal,
            medal_is_best=self._medal is not None and self._medal.value == self._least_jesters,
            line=self._line,
            nodes=self._nodes,
            fair_play=self._fair_play(),
            warnings=tuple(self._warnings()),
            final=final,
            interrupted=self._interrupted,
        )

    def _fair_play(self) -> FairPlay | None:
        ranked = self.by_network
        tally = self.by_search if self.budget.fair_simulations else ranked
        if not tally.games:
            return None
        gold, silver, bronze = tally.wins
        losses = zip(self.deal.castle or (), tally.losses, strict=True)
        return FairPlay(
            gold=gold,
            silver=silver,
            bronze=bronze,
            losses=tuple(loss for loss in losses if loss[1]),
            difficulty_percentile=difficulty.percentile(ranked.wins[0], ranked.games),
        )

    def _warnings(self) -> Iterator[str]:
        yield _CEILING
        if self._given.tavern or self._given.castle:
            yield (
                "this deal was typed in: the verdict, medal and line hold only for the Hearts "
                f"shuffles of seed {self.deal.seed}, and real cards will shuffle differently"
            )
            for pile in ("tavern", "castle"):
                if getattr(self._given, pile) is None:
                    yield f"{pile} not given: it follows from seed {self.deal.seed}"
        if self._over_pays:
            yield "the line discards more than an attack needs, which not every table allows"
        if self._interrupted:
            yield "the analysis was stopped before its budget was spent"


def _spelt_out(seed: int, world: World) -> Deal:
    """Dealing leaves the hand's cards in place, above the tavern's top."""
    tavern = np.asarray(world.tavern)[: NUMBERS.bit_count()][::-1].tolist()
    castle = np.asarray(world.enemies).tolist()
    return Deal(seed, tuple(map(Card, tavern)), tuple(map(Card, castle)))


def replay(deal: Deal, line: tuple[int, ...]) -> tuple[Medal, bool]:
    """The medal that the rules give a line of packed moves, and whether it over-pays (A1)."""
    game = Game(deal)
    moves = cast(Array[int], np.array(line, np.int64))
    made, over_payments = play_line(world_of(game), moves, new(MoveList))
    if made < len(line):
        raise RuntimeError(f"move {made + 1} of the line for seed {deal.seed} is illegal")
    if not game.is_won:
        raise RuntimeError(f"the line for seed {deal.seed} does not win")
    return Medal(game.jesters_used), over_payments > 0
