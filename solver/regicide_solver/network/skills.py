"""The skill at which each kind of model player wins as often as a level says.

`python -m scripts.skills` rebuilds the table, and must be run when the models or the
networks that they consult change.
"""

import functools
import json
from pathlib import Path

import numpy as np

from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.net.sizes import LAST_STEP, STEPS_TO_ONE
from regicide_solver.kernel.players.styles import FOLLOWS_ADVICE, KINDS, Styles
from regicide_solver.levels import ADVISED, Levels, step_of
from regicide_solver.network.files import shared_weights
from regicide_solver.network.folder import models_path, weights_path

TABLE = Path(__file__).with_name("skills.json")
FORMAT_VERSION = 1


@functools.cache
def skills_at(players: int, step: int) -> tuple[float, ...]:
    """For each kind. The table has its win rates at even steps of skill from 0 to 1."""
    if step == 0:
        return (FOLLOWS_ADVICE,) * KINDS
    return tuple(
        float(np.interp(step / STEPS_TO_ONE, rates, np.linspace(0, 1, len(rates))))
        for rates in json.loads(TABLE.read_bytes())["win_rates"][players - 1]
    )


def all_skills() -> list[list[tuple[float, ...]]]:
    """By table size and step."""
    steps = range(LAST_STEP + 1)
    return [[skills_at(players, step) for step in steps] for players in range(1, MAX_PLAYERS + 1)]


def set_levels(styles: Styles, players: int, levels: Levels) -> None:
    """Has `seat_players` draw players of these levels."""
    styles.in_use = levels != ADVISED
    styles.own_skills[:] = skills_at(players, step_of(levels.own))
    styles.partner_skills[:] = skills_at(players, step_of(levels.partners))


@functools.cache
def judgement(players: int) -> Network:
    """The network that model players consult: always a shipped one, as the table rests on it."""
    return _shipped(models_path(players))


def strongest(players: int) -> Network:
    """The shipped network for advice, by which the arena weighs luck."""
    return _shipped(weights_path(players))


def yardstick(players: int) -> Network:
    """The shipped network for levels, by which a level is estimated."""
    return _shipped(weights_path(players, levels=True))


@functools.cache
def _shipped(path: Path) -> Network:
    return shared_weights(path).network
