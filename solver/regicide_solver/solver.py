"""The solver: a position goes in, and ranked moves come out."""

import math
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from regicide_engine import Position
from regicide_engine.checks import checked_number
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.move import Move
from regicide_solver.advice import DEFAULT_TOP, Advice, Limit, Objective
from regicide_solver.levels import ADVISED, LOWEST, NO_LEVELS, Levels, seated
from regicide_solver.models import model_players
from regicide_solver.network.files import Weights, load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.network.skills import judgement
from regicide_solver.reasons.explain import explain_best
from regicide_solver.reasons.sequels import Table
from regicide_solver.search.options import Options
from regicide_solver.search.pipeline import Pools, answers
from regicide_solver.search.request import Request, checked_request, without_levels
from regicide_solver.search.unaided import with_unaided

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
        self._paths = {
            (players, levels): weights_path(players, weights, levels=levels)
            for players in range(1, MAX_PLAYERS + 1)
            for levels in (False, True)
        }
        self._weights: dict[Path, Weights] = {}
        self._loading = threading.Lock()
        self._pools = Pools()

    def warm_up(self) -> None:
        """Compiles and loads now what the first requests would otherwise wait for."""
        sizes = [n for n in range(1, MAX_PLAYERS + 1) if self._paths[n, False].exists()]
        for players in sizes or [1]:  # A folder with no weights at all raises.
            self._weights_at(self._paths[players, False])
            if self.knows_levels(players):
                judgement(players)
        self.recommend(_opening(sizes[0]), limit=Limit(simulations=0), explain=True)
        model_players(LOWEST, 0)(_opening(1), 0)

    def knows_levels(self, players: int) -> bool:
        """Whether `levels` take effect at a table of this size."""
        path = self._paths[checked_number(players, "players", 1, MAX_PLAYERS), True]
        return (path in self._weights or path.exists()) and self._weights_at(path).knows_levels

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
        levels: Levels = ADVISED,
        unaided_levels: Levels | None = None,
        explain: bool = False,
        threads: int = 1,
        should_stop: Callable[[], bool] | None = None,
        spare_threads: Callable[[], int] | None = None,
    ) -> Advice:
        """The `top` best moves. Raises `InputError` for a position that no game can hold.

        `moves` are compared with each other alone, and those in `include` with all the rest. Both
        may be over-payments, are searched as thoroughly as the best, and are listed beyond `top`.

        With `levels`, the chances and the ranking are those of people who play on unaided.
        `unaided_levels` adds a second chance to each move, and `explain` the best one's reasons.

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
            levels=levels,
            unaided_levels=unaided_levels,
            explain=explain,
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
        levels: Levels = ADVISED,
        unaided_levels: Levels | None = None,
        explain: bool = False,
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
            levels=levels,
            unaided_levels=unaided_levels,
            explain=explain,
            threads=threads,
            should_stop=should_stop,
            spare_threads=spare_threads,
        )
        return advise(self, position, options, streaming=True)

    def _weights_at(self, path: Path) -> Weights:
        """Loads on first use, and runs the kernel once, so that no search's time goes on either."""
        if path not in self._weights:
            with self._loading:
                if path not in self._weights:
                    weights = load_weights(path)
                    if not self._weights:
                        self._run_kernel_once(weights)
                    self._weights[path] = weights
        return self._weights[path]

    def _run_kernel_once(self, weights: Weights) -> None:
        for line, simulations in _WARM_UP_POSITIONS:
            options = Options(limit=Limit(simulations=simulations))
            request = checked_request(Position.parse(line), options)
            list(answers(request, weights, self._pools, math.inf))


def _opening(players: int) -> Position:
    return Position.parse(f"players={players} hand=2C,9S,10S enemy=JH")


def advise(
    solver: Solver, position: Position, options: Options, *, streaming: bool = False
) -> Generator[Advice, None, None]:
    """`Solver.stream`, for a caller that has `Options`. Unless streaming, just the final advice."""
    request = checked_request(position, options)
    players = request.view.players
    if request.levels != ADVISED and not solver.knows_levels(players):
        request = without_levels(request)
    weights = weights_for(solver, players, request.levels)
    first_report = _FIRST_REPORT_SECONDS if streaming else math.inf
    found = answers(request, weights, solver._pools, first_report)
    if options.unaided_levels is None and not options.explain:
        return found
    return _with_extras(solver, position, request, found)


def weights_for(solver: Solver, players: int, levels: Levels) -> Weights:
    """Loads all that a search needs, before its clock starts."""
    if levels != ADVISED:
        judgement(players)
    return solver._weights_at(solver._paths[players, levels != ADVISED])


def _with_extras(
    solver: Solver, position: Position, request: Request, found: Generator[Advice, None, None]
) -> Generator[Advice, None, None]:
    """Adds what changes neither the search nor the ranking."""
    options, players = request.options, request.view.players
    unaided = seated(options.unaided_levels or ADVISED, players)
    with closing(found):
        for advice in found:
            if options.unaided_levels is not None and advice.recommendations:
                if unaided == ADVISED or solver.knows_levels(players):
                    weights = weights_for(solver, players, unaided)
                    advice = with_unaided(advice, request, unaided, weights, solver._pools)
                elif NO_LEVELS not in advice.warnings:
                    advice = replace(advice, warnings=(*advice.warnings, NO_LEVELS))
            if options.explain and advice.final and advice.recommendations:
                network = weights_for(solver, players, request.levels).network
                table = Table(position, network, request.levels, options.objective, request.seed)
                advice = replace(advice, explanation=explain_best(table, advice.recommendations))
            yield advice
