"""The solver: a position goes in, and ranked moves come out."""

import math
import threading
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from regicide_engine import Position
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_solver.advice import Advice, Limit, Recommendation
from regicide_solver.guesses.average import averaged_answers
from regicide_solver.guesses.facts import Guess, guesses_for
from regicide_solver.levels import ADVISED, NO_LEVELS, Levels, seated
from regicide_solver.network.files import Weights, shared_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.network.skills import judgement
from regicide_solver.planner import covers
from regicide_solver.reasons.headline import with_headline, with_obvious
from regicide_solver.reasons.hint import explain_hint
from regicide_solver.reasons.obvious import obvious_move
from regicide_solver.search.options import Options
from regicide_solver.search.pipeline import answers
from regicide_solver.search.pools import Pools
from regicide_solver.search.request import Request, checked_request
from regicide_solver.search.taste import with_unaided

_FIRST_REPORT_SECONDS = 0.03
_OBVIOUS_SIMULATIONS = 200


class Solver:
    """Advises on any number of positions. Threads may share it, and then search in parallel.

    `weights` is a folder of networks from `regicide train`, to use in place of the shipped ones.
    With `cp_sat`, OR-Tools lists the discards instead of the kernel. The advice is the same.
    """

    def __init__(self, *, weights: Path | str | None = None, cp_sat: bool = False) -> None:
        self._cp_sat = cp_sat
        self._paths = {
            (players, levels): weights_path(players, weights, levels=levels)
            for players in range(1, MAX_PLAYERS + 1)
            for levels in (False, True)
        }
        self._weights: dict[Path, Weights] = {}
        self._loading = threading.Lock()
        self._pools = Pools()

    def warm_up(self) -> None:
        """Loads now what the first requests would otherwise wait for."""
        sizes = [n for n in range(1, MAX_PLAYERS + 1) if self._paths[n, False].exists()]
        for players in sizes or [1]:  # A folder with no weights at all raises.
            self._weights_at(self._paths[players, False])
            if self.knows_levels(players):
                judgement(players)
        covers(0, 0, cp_sat=self._cp_sat)

    def knows_levels(self, players: int) -> bool:
        """Whether `levels` take effect at a table of this size."""
        path = self._paths[checked_number(players, "players", 1, MAX_PLAYERS), True]
        return (path in self._weights or path.exists()) and self._weights_at(path).knows_levels

    def recommend(self, position: Position, options: Options = Options(), **changes: Any) -> Advice:
        """The best moves. Raises `InputError` for a position that no game can hold.

        A keyword sets the option of that name: `top=1` is short for `Options(top=1)`.
        """
        (advice,) = self._advise(position, options, changes, first_report=math.inf)
        return advice

    def stream(
        self, position: Position, options: Options = Options(), **changes: Any
    ) -> Generator[Advice, None, None]:
        """As `recommend`, with the advice so far on the way. Only the last is `final`.

        Bad input raises at once. The search runs only while the next advice is being asked for.
        """
        return self._advise(position, options, changes, _FIRST_REPORT_SECONDS)

    def _advise(
        self, position: Position, options: Options, changes: dict[str, Any], first_report: float
    ) -> Generator[Advice, None, None]:
        checked_type(options, "options", Options)
        options = replace(options, **changes) if changes else options
        request = checked_request(position, options, cp_sat=self._cp_sat)
        if request.levels != ADVISED and not self.knows_levels(request.view.players):
            request = replace(request, level_notes=(NO_LEVELS,), levels=ADVISED)
        weights = weights_for(self, request.view.players, request.levels)
        answer = partial(self._answers, weights)
        is_for_people = options.top > 1 and not options.moves and request.levels.own is None
        if is_for_people and self.knows_levels(players := request.view.players):
            request = replace(request, level_weights=self._weights_at(self._paths[players, True]))
        if options.unaided_levels not in (None, ADVISED):  # Loaded before the clock starts.
            self.knows_levels(request.view.players)
        if guesses := guesses_for(request):
            found = averaged_answers(request, guesses, answer, first_report)
        else:
            found = answer(request, first_report)
        return self._told(request, found, guesses)

    def _told(
        self, request: Request, found: Generator[Advice, None, None], guesses: Sequence[Guess]
    ) -> Generator[Advice, None, None]:
        """Adds what changes neither the search nor the ranking."""
        position, options = request.position, request.options
        with closing(found):
            for advice in found:
                advice = with_headline(advice, options.objective, guesses)
                if options.explain and advice.final and advice.recommendations:
                    obvious = () if guesses else self._obvious(request, advice)
                    explanation = explain_hint(position, advice, obvious, options.planned)
                    advice = replace(advice, explanation=explanation)
                    for row in obvious[1:]:
                        if row.move == explanation.rival and row not in advice.recommendations:
                            advice = with_obvious(advice, row)
                yield advice

    def _obvious(self, request: Request, advice: Advice) -> tuple[Recommendation, ...]:
        """The first move and the obvious one. If that is not listed, a short search values both."""
        move, rows = obvious_move(request.position), advice.recommendations
        moves = rows[0].move, move
        if move and request.top and all(row.move != move for row in rows):
            pair = Options(
                limit=Limit(simulations=min(advice.stats.simulations, _OBVIOUS_SIMULATIONS)),
                moves=(rows[0].move, move),
                objective=request.options.objective,
                levels=request.levels,
                unaided_levels=request.options.unaided_levels,
                seed=request.seed,
                is_complete=True,
            )
            rows = self.recommend(request.position, pair).recommendations
        return tuple(row for wanted in moves for row in rows if row.move == wanted)

    def _answers(
        self, weights: Weights, request: Request, first_report: float
    ) -> Generator[Advice, None, None]:
        """For a position with no fact to guess."""
        asked, players = request.options.unaided_levels, request.view.players
        with closing(answers(request, weights, self._pools, first_report)) as found:
            for advice in found:
                if asked is not None and advice.recommendations:
                    unaided = seated(asked, players)
                    if unaided == ADVISED or self.knows_levels(players):
                        theirs = self._weights_at(self._paths[players, unaided != ADVISED])
                        advice = with_unaided(advice, request, unaided, theirs, self._pools)
                    elif NO_LEVELS not in advice.warnings:
                        advice = replace(advice, warnings=(*advice.warnings, NO_LEVELS))
                yield advice

    def _weights_at(self, path: Path) -> Weights:
        if path not in self._weights:
            with self._loading:
                if path not in self._weights:
                    self._weights[path] = shared_weights(path)
        return self._weights[path]


def weights_for(solver: Solver, players: int, levels: Levels) -> Weights:
    """Loads all that a search needs, before its clock starts."""
    if levels != ADVISED:
        judgement(players)
    return solver._weights_at(solver._paths[players, levels != ADVISED])
