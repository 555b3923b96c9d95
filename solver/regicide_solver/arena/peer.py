"""Games of the PyPI package `regicide` 0.1.5, a Rust MCTS, in its own engine on its own deals."""

import importlib
import time
from typing import Any

from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import ENEMIES
from regicide_solver.advice import MAX_SIMULATIONS, Limit
from regicide_solver.arena.games import Result

_FIRST_PLAYOUTS_PER_MILLISECOND = 50


class _TimedSeat:
    """The package counts playouts, so each move gets as many as last fitted the time."""

    def __init__(self, package: Any, limit: Limit) -> None:
        self._package, self._limit = package, limit
        self._per_millisecond = float(_FIRST_PLAYOUTS_PER_MILLISECOND)
        self.decisions, self.seconds = 0, 0.0

    def play(self, state: Any) -> Any:
        playouts = self._limit.simulations or MAX_SIMULATIONS
        if self._limit.millis is not None:
            playouts = min(playouts, 1 + int(self._per_millisecond * self._limit.millis))
        started = time.perf_counter()
        player = self._package.players.MCTSPlayer(playouts, num_threads=1, use_heuristics=True)
        action, seconds = player.play(state), time.perf_counter() - started
        self._per_millisecond = min(playouts / seconds / 1000, 2 * self._per_millisecond)
        self.decisions, self.seconds = self.decisions + 1, self.seconds + seconds
        return action


def load_package() -> Any:
    """Raises `InputError` if it is not installed."""
    try:
        return importlib.import_module("regicide")
    except ImportError:
        raise InputError("", "the peer is not installed: pip install regicide==0.1.5") from None


def peer_game(package: Any, limit: Limit, players: int, seed: int) -> Result:
    """The package does not tell the medal."""
    seat = _TimedSeat(package, limit)
    game = package.RegicideGame([seat] * players, seed)
    won = str(game.playout()).endswith("Won")
    return Result(
        won=won,
        medal_points=0,
        enemies_defeated=ENEMIES if won else game.reward(),
        decisions=seat.decisions,
        seconds=seat.seconds,
        promises=(),
    )
