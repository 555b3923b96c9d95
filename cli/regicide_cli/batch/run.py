"""A batch from start to end: resume, work out what is missing, and sum up."""

import argparse
import hashlib
import itertools
import json
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from regicide_api.v1 import analysis_pb2
from regicide_cli.batch import runners, store
from regicide_cli.batch.inputs import Deals, Numbers
from regicide_cli.batch.rows import FORMATS, Format, Row
from regicide_cli.batch.summary import Summary
from regicide_cli.batch.tasks import Task, tasks_of
from regicide_cli.client import backend
from regicide_cli.files import saving
from regicide_cli.flags import access
from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_engine.saving import save
from regicide_server.ops.settings import usable_cores
from regicide_server.wire import analysis
from regicide_solver.analysis import Budget

_FORMAT_BY_SUFFIX = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_BAD_INPUT = 2

Runner = Callable[[Iterator[Task]], Generator[list[Row], None, None]]


def run_batch(args: argparse.Namespace, deals: Deals, budget: Budget) -> int:
    form = _format(args)
    _check_flags(args)
    summary, done = Summary(budget), Numbers(deals.count)
    with ExitStack() as stack:
        runner, release = _runner(args, deals.count, stack)
        write: Callable[[Sequence[Row]], None]
        if args.out:
            settings = {"rows": form.name, "release": release, **asdict(budget)}
            output = stack.enter_context(store.opened(args.out, form, settings, args.force))
            _resume(output, deals, done, summary)
            write = output.write
        else:
            write = _to_stdout(form)
        jobs = deals.jobs(done.lacks, lambda error: _report(error, summary))
        tasks = tasks_of(jobs, deals.count - summary.deals, release, budget)
        _work(runner, tasks, write, summary, deals.count)
        text = json.dumps(summary.figures(), indent=2) if args.json else summary.text()
        print(text, file=sys.stdout if args.out else sys.stderr)
        if args.plot:
            digest = _plot(summary, args.plot)
            if args.out:
                output.note_plot(digest)
    return _BAD_INPUT if summary.bad_deals else 0


def _format(args: argparse.Namespace) -> Format:
    if args.format:
        return FORMATS[args.format]
    if not args.out:
        return FORMATS["jsonl" if args.json else "csv"]
    if args.out.suffix.lower() not in _FORMAT_BY_SUFFIX:
        raise InputError("--out", "must end in .csv or .jsonl, unless --format says which it is")
    return FORMATS[_FORMAT_BY_SUFFIX[args.out.suffix.lower()]]


def _check_flags(args: argparse.Namespace) -> None:
    """All that could otherwise fail at the end of a long run."""
    if args.scheduler:
        for flag, value in (("--server", args.server), ("--workers", args.workers)):
            if value:
                raise InputError(flag, "cannot go with --scheduler")
        _need_extra("--scheduler", "distributed", "cluster")
    if args.plot:
        if args.plot.suffix.lower() not in _PLOT_SUFFIXES:
            raise InputError("--plot", f"must end in one of {', '.join(_PLOT_SUFFIXES)}")
        _need_extra("--plot", "matplotlib", "plot")
        may_exist = args.force or _is_own_plot(args.plot, args.out)
        saving.check_target(args.plot, "--plot", may_exist=may_exist)


def _need_extra(flag: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(flag, f"needs the {extra} extra; in a clone: pip install '.[{extra}]'")


def _is_own_plot(plot: Path, out: Path | None) -> bool:
    known = (out and store.stored_settings(out)) or {}
    try:
        return plot.is_file() and _sha256(plot.read_bytes()) in known.get("plots", ())
    except OSError:
        return False


def _runner(args: argparse.Namespace, deals: int, stack: ExitStack) -> tuple[Runner, str]:
    """With the release that will do the work."""
    workers = min(args.workers or usable_cores(), deals)
    if args.server:
        server = stack.enter_context(backend.connect(args))
        *_, last = server.analyze_deal(analysis_pb2.AnalyzeDealRequest(node_limit=0, fair_games=0))
        calls = args.workers or runners.CALLS_TO_A_SERVER
        return lambda tasks: runners.on_a_server(tasks, server, calls), last.analysis.release
    access.refuse_flags(args)
    if args.scheduler:
        from regicide_cli.batch.cluster import on_a_cluster  # Only an extra has Dask.

        return lambda tasks: on_a_cluster(tasks, args.scheduler), analysis.release()
    if workers > 1:
        return lambda tasks: runners.in_processes(tasks, workers), analysis.release()
    return runners.in_this_process, analysis.release()


def _resume(output: store.Store, deals: Deals, done: Numbers, summary: Summary) -> None:
    """The earlier rows must be for these deals. Sums of hashes show that in any order of rows."""
    other_deals, balance = "holds rows for other deals than these", 0
    for row in output.earlier_rows():
        if not 1 <= row.number <= deals.count:
            raise output.refusal(other_deals)
        if done.has(row.number):
            raise output.refusal(f"holds deal number {row.number} twice")
        done.add(row.number)
        summary.add(row)
        balance += _digest(row.identity)
    if summary.deals:
        if balance != sum(_digest(job.identity) for job in deals.jobs(done.has, lambda _: None)):
            raise output.refusal(other_deals)
        progress.say(f"resuming: {summary.deals:,} of {deals.count:,} deals are done")
    output.start()


def _digest(identity: tuple[object, ...]) -> int:
    return hash(repr(identity))


def _to_stdout(form: Format) -> Callable[[Sequence[Row]], None]:
    print(form.header, end="", flush=True)
    return lambda rows: progress.write("".join(map(form.write, rows)))


def _report(error: InputError, summary: Summary) -> None:
    summary.bad_deals += 1
    progress.say(str(error))


def _work(
    runner: Runner,
    tasks: Iterator[Task],
    write: Callable[[Sequence[Row]], None],
    summary: Summary,
    total: int,
) -> None:
    with progress.counter("deals", total, summary.deals) as show:
        if (first := next(tasks, None)) is None:
            return
        with closing(runner(itertools.chain([first], tasks))) as finished:
            for rows in finished:
                write(rows)
                for row in rows:
                    summary.add(row)
                show(summary.deals + summary.bad_deals)


def _plot(summary: Summary, path: Path) -> str:
    from regicide_cli.batch.plot import draw  # Only an extra has Matplotlib.

    picture = draw(summary, path.suffix.lower().removeprefix("."))
    save(path, picture)
    return _sha256(picture)


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
