"""What the server says about itself."""

import functools
import hashlib
import json
from importlib import metadata

from regicide_api.v1 import solver_pb2
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.record.fields import MAX_TURNS
from regicide_server.ops.settings import Settings
from regicide_server.schedule.limits import MAX_REQUEST_BYTES
from regicide_solver.advice import MAX_MILLIS, MAX_NAMED_MOVES, MAX_SIMULATIONS, MAX_THREADS
from regicide_solver.analysis import results
from regicide_solver.network.folder import weights_path


def server_info(settings: Settings) -> solver_pb2.GetServerInfoResponse:
    return solver_pb2.GetServerInfoResponse(
        version=version(),
        weights=shipped_weights(),
        limits=solver_pb2.ServerLimits(
            max_request_bytes=MAX_REQUEST_BYTES,
            max_millis=MAX_MILLIS,
            max_simulations=MAX_SIMULATIONS,
            max_calls=settings.max_calls,
            workers=settings.workers,
            max_time_limit_millis=results.MAX_TIME_LIMIT_MILLIS,
            max_node_limit=results.MAX_NODE_LIMIT,
            max_fair_games=results.MAX_FAIR_GAMES,
            max_fair_simulations=results.MAX_FAIR_SIMULATIONS,
            max_record_turns=MAX_TURNS,
            max_threads=MAX_THREADS,
            max_moves=MAX_NAMED_MOVES,
        ),
    )


@functools.cache
def version() -> str:
    try:
        return metadata.version("regicide-solver")
    except metadata.PackageNotFoundError:
        return "unknown"


@functools.cache
def shipped_weights() -> tuple[solver_pb2.WeightsInfo, ...]:
    return tuple(map(_describe_weights, range(1, MAX_PLAYERS + 1)))


def _describe_weights(players: int) -> solver_pb2.WeightsInfo:
    from regicide_solver.network import files  # Loads Numba, which listening does not wait for.

    path = weights_path(players)
    header, _ = files.read_archive(path)
    return solver_pb2.WeightsInfo(
        players=players,
        sha256=hashlib.sha256(path.read_bytes()).hexdigest(),
        recipes=map(json.dumps, header["recipes"]),
    )
