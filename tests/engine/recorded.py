"""Seeded games with their records."""

import random
from dataclasses import replace

from regicide_engine import Deal, Game, Recorder, Rules
from tests.engine.playthroughs import choose, product_move
from tests.oracle import Oracle


def recorded_game(seed, players=1, house_rules=None, *, seat=0, skip=0):
    """The record from `skip` moves in, and the engine's position at its start and each turn."""
    rng, house_rules = random.Random(seed), house_rules or {}
    game = Game(Deal(seed), players=players, rules=Rules(**house_rules))
    plain = Oracle(seed, players, **house_rules)

    def next_move():
        move = choose(plain, sorted(plain.legal_moves()), rng)
        plain.make(move)
        return product_move(move)

    for _ in range(skip):
        if not game.is_over and game.enemies_defeated < 11:
            game.play(next_move())
    recorder, positions = Recorder(game, seat), [game.position(seat)]
    while not game.is_over:
        recorder.play(next_move())
        positions.append(None if game.is_won else game.position(seat))
    return recorder.record, positions


def without_healed(record, rng=None):
    """With the cards of every Hearts power left out, or of about half of them."""
    turns = [
        turn if rng and rng.random() < 0.5 else replace(turn, healed=()) for turn in record.turns
    ]
    return replace(record, turns=tuple(turns))
