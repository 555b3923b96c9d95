"""A batch from start to end: resume, work out what is missing, and sum up."""

import argparse
import itertools
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict
from importlib.util import find_spec

from regicide_api.v1 import analysis_pb2
from regicide_cli.batch import runners, store
from regicide_cli.batch.rows import CSV, HEADERS, JSONL, Job, write_row
from regicide_cli.batch.summary import Summary
from regicide_cli.batch.tasks import Task, tasks_of
from regicide_cli.client import backend
from regicide_cli.files import saving
from regicide_cli.files.deal_source import DealFile
from regicide_cli.flags import access
from regicide_cli.terminal import progress
from regicide_engine import Deal, InputError
from regicide_engine.saving import save
from regicide_server.ops.settings import usable_cores
from regicide_server.wire import analysis
from regicide_solver.analysis import Budget

_FORMAT_BY_SUFFIX = {".csv": CSV, ".jsonl": JSONL, ".ndjson": JSONL}
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_BAD_INPUT = 2

Deals = range | DealFile
"""Seeds or a file. Either can be gone through again, and holds no deal in memory."""
Runner = Callable[[Iterator[Task]], runners.Finished]


def run_batch(args: argparse.Namespace, deals: Deals, budget: Budget) -> int:
    form = args.format or _default_format(args)
    _check_flags(args)
    summary, done, output = Summary(budget), bytearray(len(deals) + 1), None
    with ExitStack() as stack:
        runner, release = _runner(args, len(deals), stack)
        if args.out:
            settings = {"rows": form, "release": release, **asdict(budget)}
            output = stack.enter_context(store.opened(args.out, settings, args.force))
            _resume(output, deals, done, summary)
        else:
            progress.write(HEADERS[form])
        write = output.append if output else progress.write
        jobs = _jobs(deals, lambda number: not done[number], summary)
        tasks = tasks_of(jobs, len(deals) - summary.deals, release, budget)
        with progress.counter("deals", len(deals), summary.deals) as show:
            if first := next(tasks, None):
                for rows in stack.enter_context(closing(runner(itertools.chain([first], tasks)))):
                    write("".join(write_row(row, form) for row in rows))
                    for row in rows:
                        summary.add(row)
                    show(summary.deals + summary.bad_deals)
        text = json.dumps(summary.figures(), indent=2) if args.json else summary.text()
        print(text, file=sys.stdout if args.out else sys.stderr)
        if args.plot:
            from regicide_cli.batch.plot import draw  # Only an extra has Matplotlib.

            picture = draw(summary, args.plot.suffix.lower().removeprefix("."))
            save(args.plot, picture)
            if output:
                output.note_plot(picture)
    return _BAD_INPUT if summary.bad_deals else 0


def _default_format(args: argparse.Namespace) -> str:
    if not args.out:
        return JSONL if args.json else CSV
    if args.out.suffix.lower() not in _FORMAT_BY_SUFFIX:
        raise InputError("--out", "must end in .csv or .jsonl, unless --format says which it is")
    return _FORMAT_BY_SUFFIX[args.out.suffix.lower()]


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
        may_exist = args.force or bool(args.out and store.drew(args.out, args.plot))
        saving.check_target(args.plot, "--plot", may_exist=may_exist)


def _need_extra(flag: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(flag, f"needs the {extra} extra; in a clone: pip install '.[{extra}]'")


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


def _resume(output: store.Store, deals: Deals, done: bytearray, summary: Summary) -> None:
    """The earlier rows must be for these deals. Sums of hashes show that in any order of rows."""
    other_deals, balance = "holds rows for other deals than these", 0
    for row in output.earlier_rows():
        if not 1 <= row.number <= len(deals):
            raise output.refusal(other_deals)
        if done[row.number]:
            raise output.refusal(f"holds deal number {row.number} twice")
        done[row.number] = True
        summary.add(row)
        balance += hash(repr(row.key))
    if summary.deals:
        if balance != sum(hash(repr(job.key)) for job in _jobs(deals, done.__getitem__)):
            raise output.refusal(other_deals)
        progress.say(f"resuming: {summary.deals:,} of {len(deals):,} deals are done")
    output.start()


def _jobs(
    deals: Deals, wanted: Callable[[int], object], summary: Summary | None = None
) -> Iterator[Job]:
    """The deals whose number is wanted. With a summary, the bad ones are reported and counted."""
    if isinstance(deals, range):
        yield from (Job(at, "", Deal(seed)) for at, seed in enumerate(deals, 1) if wanted(at))
        return
    for number, entry in enumerate(itertools.islice(deals.entries(), len(deals)), 1):
        try:
            if wanted(number):
                yield Job(number, entry.label, deals.deal_of(entry))
        except InputError as error:
            if summary:
                summary.bad_deals += 1
                progress.say(str(error))
