"""The chance at the first move against the rate won, for each house rule and for mixes of them."""

import random
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from statistics import fmean

from benchmarks.cells import Row
from benchmarks.truth.positions import NO_SEARCH, solver
from benchmarks.truth.runs import Run
from regicide_engine import Deal, Game, Rules
from regicide_solver import Levels, Limit
from regicide_solver.arena.games import Table, advised, play_game
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players
from regicide_solver.network.rule_sets import usual_mix, usual_settings

_MIXES, _SEARCH_SHARE = 20, 0.3
_LEVEL = NAMED_LEVELS["regular"]


def tables() -> Iterator[tuple[int, Rules]]:
    """The ends of each rule's usual range, at table sizes in turn, and then the mixes."""
    dice = random.Random(1)
    for at, name in enumerate(Rules.__dataclass_fields__):
        sizes = [size for size in (1, 2, 3, 4) if name in usual_settings(size)]
        for end in (0, -1):
            players = sizes[(at + 2 * end) % len(sizes)]
            if len(values := usual_settings(players)[name]) > 1 or len(sizes) > 1 or not end:
                yield players, replace(Rules(), **{name: values[end]})
    for at in range(_MIXES):
        yield 1 + at % 4, usual_mix(1 + at % 4, dice)


def _advised(limit: Limit, players: int, rules: Rules, seed: int) -> list[tuple[float, float]]:
    """The search plays fewer games, so its results are luck-adjusted."""
    table = Table(players=players, rules=rules, weighs_luck=limit != NO_SEARCH)
    result = play_game(advised(solver(), limit), table, seed)
    return [(promise.chance, result.adjusted) for promise in result.promises[:1]]


def _on_your_own(players: int, rules: Rules, seed: int) -> list[tuple[float, float]]:
    """The hinted first move, and then a table of regular players."""
    game, bot = Game(Deal(seed), players=players, rules=rules), model_players(_LEVEL, seed)
    levels = Levels(own=_LEVEL, partners=_LEVEL)
    advice = solver().recommend(game.position(), limit=NO_SEARCH, top=1, unaided_levels=levels)
    game.play(advice.recommendations[0].move)
    while not game.is_over:
        game.play(bot(game.position(), game.seat))
    return [(advice.recommendations[0].unaided_probability or 0.0, game.is_won)]


def first_move(run: Run) -> Iterator[Row]:
    """The search plays three deals in ten."""
    yield "Player", "Rule sets", "Games each", "Off by, on average", "At worst", "Where"
    fewer = replace(run, seeds=run.seeds[: round(_SEARCH_SHARE * len(run.seeds))])
    for name, play, deals in (
        ("The network alone", partial(_advised, NO_SEARCH), run),
        ("On your own", _on_your_own, run),
        ("30 simulations", partial(_advised, Limit(simulations=30)), fewer),
    ):
        gaps = {}
        for players, rules in dict.fromkeys(tables()):
            promised, won = map(
                fmean, zip(*deals.gathered(partial(play, players, rules)), strict=True)
            )
            changed = (f"{k}={v}" for k, v in asdict(rules).items() if v != getattr(Rules(), k))
            gaps[f"players={players} {' '.join(changed)}: {promised:.0%}, won {won:.0%}"] = (
                100 * abs(promised - won)
            )
        worst = max(gaps, key=gaps.__getitem__)
        counts = str(len(gaps)), f"{len(deals.seeds):,}"
        yield name, *counts, f"{fmean(gaps.values()):.1f}", f"{gaps[worst]:.1f}", worst
