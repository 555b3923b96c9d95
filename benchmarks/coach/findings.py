"""Whether ten games are enough for the coach to name a planted habit, and to tell a level."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from statistics import fmean

from benchmarks.cells import Row
from benchmarks.coach.players import HABITS, good_player
from benchmarks.levels.reviews import played
from benchmarks.levels.strangers import STRANGERS
from regicide_engine import Deal, Follower, Game
from regicide_solver import Solver
from regicide_solver.bots import Bot
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.habits import Habit, find_habits
from regicide_solver.coach.study import choices_of, take_notes
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players
from regicide_solver.review.level import evidence_of, pooled_level

_GAMES, _NEAR, _SOLVER_SIMULATIONS = 10, 0.1, 100
_TRIALS_A_PERSON = 5
Player = Callable[[int], Bot]
"""For each deal's seed."""


def habits(args: argparse.Namespace) -> Iterator[Row]:
    """The planted players follow the network otherwise, and the solver searches."""
    yield "Planted habit", "Named first", "Any named", "Its mean cost a game"
    solver, seeds = Solver(), count(args.first_seed)

    def found(bot: Bot) -> list[Habit]:
        records = (played(bot, args.players, seed) for seed in islice(seeds, _GAMES))
        return find_habits([take_notes(Examiner(solver), record)[0] for record in records])

    bots = [(theme, good_player(solver, urge)) for theme, urge in HABITS.items()]
    for theme, bot in [*bots, (None, good_player(solver, None, _SOLVER_SIMULATIONS))]:
        trials = [found(bot) for _ in range(args.trials)]
        costs = [each[0].cost_per_game for each in trials if each and each[0].theme is theme]
        yield (
            theme.title if theme else "None: the solver",
            f"{len(costs)} of {args.trials}" if theme else "",
            f"{sum(map(bool, trials))} of {args.trials}",
            f"{100 * fmean(costs):.0f} points" if costs else "",
        )


def levels(args: argparse.Namespace) -> Iterator[Row]:
    """A level's models differ widely, so each is tried as one person and as a new one each game."""
    yield "Player", "Real rate", "Mean estimate", "Within 10 points", "Ranges that hold"
    seeds = count(args.first_seed)

    def row(name: str, players: list[Player], rate: float | None = None) -> Row:
        trials = []
        for player in players:
            real = rate or fmean(
                _wins(player(s), args.players, s) for s in islice(seeds, args.deals)
            )
            for _ in range(args.trials // len(players)):
                games = (
                    Follower(played(player(s), args.players, s)) for s in islice(seeds, _GAMES)
                )
                choices = filter(None, ([*choices_of(game).values()] for game in games))
                trials.append((real, *pooled_level([*map(evidence_of, choices)])))
        near = sum(abs(level - real) <= _NEAR for real, level, _ in trials)
        held = sum(span.low <= real <= span.high for real, _, span in trials)
        means = (f"{fmean(column):.0%}" for column in [*zip(*trials, strict=True)][:2])
        return name, *means, f"{near} of {len(trials)}", f"{held} of {len(trials)}"

    for name, level in NAMED_LEVELS.items():
        people = islice(seeds, max(args.trials // _TRIALS_A_PERSON, 1))
        yield row(f"{name}, one person", [partial(_same, model_players(level, s)) for s in people])
        yield row(f"{name}, a new one each game", [partial(model_players, level)], level)
    for name, stranger in STRANGERS.items():
        yield row(name, [partial(stranger, 0)])


def _same(bot: Bot, _seed: int) -> Bot:
    return bot


def _wins(bot: Bot, players: int, seed: int) -> bool:
    game = Game(Deal(seed), players=players)
    while not game.is_over:
        game.play(bot(game.position(), game.seat))
    return game.is_won
