"""`regicide hint`: rank the moves of a position."""

import argparse
import os
import re

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_cli.client import backend, live
from regicide_cli.files import record_files, sources
from regicide_cli.flags import level_flags, search_flags, state_flags, unused
from regicide_cli.flags.arguments import naming_flags
from regicide_cli.terminal import render
from regicide_engine import InputError, MoveKind, Position
from regicide_engine.errors import quoted, within
from regicide_engine.keyboards import plain
from regicide_engine.position.view import view_of
from regicide_engine.record.notation import is_record
from regicide_engine.record.turn_notation import read_turns
from regicide_engine.record.written import WrittenRecord, parse_record
from regicide_service.wire import json_form
from regicide_service.wire.game import read_state, write_move, write_state
from regicide_solver.advice import DEFAULT_MILLIS

_LINE_START = re.compile(r"\s*(?:\{|(?!next\b)[\w.-]+\s*=)", re.IGNORECASE)
_FILE_NAME = re.compile(r"[/\\]|\.[a-z]{3,}$", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [POSITION] [--hand CARDS --enemy CARD ...] [options]"
    parser.add_argument(
        "position",
        nargs="*",
        metavar="POSITION",
        help="a position line, or a file (- for stdin) with one, a game record, or JSON",
    )
    state_flags.add_arguments(parser)
    search = search_flags.add_arguments(parser, default_millis=DEFAULT_MILLIS)
    search_flags.add_hint_arguments(search)
    search.add_argument(
        "--compare",
        action="extend",
        nargs="+",
        metavar="MOVE",
        help='rank just these moves, such as 8C "4C 4S" flip',
    )
    search_flags.add_seed(search)
    level_flags.add_hint_arguments(parser)
    backend.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    _reclaim_position(args)
    request, written = _read_request(args)
    flags = search_flags.apply(args, request)
    level_flags.apply_to_hint(args, request)
    details = level_flags.shows_details(args)
    if args.compare:
        _compare(args.compare, request, request.state)
        flags["moves"] = "--compare"
    with backend.connect(args) as solver, naming_flags(flags), record_files.naming_lines(written):
        if args.compare and request.HasField("record"):  # The solver knows where a record ends.
            glance = solver_pb2.RecommendRequest(record=request.record)
            glance.limit.simulations = 0
            _compare(args.compare, request, solver.recommend(glance).state)
        if not args.json and live.is_worthwhile(request.limit):
            response = live.recommend(solver, request, details=details)
        else:
            response = solver.recommend(request)
    unused.note_for_table(args, max(request.state.players, request.record.start.players))
    text = (
        json_form.dump(response) if args.json else render.hint(request, response, details=details)
    )
    print(text + "\n", end="")  # One write, or `| head -1` can close the pipe between two.
    return 0


def _reclaim_position(args: argparse.Namespace) -> None:
    """A flag that takes several words also takes a position that follows it."""
    for field, flag in {"compare": "--compare", **state_flags.CARD_FLAGS}.items():
        words = getattr(args, field) or []
        at = next((at for at, word in enumerate(words) if _LINE_START.match(word)), len(words))
        kept, position = words[:at], words[at:]
        files = [word for word in words if _is_file(word) or word == words[-1] == sources.STDIN]
        if files and not (position or args.position):
            kept, position = [word for word in words if word != files[0]], files[:1]
        if position and not kept:
            raise InputError(flag, f"needs a value of its own before {quoted(position[0])}")
        if position:
            setattr(args, field, kept)
            args.position = [*args.position, *position]


def _is_file(word: str) -> bool:
    """A move or a card stays one, even if a file has its name."""
    try:
        read_turns(word)
    except InputError:
        return bool(_FILE_NAME.search(word)) or os.path.exists(word)  # noqa: PTH110
    return False


def _compare(
    texts: list[str], request: solver_pb2.RecommendRequest, state: game_pb2.GameState
) -> None:
    """Cards alone are a discard if the state has an attack to pay, and otherwise a play."""
    bare = MoveKind.DISCARD if state.phase == game_pb2.PHASE_DISCARD else MoveKind.PLAY
    del request.moves[:]
    for text in texts:
        try:
            _, turns = read_turns(text, bare=bare)
        except InputError as error:
            raise InputError("--compare", error.reason) from None
        request.moves.extend(write_move(turn.move) for turn in turns)


def _read_request(
    args: argparse.Namespace,
) -> tuple[solver_pb2.RecommendRequest, WrittenRecord | None]:
    has_flags = bool(state_flags.typed(args))
    if not args.position and not has_flags:
        raise InputError("", 'give a position, as in: regicide hint --hand "AS 4C 10H" --enemy JH')
    text = _read_source(args.position, has_flags) if args.position else ""
    request, written = solver_pb2.RecommendRequest(), None
    if is_json := json_form.is_json(text):
        request = _request_from_json(text)
    elif is_record(text):
        written = parse_record(text)
        request.record.CopyFrom(record_files.message_of(written))
    if has_flags and request.HasField("record"):
        if (record := request.record).turns or record.first_player:
            flag, *_ = state_flags.typed(args).values()
            raise InputError(flag, "cannot change a game record; edit the record instead")
        request.ClearField("record")  # With no move, it is a position.
        request.state.CopyFrom(record.start)
        written, is_json = None, True
    if written or (is_json and not has_flags):
        return request, written
    if is_json:
        with within("state"):
            text = str(read_state(request.state))
    position = state_flags.read_position(args, text) if has_flags else Position.parse(text)
    view_of(position)  # A typed number may not fit a request, and this names its field.
    request.state.CopyFrom(write_state(position))
    return request, None


def _read_source(words: list[str], has_flags: bool) -> str:
    """The words themselves if they are a position, and otherwise the file that they name."""
    text = " ".join(words)
    # Unlike Path.exists, this does not raise for a line too long to be a file's name.
    if text == sources.STDIN or (len(words) == 1 and os.path.exists(text)):  # noqa: PTH110
        return sources.read_text(text)
    if "=" in plain(text) or text.lstrip().startswith("{"):
        return text
    if has_flags:
        raise InputError(
            "",
            f"{quoted(text)} is not a flag's value, a position line or a file; "
            "--partners and --tavern take one word, split by /, as in 5/4",
        )
    if len(words) > 1:
        raise InputError("", "expected one file, or a position line such as hand=AS,4C enemy=JH")
    return sources.read_text(text)


def _request_from_json(text: str) -> solver_pb2.RecommendRequest:
    """The JSON is a record or a request if it has a field of one, and otherwise a bare state."""
    request, value = solver_pb2.RecommendRequest(), json_form.load(text)
    fields = value if isinstance(value, dict) else {}
    holds_a_state = any(isinstance(item, dict) and "enemy" in item for item in fields.values())
    if any(key in request.record.DESCRIPTOR.fields_by_name for key in fields):
        json_form.fill(request.record, value, "record")
    elif holds_a_state or any(key in request.DESCRIPTOR.fields_by_name for key in fields):
        json_form.fill(request, value)
    else:
        json_form.fill(request.state, value, "state")
    return request
