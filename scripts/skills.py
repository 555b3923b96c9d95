"""Rebuilds the table of how often each kind of model player wins at each skill."""

import argparse
import hashlib
import json

import numpy as np
from numpy.typing import NDArray

from regicide_engine.game import Game, world_of
from regicide_engine.kernel.constants import JESTER_COUNTS, MAX_PLAYERS
from regicide_engine.kernel.records import new
from regicide_solver.kernel.players.styles import KINDS
from regicide_solver.kernel.players.unaided import Unaided, count_wins
from regicide_solver.network.folder import models_path
from regicide_solver.network.skills import FORMAT_VERSION, TABLE, judgement

SKILLS = 21
LEAST_RISE = 1e-4


def win_rates(players: int, kind: int, games: int) -> NDArray[np.float64]:
    """At each step of skill, on deals of its own."""
    table: Unaided = new(Unaided)
    table.world, table.styles.only_kind = world_of(Game(players=players)), kind + 1
    wins = []
    for place, skill in enumerate(np.linspace(0, 1, SKILLS)):
        table.styles.own_skills[:] = table.styles.partner_skills[:] = [skill] * KINDS
        seed = (players * KINDS + kind) * SKILLS + place
        wins.append(count_wins(table, judgement(players), JESTER_COUNTS[players - 1], seed, games))
    return np.array(wins, np.float64) / games


def rising(rates: NDArray[np.float64]) -> list[float]:
    """Sampling can make a rate dip, and only a rising curve can be read backwards."""
    return [round(rate, 4) for rate in (np.sort(rates) + LEAST_RISE * np.arange(SKILLS)).tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500, help="for each kind, size and skill")
    games, sizes = parser.parse_args().games, range(1, MAX_PLAYERS + 1)
    table = {
        "version": FORMAT_VERSION,
        "games": games,
        "weights_sha256": [hashlib.sha256(models_path(n).read_bytes()).hexdigest() for n in sizes],
        "win_rates": [[rising(win_rates(n, kind, games)) for kind in range(KINDS)] for n in sizes],
    }
    TABLE.write_text(json.dumps(table) + "\n")


if __name__ == "__main__":
    main()
