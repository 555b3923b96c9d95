"""Which runner the flags ask for."""

import argparse
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec

from regicide_api.v1 import analysis_pb2
from regicide_cli.batch import runners
from regicide_cli.batch.rows import Row
from regicide_cli.batch.tasks import Task, ask, work_out
from regicide_cli.client import backend
from regicide_cli.flags import access
from regicide_engine import InputError
from regicide_server.ops.settings import usable_cores
from regicide_service.wire import analysis

_CALLS_TO_A_SERVER = 4

Runner = Callable[[Iterator[Task]], Generator[list[Row], None, None]]


def check_flags(args: argparse.Namespace) -> None:
    if args.scheduler:
        for flag, value in (("--server", args.server), ("--workers", args.workers)):
            if value:
                raise InputError(flag, "cannot go with --scheduler")
        need_extra("--scheduler", "distributed", "cluster")


def need_extra(flag: str, module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(flag, f"needs the {extra} extra; in a clone: pip install '.[{extra}]'")


def runner_for(args: argparse.Namespace, deals: int, stack: ExitStack) -> tuple[Runner, str]:
    """With the release that will do the work."""
    workers = min(args.workers or usable_cores(), deals)
    if args.server:
        server = stack.enter_context(backend.connect(args))
        *_, last = server.analyze_deal(analysis_pb2.AnalyzeDealRequest(node_limit=0, fair_games=0))
        calls, work = args.workers or _CALLS_TO_A_SERVER, partial(ask, server)
        return partial(runners.on_threads, work, threads=calls), last.analysis.release
    access.refuse_flags(args)
    if args.scheduler:
        from regicide_cli.batch.cluster import on_a_cluster  # Only an extra has Dask.

        return partial(on_a_cluster, work_out, address=args.scheduler), analysis.release()
    if workers > 1:
        return partial(runners.in_processes, work_out, workers=workers), analysis.release()
    return lambda tasks: (work_out(task) for task in tasks), analysis.release()
