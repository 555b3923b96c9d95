"""The solver: a position goes in, and ranked moves come out."""

import math
import threading
from collections.abc import Callable, Generator, Sequence
from pathlib import Path

from regicide_engine import Position
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.move import Move
from regicide_solver.advice import DEFAULT_TOP, Advice, Limit, Objective
from regicide_solver.network.files import Weights, load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.search.options import Options
from regicide_solver.search.pipeline import Pools, answers
from regicide_solver.search.request import checked_request

_FIRST_REPORT_SECONDS = 0.03
_WARM_UP_POSITIONS = (
    ("hand=9C,9S,10S enemy=KH defeated=KC,KD phase=discard", 1),
    ("hand=8C,9C,9H enemy=JH jesters_left=0", 0),
)
"""A late attack to pay, and plays that all leave one: together they run all the compiled code."""


class Solver:
    """Advises on any number of positions. Threads may share it, and then search in parallel.

    `weights` is a folder of networks from `regicide train`, to use in place of the shipped ones.
    """

    def __init__(self, *, weights: Path | str | None = None) -> None:
        self._folder = weights
        self._weights: dict[int, Weights] = {}
        self._loading = threading.Lock()
        self._pools = Pools()

    def warm_up(self) -> None:
        """Compiles and loads now what the first requests would otherwise wait for."""
        for players in range(1, MAX_PLAYERS + 1):
            self._weights_for(players)

    def recommend(
        self,
        position: Position,
        *,
        limit: Limit = Limit(),
        top: int = DEFAULT_TOP,
        objective: Objective = Objective.WIN,
        seed: int | None = None,
        moves: Sequence[Move] = (),
        include: Sequence[Move] = (),
        threads: int = 1,
        should_stop: Callable[[], bool] | None = None,
        spare_threads: Callable[[], int] | None = None,
    ) -> Advice:
        """The `top` best moves. Raises `InputError` for a position that no game can hold.

        `moves` are compared with each other alone, and those in `include` with all the rest. Both
        may be over-payments, are searched as thoroughly as the best, and are listed beyond `top`.

        A `seed` with a limit of simulations alone gives the same advice every time, for the same
        number of `threads`. Two callbacks are polled every few milliseconds: `should_stop` ends the
        search with the best advice so far, and `spare_threads` says how many threads may run beside
        the caller's.
        """
        options = Options(
            limit=limit,
            top=top,
            objective=objective,
            seed=seed,
            moves=moves,
            include=include,
            threads=threads,
            should_stop=should_stop,
            spare_threads=spare_threads,
        )
        (advice,) = advise(self, position, options)
        return advice

    def stream(
        self,
        position: Position,
        *,
        limit: Limit = Limit(),
        top: int = DEFAULT_TOP,
        objective: Objective = Objective.WIN,
        seed: int | None = None,
        moves: Sequence[Move] = (),
        include: Sequence[Move] = (),
        threads: int = 1,
        should_stop: Callable[[], bool] | None = None,
        spare_threads: Callable[[], int] | None = None,
    ) -> Generator[Advice, None, None]:
        """As `recommend`, with the advice so far on the way. Only the last is `final`.

        Bad input raises at once. The search runs only while the next advice is being asked for.
        """
        options = Options(
            limit=limit,
            top=top,
            objective=objective,
            seed=seed,
            moves=moves,
            include=include,
            threads=threads,
            should_stop=should_stop,
            spare_threads=spare_threads,
        )
        return advise(self, position, options, streaming=True)

    def _weights_for(self, players: int) -> Weights:
        """Loads on first use, and runs the kernel once, so that no search's time goes on either."""
        if players not in self._weights:
            with self._loading:
                if players not in self._weights:
                    weights = load_weights(weights_path(players, self._folder))
                    if not self._weights:
                        self._run_kernel_once(weights)
                    self._weights[players] = weights
        return self._weights[players]

    def _run_kernel_once(self, weights: Weights) -> None:
        for line, simulations in _WARM_UP_POSITIONS:
            options = Options(limit=Limit(simulations=simulations))
            request = checked_request(Position.parse(line), options)
            list(answers(request, weights, self._pools, math.inf))


def advise(
    solver: Solver, position: Position, options: Options, *, streaming: bool = False
) -> Generator[Advice, None, None]:
    """`Solver.stream`, for a caller that has `Options`. Unless streaming, just the final advice."""
    request = checked_request(position, options)
    weights = solver._weights_for(request.view.players)
    first_report = _FIRST_REPORT_SECONDS if streaming else math.inf
    return answers(request, weights, solver._pools, first_report)
