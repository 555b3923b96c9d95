"""What the service says about itself."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from regicide_api.v1 import solver_pb2
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.record.fields import MAX_TURNS
from regicide_service.limits import MAX_REQUEST_BYTES
from regicide_service.version import version
from regicide_solver.advice import MAX_MILLIS, MAX_NAMED_MOVES, MAX_SIMULATIONS, MAX_THREADS
from regicide_solver.analysis import results
from regicide_solver.network.files import read_archive
from regicide_solver.network.folder import weights_path

_LIMITS = solver_pb2.ServerLimits(
    workers=1,
    max_calls=1,
    max_request_bytes=MAX_REQUEST_BYTES,
    max_millis=MAX_MILLIS,
    max_simulations=MAX_SIMULATIONS,
    max_time_limit_millis=results.MAX_TIME_LIMIT_MILLIS,
    max_node_limit=results.MAX_NODE_LIMIT,
    max_fair_games=results.MAX_FAIR_GAMES,
    max_fair_simulations=results.MAX_FAIR_SIMULATIONS,
    max_record_turns=MAX_TURNS,
    max_threads=MAX_THREADS,
    max_moves=MAX_NAMED_MOVES,
)
"""A server puts in its own `workers` and `max_calls`."""


def describe(weights: Path | None) -> solver_pb2.GetServerInfoResponse:
    return solver_pb2.GetServerInfoResponse(
        version=version(),
        weights=_describe_weights(weights, levels=False),
        level_weights=_describe_weights(weights, levels=True),
        limits=_LIMITS,
    )


def _describe_weights(folder: Path | None, *, levels: bool) -> Iterator[solver_pb2.WeightsInfo]:
    for players in range(1, MAX_PLAYERS + 1):
        if (path := weights_path(players, folder, levels=levels)).exists():
            recipes = map(json.dumps, read_archive(path)[0]["recipes"])
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            yield solver_pb2.WeightsInfo(players=players, sha256=digest, recipes=recipes)
