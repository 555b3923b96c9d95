"""The flags that say how hard the solver thinks, and what it plays for."""

import argparse

from regicide_api.v1 import solver_pb2
from regicide_cli.flags.arguments import file_path, int32, uint64, whole_number
from regicide_solver.advice import MAX_THREADS

OBJECTIVES = {
    "win": solver_pb2.OBJECTIVE_WIN,
    "silver": solver_pb2.OBJECTIVE_SILVER,
    "gold": solver_pb2.OBJECTIVE_GOLD,
    "best-medal": solver_pb2.OBJECTIVE_BEST_MEDAL,
}


def add_arguments(parser: argparse.ArgumentParser, default_millis: int) -> argparse._ArgumentGroup:
    """Returns the group, for a command to add its own flags to."""
    search = parser.add_argument_group("the search")
    search.add_argument(
        "--millis", type=int32, metavar="N", help=f"time for a move (default: {default_millis})"
    )
    search.add_argument("--simulations", type=int32, metavar="N", help="simulations for a move")
    search.add_argument(
        "--objective", type=str.lower, choices=OBJECTIVES, help="what to play for (default: win)"
    )
    search.add_argument("--weights", type=file_path, metavar="FOLDER", help="from `regicide train`")
    parser.set_defaults(top=None, threads=None, search_seed=None)
    return search


def add_hint_arguments(search: argparse._ArgumentGroup) -> None:
    search.add_argument(
        "--threads",
        type=whole_number(1, MAX_THREADS),
        metavar="N",
        help="cores to search on (default: 1)",
    )
    search.add_argument("--top", type=int32, metavar="N", help="moves to list (default: 3)")


def add_seed(search: argparse._ArgumentGroup) -> None:
    search.add_argument(
        "--seed",
        dest="search_seed",
        type=uint64,
        metavar="N",
        help="with --simulations alone, repeats the answer exactly",
    )


def apply(
    args: argparse.Namespace, request: solver_pb2.RecommendRequest | solver_pb2.ReviewGameRequest
) -> dict[str, str]:
    """Flags replace what a file asks for. Returns the flag behind each field that was set."""
    if args.millis is not None or args.simulations is not None:
        request.limit.CopyFrom(solver_pb2.Limit(millis=args.millis, simulations=args.simulations))
    if args.objective is not None:
        request.objective = OBJECTIVES[args.objective]
    if args.search_seed is not None:
        request.seed = args.search_seed
    if isinstance(request, solver_pb2.RecommendRequest):
        request.MergeFrom(solver_pb2.RecommendRequest(top=args.top, threads=args.threads))
    given = {
        "limit.millis": args.millis,
        "limit.simulations": args.simulations,
        "objective": args.objective,
        "top": args.top,
        "threads": args.threads,
    }
    return {
        field: f"--{field.removeprefix('limit.')}" for field in given if given[field] is not None
    }
