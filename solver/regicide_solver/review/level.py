"""Sets the owner's moves beside those that model players would make in the same positions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from regicide_engine import Move
from regicide_engine.kernel.constants import MAX_MOVES
from regicide_engine.kernel.records import new_array
from regicide_engine.kernel.state import SeatView
from regicide_engine.move import pack_move
from regicide_engine.position.packing import listed_moves, pack_view
from regicide_engine.position.view import view_of
from regicide_engine.record.moment import Step
from regicide_solver.advice import ChanceRange
from regicide_solver.kernel.net.layers import WIN, Network
from regicide_solver.kernel.players.poll import poll_players
from regicide_solver.levels import Levels, seated
from regicide_solver.models import table_at
from regicide_solver.network.calibration import LEAST_CHANCE
from regicide_solver.network.skills import judgement, set_levels, yardstick
from regicide_solver.search.objectives import Task

_PLAYERS = 48
"""Polled at each level. They are the same in every position, so their habits add up as one's do."""
_POLLED_LEVELS = (0.025, 0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.75, 0.9, None)
"""Before any move is seen, each stretch between two of these is as likely as the others."""
_YARDSTICK = Levels(own=0.75, partners=0.75)
_WORST_SLIP = 1.5
"""In log-odds. A greater one counts as this, so that no one move decides the level."""
_LEAST_SPREAD = 0.08
_FINE_STEPS = 400

Evidence = tuple[float, ...]
"""What the owner gave up; then by level the mean, and then the variance, of what models would have.

Games add up."""
EVIDENCE_SIZE = 1 + 2 * len(_POLLED_LEVELS)


def usual_loss(task: Task, network: Network, best: Move) -> float:
    """The chance that players of the task's own level give up here on average."""
    of_best, of_players = _poll(task.seat_view, network, task.levels, task.levels, best)
    return float(of_best - of_players.mean())


def estimate_level(choices: Sequence[Step]) -> tuple[float, ChanceRange]:
    """The level whose players would have given up as much over the whole game, and its range."""
    return pooled_level([evidence_of(choices)])


def evidence_of(choices: Sequence[Step]) -> Evidence:
    own, models = map(sum, zip(*map(_slips, choices), strict=True))
    return (float(own), *np.mean(models, axis=1).tolist(), *np.var(models, axis=1).tolist())


def pooled_level(games: Sequence[Evidence]) -> tuple[float, ChanceRange]:
    """As `estimate_level`, over games at one size of table."""
    total = np.sum(games, axis=0)
    own, (means, variances) = total[0], total[1:].reshape(2, -1)
    roots = np.sqrt(means)  # Which are spread more like a normal curve than the sums are.
    spreads = np.sqrt(variances) / (2 * np.maximum(roots, _LEAST_SPREAD))
    places = np.linspace(0, len(_POLLED_LEVELS) - 1, _FINE_STEPS)
    level, mean, spread = (
        np.interp(places, range(len(_POLLED_LEVELS)), values)
        for values in (
            [1.0 if level is None else level for level in _POLLED_LEVELS],
            roots,
            np.hypot(spreads, _LEAST_SPREAD),
        )
    )
    fit = -(((np.sqrt(own) - mean) / spread) ** 2) / 2 - np.log(spread)
    belief = np.cumsum(np.exp(fit - fit.max()))
    low, middle, high = np.interp((0.025, 0.5, 0.975), belief / belief[-1], level).tolist()
    return middle, ChanceRange(low, high)


def _slips(step: Step) -> tuple[float, NDArray[np.float64]]:
    """What the owner's move gave up, and by level what each model player's would have."""
    view = pack_view(view_of(step.before.position())[0])
    players = view.board.players
    network, valued_at = yardstick(players), seated(_YARDSTICK, players)
    polls = [
        _poll(view, network, valued_at, Levels(own=level), step.turn.move)
        for level in _POLLED_LEVELS
    ]
    own, models = _log_odds(polls[0][0]), _log_odds(np.array([poll[1] for poll in polls]))
    best = max(float(own), models.max())
    return min(best - float(own), _WORST_SLIP), np.minimum(best - models, _WORST_SLIP)


def _poll(
    view: SeatView, network: Network, valued_at: Levels, polled: Levels, move: Move
) -> tuple[np.float64, NDArray[np.float64]]:
    """The network's chance after the move, and after each model player's."""
    players = view.board.players
    table, choices = table_at(players, valued_at), new_array(int, _PLAYERS)
    set_levels(table.styles, players, polled)
    moves = listed_moves(view.board, view.hands[0])[: MAX_MOVES - 1]
    table.seat_view, table.evaluator.legal.count = view, len(moves)
    table.evaluator.legal.moves[: len(moves) + 1] = [*moves, pack_move(move)]
    poll_players(table, network, judgement(players), 1, choices)
    chances = np.asarray(table.evaluator.estimates)[: len(moves) + 1, WIN].astype(np.float64)
    return chances[-1], chances[choices[:]]


def _log_odds(chances: np.float64 | NDArray[np.float64]) -> NDArray[np.float64]:
    held = np.clip(chances, LEAST_CHANCE, 1 - LEAST_CHANCE)
    return np.asarray(np.log(held / (1 - held)))
