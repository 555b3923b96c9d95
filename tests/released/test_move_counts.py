"""A seed deals the same game, with the same moves to choose from, as in the first release."""

import json
from pathlib import Path

import pytest

from regicide_engine import Deal, Game, Move

GAMES = json.loads(Path(__file__).with_name("games.json").read_text())
"""By table size, a whole game on the deal of seed 7."""


def perft(players, seed, depth, line=()):
    """The number of move sequences of each length from 1 to `depth`, after `line`."""
    game = Game(Deal(seed=seed), players=players)
    for move in line:
        game.play(move)
    moves = game.legal_moves()
    if depth == 1:
        return [len(moves)]
    below = [perft(players, seed, depth - 1, (*line, move)) for move in moves]
    return [len(moves), *(sum(counts[ply] for counts in below) for ply in range(depth - 1))]


@pytest.mark.parametrize(
    ("players", "seed", "counts"),
    [
        (1, 1, [10, 169, 1221]),
        (1, 2, [14, 174, 2057]),
        (2, 1, [9, 107, 837]),
        (2, 2, [13, 127, 1730]),
        (3, 1, [8, 62, 558]),
        (3, 2, [9, 55, 631]),
        (4, 1, [7, 38, 342]),
        (4, 2, [7, 30, 285]),
    ],
)
def test_the_move_sequences_from_a_deal_number_the_same(players, seed, counts):
    assert perft(players, seed, len(counts)) == counts


@pytest.mark.parametrize("players", GAMES)
def test_a_whole_game_offers_as_many_moves_at_each_turn_and_ends_the_same(players):
    game, stored, legal = Game(Deal(seed=7), players=int(players)), GAMES[players], []
    for move in stored["moves"]:
        legal.append(len(game.legal_moves()))
        game.play(Move.parse(move))
    assert legal == stored["legal"]
    assert (game.is_over, game.enemies_defeated) == (True, stored["enemies_defeated"])
