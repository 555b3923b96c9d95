"""Games at tables with levels: how often they are won, and how often that was promised."""

import argparse
import functools
from collections.abc import Iterator

from benchmarks.cells import Row, gain, percent
from benchmarks.levels.strangers import STRANGERS
from regicide_solver import Limit, Solver
from regicide_solver.arena.games import Result, Table, advised, at_random, forecaster, play_game
from regicide_solver.levels import ADVISED, NAMED_LEVELS, Levels
from regicide_solver.models import model_players
from regicide_solver.stats import Interval, mean_interval, paired_difference, reliability, wilson

MODELS = "models"
_PEOPLE = {MODELS: model_players, **STRANGERS}
_FIRST_RATING_SEED = 2**32
"""A stranger's level is measured on other deals than it is tried on."""


def named(args: argparse.Namespace) -> Iterator[Row]:
    """Each named level's win rate, unaided."""
    yield "Players", *(f"`{name}`, {level:.0%}" for name, level in NAMED_LEVELS.items())
    for players in args.players:
        rates = (_unaided(MODELS, level, players, args.seeds) for level in NAMED_LEVELS.values())
        yield str(players), *map(percent, rates)


def promises(args: argparse.Namespace) -> Iterator[Row]:
    """Solo players go unaided. At larger tables the first seat follows the hints."""
    yield (
        *("Players", "Kind", "Level", "Won", "Off by", "Brier, of a constant's"),
        *("Won, level not given", "Gain"),
    )
    solver, limit = Solver(), Limit(simulations=args.simulations)
    for players in args.players:
        for kind in args.kinds or _PEOPLE:
            told = _games(solver, limit, kind, players, args.seeds, is_told=True)
            fit = reliability([(each.chance, game.won) for game in told for each in game.promises])
            level = "each named" if kind == MODELS else f"{_rating(kind, players):.1%}"
            score = f"{fit.brier / fit.brier_of_overall_rate:.2f}"
            compared = "", ""
            if players > 1 and kind != MODELS:
                compared = _gain(told, _games(solver, limit, kind, players, args.seeds))
            yield str(players), kind, level, _won(told), f"{100 * fit.gap:.1f}", score, *compared


def medals(args: argparse.Namespace) -> Iterator[Row]:
    """Following the plain solo hint."""
    yield "Lost", "Gold", "Silver", "Bronze", "Medal points a game"
    player = advised(Solver(), Limit(millis=args.millis))
    points = [play_game(player, Table(), seed).medal_points for seed in args.seeds]
    shares = (percent(wilson(points.count(each), len(points))) for each in (3, 2, 1))
    mean = mean_interval(points)
    lost = f"{points.count(0)} of {len(points):,}"
    yield lost, *shares, f"{mean.value:.3f} ({mean.low:.3f} to {mean.high:.3f})"


def _games(
    solver: Solver, limit: Limit, kind: str, players: int, seeds: range, *, is_told: bool = False
) -> list[Result]:
    games, names = [], list(NAMED_LEVELS.values())
    for seed in seeds:
        level = names[seed % len(names)] if kind == MODELS else _rating(kind, players)
        levels = Levels(own=level) if players == 1 else Levels(partners=level)
        told = levels if is_told else ADVISED
        table = Table(players=players, levels=levels, people=_PEOPLE[kind])
        watcher = forecaster(solver, limit, told)
        games.append(play_game(advised(solver, limit, told), table, seed, watcher))
    return games


@functools.cache
def _rating(kind: str, players: int) -> float:
    """All that the solver is told of a stranger."""
    return _unaided(kind, 0.0, players, range(_FIRST_RATING_SEED, _FIRST_RATING_SEED + 1000)).value


def _unaided(kind: str, level: float, players: int, seeds: range) -> Interval:
    table = Table(players=players, levels=Levels(own=level, partners=level), people=_PEOPLE[kind])
    return wilson(sum(play_game(at_random, table, seed).won for seed in seeds), len(seeds))


def _won(games: list[Result]) -> str:
    return percent(wilson(sum(game.won for game in games), len(games)))


def _gain(told: list[Result], untold: list[Result]) -> tuple[str, str]:
    pairs = [(first.won, second.won) for first, second in zip(told, untold, strict=True)]
    gap = paired_difference(pairs.count((True, False)), pairs.count((False, True)), len(pairs))
    return _won(untold), gain(gap)
