"""Plays the guide and its rivals on the same deals."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from benchmarks.guide.rivals import FOLLOWING, PARTNER_WITHOUT, SOLO_WITHOUT, TABLE
from regicide_engine import Deal, Game
from regicide_engine.game import world_of
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.kernel.entry import play_move
from regicide_engine.position.packing import listed_moves
from regicide_solver.guide.player import Player, player_for
from regicide_solver.guide.turn import Turn
from regicide_solver.stats import Interval, paired_difference, wilson

CHECKED_DEALS = 60
"""Their results are stored, so that a test can tell when the figures are stale."""


def played(player: Player, players: int, seed: int) -> Game:
    """The same game as `choose` plays, without the time that it takes to write positions."""
    game = Game(Deal(seed), players=players)
    world = world_of(game)
    board = world.board
    while moves := listed_moves(board, hand := world.hands[board.seat]):
        play_move(world, player.pick(Turn(board, hand, moves)) if len(moves) > 1 else moves[0])
    return game


def measure(seeds: Sequence[int]) -> dict[str, Any]:
    """The contents of `figures.json`."""

    def wins(player: Player, players: int) -> set[int]:
        return {seed for seed in seeds if played(player, players, seed).is_won}

    def lead(first: set[int], second: set[int]) -> list[float]:
        return _rounded(paired_difference(len(first - second), len(second - first), len(seeds)))

    won = {players: wins(player_for(players), players) for players in range(1, MAX_PLAYERS + 1)}
    return {
        "first_seed": seeds[0],
        "games": len(seeds),
        "first_wins": [sorted(each & set(seeds[:CHECKED_DEALS])) for each in won.values()],
        "win_rates": [_rounded(wilson(len(each), len(seeds))) for each in won.values()],
        "worths": {
            key: lead(won[players], wins(rival, players))
            for players, rivals in ((1, SOLO_WITHOUT), (TABLE, PARTNER_WITHOUT))
            for key, rival in rivals.items()
        },
        "gains": {key: lead(wins(rival, 1), won[1]) for key, rival in FOLLOWING.items()},
    }


def _rounded(interval: Interval) -> list[float]:
    return [round(each, 4) for each in astuple(interval)]
