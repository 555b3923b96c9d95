"""`regicide analyze`: analyse one deal, or a batch of them."""

import argparse
import itertools
import re
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from regicide_api.v1 import analysis_pb2
from regicide_cli.client import backend
from regicide_cli.files import saving
from regicide_cli.files.record_files import RecordFile
from regicide_cli.files.sources import STDIN
from regicide_cli.flags import deal_flags, level_flags, unused
from regicide_cli.flags.arguments import (
    file_path,
    flag_of,
    int32,
    naming_flags,
    uint64,
)
from regicide_cli.terminal import analysis_report, progress
from regicide_engine import InputError
from regicide_engine.deal import rounding_note
from regicide_service.wire import json_form
from regicide_service.wire.analysis import write_deal
from regicide_service.wire.record import read_record
from regicide_solver.analysis.results import (
    BATCH_FAIR_GAMES,
    DEFAULT_FAIR_GAMES,
    DEFAULT_TIME_LIMIT_MILLIS,
)

if TYPE_CHECKING:
    from regicide_cli.files.deal_source import DealFile

BATCH_MILLIS = 1000
FIRST_MOVE_GAMES = 100
BUDGET_FLAGS = {
    "time_limit_millis": "--millis",
    "node_limit": "--nodes",
    "fair_games": "--fair-games",
    "fair_simulations": "--fair-simulations",
    "first_move_games": "--first-move-games",
}
_BATCH_FLAGS = ("seeds", "out", "format", "plot", "scheduler", "workers")
_REQUEST_SIGN = re.compile(
    r'(?!.*"verdict")\s*\{.*"'
    r'(?:time_?limit|node_?limit|fair_?[gs]|first_?move|own_?level|rules|blurred|players)\w*"\s*:',
    re.I | re.S,
)
"""JSON with a budget, unlike a bare deal or a row of results."""
_LONGEST_REQUEST_LINES = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (FILE | --seed N | --seeds FIRST-LAST) [options]"
    parser.add_argument("file", nargs="?", metavar="FILE", help="one deal or many; - reads stdin")
    parser.add_argument(
        "--seed", type=uint64, metavar="N", help="this seed's deal, or the shuffles of FILE's"
    )
    parser.add_argument(
        "--seeds", type=deal_flags.seed_range, metavar="FIRST-LAST", help="a batch, such as 1-1000"
    )
    parser.add_argument("--force", action="store_true", help="replace files; do not resume")
    _add_budget(parser)
    one = parser.add_argument_group("one deal")
    one.add_argument("--brief", action="store_true", help="leave out the walk-through")
    one.add_argument("--record", type=file_path, metavar="FILE", help="save the line as a record")
    batch = parser.add_argument_group("a batch")
    batch.add_argument(
        "--out", type=file_path, metavar="FILE", help="rows go here; the same command resumes"
    )
    batch.add_argument(
        "--format", type=str.lower, choices=("csv", "jsonl"), help="(default: as --out ends)"
    )
    batch.add_argument(
        "--plot", type=file_path, metavar="FILE", help="a .png, .svg or .pdf summary"
    )
    deal_flags.add_worker_arguments(batch)
    deal_flags.add_level_argument(
        parser,
        "also say how often players of this level win (default for one deal: "
        f"${level_flags.LEVEL_VARIABLE}, or {level_flags.USUAL_LEVEL})",
    )
    deal_flags.add_table_arguments(parser)
    backend.add_arguments(parser)


def _add_budget(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the budget for each deal")
    summaries = (
        f"open-card time (default: {DEFAULT_TIME_LIMIT_MILLIS}; in a batch {BATCH_MILLIS})",
        "open-card node limit; alone, it makes results repeat exactly",
        f"0 skips fair play (default: {DEFAULT_FAIR_GAMES}; in a batch {BATCH_FAIR_GAMES})",
        "for each move of fair play (default: 0, the network alone)",
        f"more games for each first move of one deal (default: {FIRST_MOVE_GAMES})",
    )
    for (field, flag), summary in zip(BUDGET_FLAGS.items(), summaries, strict=True):
        group.add_argument(flag, dest=field, type=int32, metavar="N", help=summary)


def run(args: argparse.Namespace) -> int:
    from regicide_cli.files import deal_source  # The other commands need none of it.

    if args.file is None and args.seed is None and args.seeds is None:
        raise InputError("", "give a deal, as in: regicide analyze --seed 7")
    if args.seeds is not None and (args.file is not None or args.seed is not None):
        raise InputError("--seeds", "cannot go with --seed or a file")
    if args.seed is not None and (note := rounding_note(args.seed)):
        progress.say(note)
    source = None if args.file in (None, STDIN) else Path(args.file)
    outputs = {flag_of(name): getattr(args, name) for name in ("out", "plot", "record")}
    saving.check_distinct({"the deals": source, **outputs})
    with nullcontext() if args.file is None else deal_source.opened(args.file) as file:
        many = file is not None and len(file) - file.strays > 1
        if many or any(getattr(args, name) is not None for name in _BATCH_FLAGS):
            return _run_batch(args, file)
        request, label = (
            _read_request(file, args) if file else (analysis_pb2.AnalyzeDealRequest(), "")
        )
    return _run_one(args, request, label)


def _run_batch(args: argparse.Namespace, file: "DealFile | None") -> int:
    from regicide_cli.batch.run import run_batch

    for name in ("record", "brief", "first_move_games", *(["seed"] if file else [])):
        if getattr(args, name) is not None and getattr(args, name) is not False:
            raise InputError(flag_of(name), "is for one deal, not for a batch")
    asked = _asked(args)
    defaults = {"fair_games": BATCH_FAIR_GAMES}
    if "node_limit" not in asked:
        defaults["time_limit_millis"] = BATCH_MILLIS
    if file:
        file.say_what_was_passed_over()
        file.fill_flags(args)
    _note_unused(args, args.players or 1)
    deals = file or args.seeds or range(args.seed, args.seed + 1)
    with naming_flags(BUDGET_FLAGS):
        return run_batch(args, deals, asked | deal_flags.asked_conditions(args), defaults)


def _run_one(args: argparse.Namespace, request: analysis_pb2.AnalyzeDealRequest, label: str) -> int:
    asked = _asked(args)
    _apply_flags(args, request)
    _note_unused(args, request.players or 1)
    if args.record and request.players > 1:
        raise InputError("--record", "is for solo deals, since only they get a winning line")
    if args.record:
        saving.check_target(args.record, "--record", may_exist=args.force)
    with (
        backend.connect(args) as solver,
        naming_flags({field: BUDGET_FLAGS[field] for field in asked}),
        progress.counter("fair games", max(_fair_games(request), 0)) as show,
    ):
        for response in solver.analyze_deal(request):
            show(response.progress.fair_games or response.analysis.fair_play.games)
    if not response.HasField("analysis"):
        raise OSError("the server's stream ended without an analysis")
    report = analysis_report.text(response.analysis, label, with_line=not args.brief)
    try:
        if args.record:
            _save_record(response.analysis, label, args.record)
    finally:  # A full disk must not cost the answer.
        progress.write((json_form.dump(response) if args.json else report) + "\n")
    return 0


def _note_unused(args: argparse.Namespace, players: int) -> None:
    unused.note_for_table(args, players)
    for field in ("time_limit_millis", "node_limit"):
        if players > 1 and getattr(args, field) is not None:
            unused.note(BUDGET_FLAGS[field], "with partners")


def _apply_flags(args: argparse.Namespace, request: analysis_pb2.AnalyzeDealRequest) -> None:
    """People get their level's games and the first moves unasked, and programs on request."""
    for field, value in _asked(args).items():
        setattr(request, field, value)
    if args.seed is not None:
        request.deal.seed = args.seed
    request.MergeFrom(analysis_pb2.AnalyzeDealRequest(**deal_flags.asked_conditions(args)))
    if args.json or not _fair_games(request):
        return
    if args.first_move_games is None and not request.first_move_games:
        request.first_move_games = FIRST_MOVE_GAMES
    if args.own_level is None and not request.HasField("own_level"):
        request.MergeFrom(analysis_pb2.AnalyzeDealRequest(own_level=level_flags.usual_level()))


def _fair_games(request: analysis_pb2.AnalyzeDealRequest) -> int:
    return request.fair_games if request.HasField("fair_games") else DEFAULT_FAIR_GAMES


def _asked(args: argparse.Namespace) -> dict[str, Any]:
    return {field: value for field in BUDGET_FLAGS if (value := getattr(args, field)) is not None}


def _read_request(
    file: "DealFile", args: argparse.Namespace
) -> tuple[analysis_pb2.AnalyzeDealRequest, str]:
    """With the deal's label. The file may be a whole request as JSON."""
    request = analysis_pb2.AnalyzeDealRequest()
    text = "\n".join(itertools.islice(file.lines(), _LONGEST_REQUEST_LINES))
    if _REQUEST_SIGN.match(text):
        json_form.fill(request, json_form.load(text))
        return request, ""
    deal, label = file.pick(None, "FILE", args.players)
    file.fill_flags(args)
    request.deal.CopyFrom(write_deal(deal))
    return request, label


def _save_record(analysis: analysis_pb2.Analysis, label: str, path: Path) -> None:
    if not analysis.line:
        progress.say(f"{path}: not written, since no winning line was found")
        return
    title = label or f"Open-card line for seed {analysis.deal.seed}"
    RecordFile(path).save(replace(read_record(analysis.record), title=title))
