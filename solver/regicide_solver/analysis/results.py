"""What is asked of the analyst, and what it answers."""

from dataclasses import dataclass
from enum import Enum

from regicide_engine import Card, Game, InputError, Move, Rules
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.deal import Deal, check_jesters
from regicide_engine.house_rules import OFFICIAL, checked_rules
from regicide_solver.levels import checked_level

DEFAULT_TIME_LIMIT_MILLIS = 10_000
DEFAULT_FAIR_GAMES, BATCH_FAIR_GAMES = 200, 20
MAX_TIME_LIMIT_MILLIS = 600_000
MAX_NODE_LIMIT = 2_000_000_000
MAX_FAIR_GAMES = 10_000
MAX_FIRST_MOVE_GAMES = 1000
MAX_FAIR_SIMULATIONS = 100_000
"""Of one move in every game together, so that no analysis takes more than minutes."""

_MOST = {
    "time_limit_millis": MAX_TIME_LIMIT_MILLIS,
    "node_limit": MAX_NODE_LIMIT,
    "fair_games": MAX_FAIR_GAMES,
    "fair_simulations": MAX_FAIR_SIMULATIONS,
    "first_move_games": MAX_FIRST_MOVE_GAMES,
}
_OPTIONAL = ("time_limit_millis", "node_limit")


class Verdict(Enum):
    """Whether a deal can be won by a player who knows every card and shuffle."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """Proved, over all legal moves."""
    UNKNOWN = "unknown"
    """Also for any deal with partners, since only solo is searched with open cards."""


class Medal(Enum):
    """A win, by the number of Jesters that it flips (J4)."""

    GOLD = 0
    SILVER = 1
    BRONZE = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Budget:
    """The open-card search ends at the first limit reached, or after 10 s if there is none.

    Without a time limit, one release gives the same analysis every time.
    """

    time_limit_millis: int | None = None
    node_limit: int | None = None
    fair_games: int = DEFAULT_FAIR_GAMES
    fair_simulations: int = 0
    """For each move of fair play. With none, the network alone chooses."""
    first_move_games: int = 0
    """How many more games to begin with each legal first move."""

    def __post_init__(self) -> None:
        if self.time_limit_millis is None and self.node_limit is None:
            object.__setattr__(self, "time_limit_millis", DEFAULT_TIME_LIMIT_MILLIS)
        for name, most in _MOST.items():
            if (value := getattr(self, name)) is not None or name not in _OPTIONAL:
                object.__setattr__(self, name, checked_number(value, name, 0, most))
        if self.fair_games * self.fair_simulations > MAX_FAIR_SIMULATIONS:
            most = MAX_FAIR_SIMULATIONS // self.fair_games
            reason = f"must be at most {most} with {self.fair_games} fair games"
            raise InputError("fair_simulations", f"{reason}, not {self.fair_simulations}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """The table at which a deal is played."""

    players: int = 1
    rules: Rules = OFFICIAL
    blurred: bool = False
    """Players know the piles' sizes, but do not count cards."""
    own_level: float | None = None
    """Of a table that is to play the deal too, without hints."""

    def __post_init__(self) -> None:
        checked_type(self.blurred, "blurred", bool)
        object.__setattr__(self, "rules", checked_rules(self.players, self.rules))
        object.__setattr__(self, "own_level", checked_level(self.own_level, "own_level"))

    def game_of(self, deal: Deal) -> Game:
        """Raises `InputError` for a deal that does not fit the table."""
        check_jesters(deal, self.players, self.rules)
        return Game(deal, players=self.players, rules=self.rules)


@dataclass(frozen=True, slots=True, kw_only=True)
class Games:
    """How some games on the deal's starting order ended."""

    gold: int
    silver: int
    bronze: int
    losses: tuple[tuple[Card, int], ...]
    """Each enemy that ended games, and how many, in the castle's order."""
    shared_wins: int = 0
    """With partners, where a win has no medal."""

    @property
    def wins(self) -> int:
        """With any medal, or with partners."""
        return self.gold + self.silver + self.bronze + self.shared_wins

    @property
    def medal_points(self) -> float:
        """The mean, with 3 for Gold, 2 for Silver and 1 for Bronze."""
        return (3 * self.gold + 2 * self.silver + self.bronze) / self.games

    @property
    def games(self) -> int:
        """Won and lost."""
        return self.wins + sum(games for _, games in self.losses)


@dataclass(frozen=True, slots=True, kw_only=True)
class FairPlay(Games):
    """Games by a solver that sees only what a player sees."""

    difficulty_percentile: float
    """The percentage of random deals on which fair play fares better."""
    difficulty_range: tuple[float, float] = (0.0, 100.0)
    """Holds the percentile of endless games 19 times in 20."""
    gold_losses: tuple[tuple[Card, int], ...] = ()
    """As `losses`, for the enemy against which a game was lost or its first Jester flipped."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    """The verdict, medal and line hold for the Hearts shuffles of the deal's seed."""

    deal: Deal
    """With its tavern and castle spelt out."""
    verdict: Verdict
    medal: Medal | None
    """The best found."""
    medal_is_best: bool
    """There is a medal, and every better one is proved out of reach."""
    line: tuple[Move, ...]
    """The moves that win the medal. They have been replayed through the rules."""
    nodes: int
    """The open-card search's work."""
    fair_play: FairPlay | None
    """None if no game was played."""
    warnings: tuple[str, ...]
    final: bool
    """False while a stream has more to come."""
    interrupted: bool
    """The caller's `should_stop` ended the work before the budget did."""
    conditions: Conditions = Conditions()
    unaided: Games | None = None
    """By model players of the conditions' `own_level`, if there is one."""
    first_moves: tuple[tuple[Move, Games], ...] = ()
    """Fair play after each first move, with the most medal points or wins first."""
