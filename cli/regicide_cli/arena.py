"""`regicide arena`: play seeded games, and print the win rate with its interval."""

import argparse
import json
import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from regicide_cli import arena_report, progress
from regicide_cli.arguments import uint64, whole_number
from regicide_engine import InputError
from regicide_engine.errors import quoted
from regicide_solver.advice import MAX_MILLIS, MAX_SIMULATIONS, Limit, Objective

if TYPE_CHECKING:
    from regicide_solver.arena import Player, Result

DEFAULT_MILLIS = 10
MAX_GAMES = 1_000_000
_BASELINES = ("network", "random")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_argument_group("the games")
    games.add_argument(
        "--games", type=whole_number(1, MAX_GAMES), default=100, metavar="N", help="(default: 100)"
    )
    games.add_argument(
        "--first-seed", type=uint64, default=1, metavar="N", help="of the deals (default: 1)"
    )
    games.add_argument(
        "--players", type=whole_number(1, 4), default=1, metavar="N", help="1 to 4 (default: 1)"
    )
    games.add_argument(
        "--objective",
        type=str.lower,
        choices=[objective.value for objective in Objective],
        default=Objective.WIN.value,
        help="what to play for (default: win)",
    )
    games.add_argument("--blurred", action="store_true", help="show pile sizes only")
    solver = parser.add_argument_group("the solver")
    solver.add_argument(
        "--millis", type=whole_number(0, MAX_MILLIS), metavar="N", help="per move (default: 10)"
    )
    solver.add_argument(
        "--simulations",
        type=whole_number(0, MAX_SIMULATIONS),
        metavar="N",
        help="per move; alone it repeats exactly, and 0 is the network alone",
    )
    solver.add_argument("--weights", metavar="FOLDER", help="networks from `regicide train`")
    solver.add_argument(
        "--against",
        type=_opponent,
        metavar="PLAYER",
        help="compare on the same deals with: network, random, or a budget (5ms, 200sims)",
    )
    parser.add_argument(
        "--threads",
        type=whole_number(1, os.cpu_count() or 1),
        default=1,
        metavar="N",
        help="games to play at once (default: 1)",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    objective, seeds = (
        Objective(args.objective),
        range(args.first_seed, args.first_seed + args.games),
    )
    if seeds[-1] >= 2**64:
        raise InputError("--first-seed", f"leaves fewer than {args.games} seeds")
    if objective is not Objective.WIN and args.players > 1:
        raise InputError("--objective", f"{objective.value} is for solo games only")
    limit = Limit(millis=args.millis, simulations=args.simulations)
    settings: list[Limit | str] = [Limit(millis=DEFAULT_MILLIS) if limit == Limit() else limit]
    settings += [args.against] if args.against else []

    from regicide_solver.arena import Table, play_game

    table = Table(players=args.players, objective=objective, blurred=args.blurred)
    with progress.exiting_on_interrupt():
        players = _players(settings, args.weights, args.players)
        rows = _play(lambda seed: [play_game(p, table, seed) for p in players], seeds, args.threads)
    sides = [(_name(setting), [row[i] for row in rows]) for i, setting in enumerate(settings)]
    figures = arena_report.figures(table, seeds, sides)
    print(json.dumps(figures, indent=2) if args.json else arena_report.text(figures))
    return 0


def _opponent(text: str) -> Limit | str:
    text = text.strip().lower()
    if text in _BASELINES:
        return text
    match = re.fullmatch(r"([0-9]+) ?(ms|sims)", text)
    if match is None:
        raise argparse.ArgumentTypeError(
            f"expected network, random, or a budget such as 5ms or 200sims, not {quoted(text)}"
        )
    if match[2] == "ms":
        return Limit(millis=whole_number(0, MAX_MILLIS)(match[1]))
    return Limit(simulations=whole_number(0, MAX_SIMULATIONS)(match[1]))


def _name(setting: Limit | str) -> str:
    if isinstance(setting, str):
        return setting
    if 0 in (setting.millis, setting.simulations):
        return "network"
    bounds = ((setting.millis, "ms"), (setting.simulations, "simulations"))
    return "search, " + " or ".join(f"{bound} {unit}" for bound, unit in bounds if bound)


def _players(settings: Sequence[Limit | str], weights: str | None, seats: int) -> list["Player"]:
    """Each has made one move already, so that loading and compiling stay out of the timings."""
    import random

    from regicide_engine import Game
    from regicide_solver.arena import advised, at_random
    from regicide_solver.solver import Solver

    solver = Solver(weights=weights)
    named = {"network": advised(solver, Limit(simulations=0)), "random": at_random}
    players = [named[s] if isinstance(s, str) else advised(solver, s) for s in settings]
    position = Game(players=seats).position()
    solver.recommend(position, limit=Limit(simulations=0))
    if at_random in players:
        at_random(position, Objective.WIN, random.Random())
    return players


def _play(
    play_deal: Callable[[int], list["Result"]], seeds: range, threads: int
) -> list[list["Result"]]:
    rows = []
    with ThreadPoolExecutor(threads) as pool, progress.counter("games", len(seeds)) as show:
        for row in pool.map(play_deal, seeds):
            rows.append(row)
            show(len(rows))
    return rows
