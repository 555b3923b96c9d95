"""`regicide train`: train a value network by self-play, and calibrate it."""

import argparse
import os
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from regicide_cli.flags.arguments import naming_flags, uint64, whole_number
from regicide_cli.terminal import progress
from regicide_solver.advice import MAX_SIMULATIONS
from regicide_solver.kernel.net.sizes import MAX_DEPTH
from regicide_solver.network.shape import WIDTHS
from regicide_solver.training.calibrate import calibrate
from regicide_solver.training.recipe import Recipe
from regicide_solver.training.run import stored_recipe, train

MAX_GAMES, MAX_THREADS = 10**12, 256
_TABLES = {"1": 1, "2": 2, "3": 3, "4": 4, "2-4": 0}
_FLAG_BY_FIELD = {field.name: "--" + field.name.replace("_", "-") for field in fields(Recipe)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="the same command resumes it"
    )
    parser.add_argument("--players", choices=_TABLES, help="2-4 learns all three (default: 1)")
    parser.add_argument(
        "--levels", action="store_true", default=None, help="learn the chances of model players"
    )
    parser.add_argument("--start-from", type=Path, metavar="FILE", help="weights to go on from")
    for name, kind, meaning in (
        ("games", whole_number(1, MAX_GAMES), "of self-play"),
        ("seed", uint64, "of the deals and the first weights"),
        ("learning_rate", float, "at the start; it falls to 0"),
        ("trace_decay", float, "the lambda of TD(lambda)"),
        ("batch_games", whole_number(1, 10_000), "games for each step"),
    ):
        text = f"{meaning} (default: the resumed run's, or {getattr(Recipe(), name)})"
        parser.add_argument(_FLAG_BY_FIELD[name], type=kind, metavar="N", help=text)
    for flag, kind, meaning in (
        ("--width", whole_number(WIDTHS[0], WIDTHS[-1]), f"first-layer units, by {WIDTHS.step}s"),
        ("--depth", whole_number(0, MAX_DEPTH), "layers of each tower"),
    ):
        text = f"{meaning} (default: as in the starting weights, or the least)"
        parser.add_argument(flag, type=kind, metavar="N", help=text)
    for flag, kind, default, meaning in (
        ("--threads", whole_number(1, MAX_THREADS), os.cpu_count() or 1, "that play at once"),
        ("--calibration-games", whole_number(0, 1_000_000), 0, "played by the search at the end"),
        ("--calibration-simulations", whole_number(1, MAX_SIMULATIONS), 200, "per move of those"),
    ):
        text = f"{meaning} (default: %(default)s)"
        parser.add_argument(flag, type=kind, default=default, metavar="N", help=text)


def run(args: argparse.Namespace) -> int:
    interrupted = "interrupted; the same command resumes from the last report"
    with progress.exiting_on_interrupt(interrupted), naming_flags(_FLAG_BY_FIELD):
        given: dict[str, Any] = vars(args) | {"players": _TABLES.get(args.players)}
        chosen = {name: given[name] for name in _FLAG_BY_FIELD if given[name] is not None}
        recipe = replace(stored_recipe(args.out) or Recipe(), **chosen)
        for report in train(recipe, args.out, start_from=args.start_from, threads=args.threads):
            rates = "".join(f", {name} {rate:.1%}" for name, rate in report.win_rates.items())
            print(f"{report.games:,} games, {report.games_per_second:,.0f}/s{rates}", flush=True)
        if args.calibration_games:
            _calibrate(args, recipe)
    print(f"The weights are in {args.out}")
    return 0


def _calibrate(args: argparse.Namespace, recipe: Recipe) -> None:
    games, simulations = args.calibration_games, args.calibration_simulations
    with progress.counter("calibration games", games) as show:
        for played in calibrate(
            args.out, recipe.players, games=games, simulations=simulations, seed=recipe.seed
        ):
            show(played)
