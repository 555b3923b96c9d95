"""Which runner the flags ask for."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib.util import find_spec

from regicide_api.v1 import analysis_pb2
from regicide_cli.batch import runners
from regicide_cli.batch.tasks import Task, work_out
from regicide_cli.client import backend
from regicide_cli.flags import access
from regicide_engine import InputError
from regicide_server.ops.settings import usable_cores
from regicide_service.wire import analysis

Runner = Callable[[Iterator[Task]], runners.Finished]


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
        calls = args.workers or runners.CALLS_TO_A_SERVER
        return lambda tasks: runners.on_a_server(tasks, server, calls), last.analysis.release
    access.refuse_flags(args)
    if args.scheduler:
        from regicide_cli.batch.cluster import on_a_cluster  # Only an extra has Dask.

        return lambda tasks: on_a_cluster(work_out, tasks, args.scheduler), analysis.release()
    if workers > 1:
        return lambda tasks: runners.in_processes(tasks, workers), analysis.release()
    return runners.in_this_process, analysis.release()
