"""`regicide drill`: solve puzzles from one's own errors, and fresh ones on the same themes."""

import argparse
from contextlib import suppress
from datetime import date

from regicide_api.v1 import coach_pb2, reasons_pb2
from regicide_cli.client import backend, coaching
from regicide_cli.files.coach_files import ProgressFile
from regicide_cli.flags.arguments import whole_number
from regicide_cli.table.drilling import Drilling
from regicide_cli.terminal import prompts
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_service.limits import MAX_DRILLS, USUAL_DRILLS
from regicide_solver.theme import Theme

_THEMES = {theme.name.lower().replace("_", "-"): f"THEME_{theme.name}" for theme in Theme}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    coaching.add_arguments(parser, nargs="*")
    parser.add_argument(
        "--theme",
        type=str.lower,
        choices=_THEMES,
        metavar="THEME",
        help=f"drill only this: {', '.join(_THEMES)} (default: your habits)",
    )
    parser.add_argument(
        "--players",
        type=whole_number(1, MAX_PLAYERS),
        metavar="N",
        help="the size of table to prefer (default: those of your games, or solo)",
    )
    parser.add_argument(
        "--count",
        type=whole_number(1, MAX_DRILLS),
        default=USUAL_DRILLS,
        metavar="N",
        help=f"puzzles to ask (default: {USUAL_DRILLS})",
    )
    backend.add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    file, today = ProgressFile(args.name), (date.today() - date(1970, 1, 1)).days
    request = coach_pb2.PlanDrillsRequest(
        progress=file.read().values(), today=today, count=args.count
    )
    prompts.prepare_input()
    with backend.connect(args) as solver:
        notes, found = coaching.coach(solver, args)
        asked = [reasons_pb2.Theme.Value(_THEMES[args.theme])] if args.theme else []
        own = {
            error.id: (error, f"from {game.title}, move {error.turn + 1}")
            for game in reversed(notes)
            for error in game.errors
            if error.id and (not asked or error.theme in asked)
        }
        request.own.extend(own)
        request.themes.extend(asked or [habit.theme for habit in found.habits])
        request.players.extend(
            [args.players] if args.players else [t.players for t in found.levels]
        )
        plan = solver.plan_drills(request)
        drilling = Drilling(solver, file, today, plan.themes)
        print(f"{counted(len(plan.drills), 'puzzle')} for today. Type help for what you can enter.")
        with suppress(prompts.Quit):
            for number, drill in enumerate(plan.drills, 1):
                puzzle, source = own.get(drill.id, (drill.puzzle, "from self-play"))
                drilling.ask(puzzle, f"Puzzle {number} of {len(plan.drills)}, {source}")
    if drilling.tried:
        print(f"\nYou solved {drilling.solved} of {drilling.tried} at the first try.")
    return 0
