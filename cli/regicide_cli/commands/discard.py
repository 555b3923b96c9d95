"""`regicide discard`: find the cheapest ways to pay an attack."""

import argparse

from regicide_api.v1 import solver_pb2
from regicide_cli.client import backend
from regicide_cli.flags.arguments import flag_of, int32, naming_flags
from regicide_cli.terminal import render
from regicide_engine import parse_cards
from regicide_engine.cards import distinct_cards
from regicide_service.wire import json_form
from regicide_service.wire.fields import write_cards

OBJECTIVES = {
    "fewest-cards": solver_pb2.DISCARD_OBJECTIVE_FEWEST_CARDS,
    "least-value": solver_pb2.DISCARD_OBJECTIVE_LEAST_VALUE,
}
FLAG_BY_FIELD = {name: flag_of(name) for name in ("hand", "attack", "keep", "max_plans")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--hand", action="extend", nargs="+", required=True, metavar="CARDS", help="your cards"
    )
    parser.add_argument(
        "--attack", type=int32, required=True, metavar="N", help="the attack, after shields"
    )
    parser.add_argument(
        "--keep", action="extend", nargs="+", metavar="CARDS", help="cards that must stay"
    )
    parser.add_argument(
        "--objective",
        type=str.lower,
        choices=OBJECTIVES,
        default="fewest-cards",
        help="what to spare first (default: %(default)s)",
    )
    parser.add_argument("--max-plans", type=int32, metavar="N", help="plans to list (default: 3)")
    backend.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    request = solver_pb2.PlanDiscardRequest(
        hand=_read_cards(args.hand, "--hand"),
        attack=args.attack,
        keep=_read_cards(args.keep or [], "--keep"),
        objective=OBJECTIVES[args.objective],
        max_plans=args.max_plans,
    )
    with backend.connect(args, cp_sat=True) as solver, naming_flags(FLAG_BY_FIELD):
        response = solver.plan_discard(request)
    text = json_form.dump(response) if args.json else render.plans(request, response)
    print(text + "\n", end="")  # One write, or `| head -1` can close the pipe between two.
    return 0


def _read_cards(words: list[str], flag: str) -> list[str]:
    return write_cards(distinct_cards(parse_cards(" ".join(words), flag), flag))
