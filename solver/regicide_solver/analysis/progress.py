"""What is known of a deal so far, and how to say it. A line counts only once it is replayed."""

from collections.abc import Callable, Iterator

from regicide_engine import Move, Rules
from regicide_engine.checks import checked_type
from regicide_engine.deal import Deal
from regicide_engine.game import Game, spelt_out, world_of
from regicide_engine.house_rules import OFFICIAL
from regicide_engine.kernel.records import new, table
from regicide_engine.kernel.state import MoveList
from regicide_engine.move import unpack_move
from regicide_solver.analysis import difficulty
from regicide_solver.analysis.fair_play import Tally, by_enemy
from regicide_solver.analysis.open_cards import OpenSearch
from regicide_solver.analysis.results import (
    Analysis,
    Budget,
    Conditions,
    FairPlay,
    Games,
    Medal,
    Verdict,
)
from regicide_solver.kernel.analysis.referee import play_line
from regicide_solver.levels import Levels, level_warnings

_CEILING = (
    "the open-card search knows every card and every Hearts shuffle, so its verdict and medal "
    "are a ceiling, not what a player can expect"
)
_TYPED = (
    "this deal was typed in: the verdict, medal and line hold only for the Hearts shuffles of "
    "seed {seed}, and real cards will shuffle differently"
)


class Progress:
    """One analysis on its way. Raises `InputError` for a bad deal or budget."""

    def __init__(
        self,
        deal: Deal,
        budget: Budget,
        conditions: Conditions,
        should_stop: Callable[[], bool] | None,
    ) -> None:
        self.budget = checked_type(budget, "budget", Budget)
        self.conditions = checked_type(conditions, "conditions", Conditions)
        game = conditions.game_of(deal)
        self.start, self.deal = world_of(game), spelt_out(game)
        self.by_network, self.by_search, self.unaided = Tally(), Tally(), Tally()
        self.first_moves: dict[Move, Tally] = {}
        self.scale: difficulty.Scale = ()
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
            self._medal, self._over_pays = replay(self._given, search.line, self.conditions.rules)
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
            conditions=self.conditions,
            unaided=self._games(self.unaided) if self.unaided.games else None,
            first_moves=self._first_moves(),
        )

    def _fair_play(self) -> FairPlay | None:
        tally = self.by_search if self.budget.fair_simulations else self.by_network
        if not tally.games:
            return None
        games = self._games(tally)
        rank = difficulty.percentile(self.by_network.hardships, self.scale)
        gold_lost_to = tally.gold_lost_to if self.conditions.players == 1 else ()
        return FairPlay(
            gold=games.gold,
            silver=games.silver,
            bronze=games.bronze,
            losses=games.losses,
            shared_wins=games.shared_wins,
            gold_losses=by_enemy(self.deal.castle or (), gold_lost_to),
            difficulty_percentile=rank.value,
            difficulty_range=(rank.low, rank.high),
        )

    def _games(self, tally: Tally) -> Games:
        return tally.against(self.deal.castle or (), self.conditions.players)

    def _first_moves(self) -> tuple[tuple[Move, Games], ...]:
        tried = ((move, self._games(tally)) for move, tally in self.first_moves.items())
        return tuple(sorted(tried, key=lambda pair: -pair[1].medal_points - pair[1].shared_wins))

    def _warnings(self) -> Iterator[str]:
        is_solo = self.conditions.players == 1
        if is_solo:
            yield _CEILING
        if self._given.tavern or self._given.castle:
            if is_solo:
                yield _TYPED.format(seed=self.deal.seed)
            for pile in ("tavern", "castle"):
                if getattr(self._given, pile) is None:
                    yield f"{pile} not given: it follows from seed {self.deal.seed}"
        if self._over_pays:
            yield "the line pays with a spare card, which is legal if it is paid before the largest"
        if self.conditions.rules != OFFICIAL and self.by_network.games:
            yield (
                "the network is trained little on house rules, so fair play may fall well short "
                "of what a search can win; the difficulty is among deals under these rules"
            )
        if self.conditions.own_level is not None:
            yield from level_warnings(Levels(own=self.conditions.own_level))
        if self._interrupted:
            yield "the analysis was stopped before its budget was spent"


def replay(deal: Deal, line: tuple[int, ...], rules: Rules = OFFICIAL) -> tuple[Medal, bool]:
    """The medal that the rules give a line of packed moves, and whether it over-pays (A1)."""
    game = Game(deal, rules=rules)
    if (over_payments := play_line(world_of(game), table(int, line), new(MoveList))) < 0:
        raise RuntimeError(f"move {-over_payments} of the line for seed {deal.seed} is illegal")
    if not game.is_won:
        raise RuntimeError(f"the line for seed {deal.seed} does not win")
    return Medal(game.jesters_used), over_payments > 0
