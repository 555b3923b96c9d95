"""`regicide coach`: name a player's costliest habits and level, from many games."""

import argparse

from regicide_cli.client import backend, coaching
from regicide_cli.terminal import coach_text
from regicide_service.wire import json_form


def add_arguments(parser: argparse.ArgumentParser) -> None:
    coaching.add_arguments(parser, nargs="+")
    backend.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with backend.connect(args) as solver:
        response = coaching.coach(solver, args).response
    print(f"{json_form.dump(response) if args.json else coach_text.report(response)}\n", end="")
    return 0
