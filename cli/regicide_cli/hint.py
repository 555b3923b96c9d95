"""`regicide hint`: rank the moves of a position."""

import argparse
import os
import re

from regicide_api.v1 import solver_pb2
from regicide_cli import backend, json_form, live, render, sources, state_flags
from regicide_cli.arguments import int32, naming_flags, uint64
from regicide_engine import InputError, Position
from regicide_engine.errors import quoted, within
from regicide_engine.resolve import resolve
from regicide_server.states import read_state, write_state

OBJECTIVES = {
    "win": solver_pb2.OBJECTIVE_WIN,
    "silver": solver_pb2.OBJECTIVE_SILVER,
    "gold": solver_pb2.OBJECTIVE_GOLD,
    "best-medal": solver_pb2.OBJECTIVE_BEST_MEDAL,
}
_JSON_SIGN = re.compile(r"\A\s*\[|^[^#\n]*\{", re.MULTILINE)
"""An opening bracket, or a brace outside a position line's comments."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [POSITION] [--hand CARDS --enemy CARD ...] [options]"
    parser.add_argument(
        "position",
        nargs="*",
        metavar="POSITION",
        help="a position line, or a file (- for stdin) with one, a JSON state or a JSON request",
    )
    state_flags.add_arguments(parser)
    search = parser.add_argument_group("the search")
    search.add_argument("--millis", type=int32, metavar="N", help="time limit (default: 100)")
    search.add_argument("--simulations", type=int32, metavar="N", help="simulation limit")
    search.add_argument("--top", type=int32, metavar="N", help="moves to list (default: 3)")
    search.add_argument(
        "--objective", type=str.lower, choices=OBJECTIVES, help="what to play for (default: win)"
    )
    search.add_argument(
        "--seed", type=uint64, metavar="N", help="with --simulations alone, repeats a hint exactly"
    )
    backend.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    request = _read_request(args)
    flags = _apply_search_flags(request, args)
    with backend.connect(args) as solver, naming_flags(flags):
        if not args.json and live.is_worthwhile(request.limit):
            response = live.recommend(solver, request)
        else:
            response = solver.recommend(request)
    text = json_form.dump(response) if args.json else render.hint(request, response)
    print(text + "\n", end="")  # One write, or `| head -1` can close the pipe between two.
    return 0


def _read_request(args: argparse.Namespace) -> solver_pb2.RecommendRequest:
    has_flags = bool(state_flags.typed(args))
    if not args.position and not has_flags:
        raise InputError("", 'give a position, as in: regicide hint --hand "AS 4C 10H" --enemy JH')
    text = _read_source(args.position, has_flags) if args.position else ""
    request = solver_pb2.RecommendRequest()
    if _JSON_SIGN.search(text):
        request = _request_from_json(text)
        if not has_flags:
            return request
        with within("state"):
            text = str(read_state(request.state))
    position = state_flags.read_position(args, text) if has_flags else _checked_line(text)
    request.state.CopyFrom(write_state(position))
    return request


def _read_source(words: list[str], has_flags: bool) -> str:
    """The words themselves if they are a position, and otherwise the file that they name."""
    text = " ".join(words)
    # Unlike Path.exists, this does not raise for a line too long to be a file's name.
    if text == sources.STDIN or (len(words) == 1 and os.path.exists(text)):  # noqa: PTH110
        return sources.read_text(text)
    if "=" in text or text.lstrip().startswith("{"):
        return text
    if has_flags:
        raise InputError(
            "",
            f"{quoted(text)} is not a flag's value, a position line or a file; "
            "--partners and --tavern take one word, split by /, as in 5/4",
        )
    if len(words) > 1:
        raise InputError("POSITION", "expected one file, or a line such as hand=AS,4C enemy=JH")
    return sources.read_text(text)


def _checked_line(text: str) -> Position:
    position = Position.parse(text)
    resolve(position)  # A typed number may not fit a request, and this names its field.
    return position


def _request_from_json(text: str) -> solver_pb2.RecommendRequest:
    """The JSON is a bare state unless it has a field of a request, or a state nested in it."""
    request = solver_pb2.RecommendRequest()
    value = json_form.load(text)
    is_request = isinstance(value, dict) and any(
        key in request.DESCRIPTOR.fields_by_name or (isinstance(item, dict) and "enemy" in item)
        for key, item in value.items()
    )
    if is_request:
        json_form.fill(request, value)
    else:
        json_form.fill(request.state, value, "state")
    return request


def _apply_search_flags(
    request: solver_pb2.RecommendRequest, args: argparse.Namespace
) -> dict[str, str]:
    """Flags replace what a file asks for. Returns the flag behind each field that was set."""
    if args.millis is not None or args.simulations is not None:
        request.limit.CopyFrom(solver_pb2.Limit(millis=args.millis, simulations=args.simulations))
    request.MergeFrom(solver_pb2.RecommendRequest(top=args.top, seed=args.seed))
    if args.objective is not None:
        request.objective = OBJECTIVES[args.objective]
    fields = ("limit.millis", "limit.simulations", "top", "objective", "seed")
    names = {field: field.removeprefix("limit.") for field in fields}
    return {field: f"--{name}" for field, name in names.items() if getattr(args, name) is not None}
