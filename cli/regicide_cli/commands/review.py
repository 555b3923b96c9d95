"""`regicide review`: grade each move of a recorded game, and tell luck from skill."""

import argparse
from contextlib import ExitStack
from pathlib import Path

from regicide_api.v1 import record_pb2, review_pb2, solver_pb2
from regicide_cli.client import backend
from regicide_cli.files import record_files, saving, sources
from regicide_cli.flags import level_flags, search_flags, unused
from regicide_cli.flags.arguments import file_path, naming_flags
from regicide_cli.terminal import progress, review_text
from regicide_engine import Follower, InputError
from regicide_engine.errors import within
from regicide_engine.record.written import WrittenRecord, parse_record
from regicide_engine.saving import save
from regicide_service.wire import json_form
from regicide_service.wording.review import Reviewed
from regicide_solver.advice import REVIEW_MILLIS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "records",
        nargs="+",
        metavar="FILE",
        help="a game record, as text or JSON; - for stdin. Add the other players' records of the "
        "game to grade the whole table.",
    )
    parser.add_argument(
        "--brief", action="store_true", help="list only the errors and the great moves"
    )
    parser.add_argument(
        "--html", type=file_path, metavar="FILE", help="also write a web page; - for stdout"
    )
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    search_flags.add_seed(search_flags.add_arguments(parser, default_millis=REVIEW_MILLIS))
    levels = level_flags.add_arguments(
        parser,
        default=f"${level_flags.LEVEL_VARIABLE}, or regular; for a medal or with --json, solver",
        auto=True,
    )
    levels.add_argument(
        "--count-medals",
        action=argparse.BooleanOptionalAction,
        help="in solo, also fault moves that give up a medal (default: yes, but not with --json)",
    )
    backend.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    request, written = _read_request(sources.read_text(args.records[0]))
    request.other_records.extend(map(_other_record, args.records[1:]))
    request.seed = request.seed  # Set, even as 0, so that a game gets much the same grades again.
    flags = search_flags.apply(args, request)
    flags |= {f"other_records[{at}]": name for at, name in enumerate(args.records[1:])}
    level_flags.apply_to_review(args, request)
    page_to_stdout = str(args.html) == sources.STDIN
    if page_to_stdout and args.json:
        raise InputError("--html", "cannot share stdout with --json; name a file")
    if args.html and not page_to_stdout:
        for name in args.records:
            saving.check_distinct({"the record": Path(name), "--html": args.html})
        saving.check_target(args.html, "--html", may_exist=args.force)
    with backend.connect(args) as solver, naming_flags(flags), record_files.naming_lines(written):
        reviewed = Reviewed(request, _collect(solver, request))
    unused.note_for_table(args, request.record.start.players)
    if args.json:
        text = json_form.dump(reviewed.review) + "\n"
    else:
        text = review_text.report(reviewed, brief=args.brief) + "\n"
    try:
        if args.html:
            from regicide_service.review_page import page  # Loads Jinja.

            if page_to_stdout:
                text = page(reviewed)
            else:
                save(args.html, page(reviewed).encode())
    finally:  # A full disk must not cost the answer.
        print(text, end="")  # One write, or `| head -1` can close the pipe between two.
    return 0


def _read_request(text: str) -> tuple[solver_pb2.ReviewGameRequest, WrittenRecord | None]:
    if not json_form.is_json(text):
        written = parse_record(text)
        return solver_pb2.ReviewGameRequest(record=record_files.message_of(written)), written
    request, value = solver_pb2.ReviewGameRequest(), json_form.load(text)
    if isinstance(value, dict) and "record" in value:
        json_form.fill(request, value)
    else:
        json_form.fill(request.record, value, "record")
    return request, None


def _other_record(name: str) -> record_pb2.GameRecord:
    """Its errors name the file."""
    text = sources.read_text(name)
    try:
        request, written = _read_request(text)
        if written:
            with record_files.naming_lines(written), within("record"):
                Follower(written.record)
    except InputError as error:
        raise InputError(sources.name_of(name), str(error)) from None
    return request.record


def _collect(
    solver: backend.Backend, request: solver_pb2.ReviewGameRequest
) -> review_pb2.GameReview:
    """Shows a progress bar meanwhile, if stderr is a terminal."""
    review, show = review_pb2.GameReview(), None
    with ExitStack() as bar:
        for response in solver.review_game(request):
            if response.HasField("summary"):
                review.summary.CopyFrom(response.summary)
                return review
            review.decisions.append(response.decision)
            total = 1 + response.decision.decisions_left
            show = show or bar.enter_context(progress.counter("choices", total, done=1))
            show(len(review.decisions))
    raise OSError("the server's stream ended without a summary")
