"""Seeded games, played on the compiled rules and on the oracle side by side."""

import random
from functools import cache

from regicide_engine import Deal, Game, Move, Rules
from tests import oracle
from tests.oracle import Oracle

RULE_SETS = {
    "official": {},
    "weak enemies": {"enemy_health_bonus": -14, "enemy_attack_bonus": -8},
    "harmless enemies": {"enemy_attack_bonus": -10, "solo_yield": True, "hand_limit": 10},
    "small hands": {"hand_limit": 3, "enemy_health_bonus": -19, "enemy_attack_bonus": -10},
    "hard": {"jesters": 0, "enemy_health_bonus": 5, "enemy_attack_bonus": 2, "solo_yield": True},
    "generous": {
        "jesters": 2,
        "set_limit": 18,
        "ace_partner_limit": 7,
        "yield_after_play": True,
        "enemy_attack_bonus": -7,
    },
    "strict": {
        "jesters": 1,
        "set_limit": 0,
        "ace_partner_limit": 0,
        "never_yield": True,
        "enemy_health_bonus": -10,
    },
}


def playthrough(seed, players, house_rules):
    """Yields (game, oracle, effects, outcome) after each move, and with no effects at first."""
    rng = random.Random(seed)
    seed = rng.getrandbits(64)
    game = Game(Deal(seed), players=players, rules=Rules(**house_rules))
    plain = Oracle(seed, players, **house_rules)
    yield game, plain, None, None
    while moves := sorted(plain.legal_moves()):
        move = choose(plain, moves, rng)
        yield game, plain, game.play(product_move(move)), plain.make(move)


@cache
def product_move(move):
    verb, cards, next_player = move
    return Move.parse(f"{verb} {' '.join(cards)} next {next_player}" if cards else verb)


def choose(plain, moves, rng):
    """Mostly a sensible move, so that games last; sometimes any move, or an over-payment."""
    if rng.random() > 0.15:
        return max(moves, key=lambda move: _merit(plain, move) + 6 * rng.random())
    verb, cards, next_player = rng.choice(moves)
    if verb == "discard":
        spare = [oracle.face(card) for card in plain.hand if oracle.face(card) not in cards]
        cards = (*cards, *spare[: rng.randint(0, 2)])
    return verb, cards, next_player


def _merit(plain, move):
    verb, cards, _ = move
    strength = oracle.total(cards)
    powers = set(map(oracle.suit, cards))
    if verb == "flip":
        return -50
    if verb == "discard":
        return -strength - 3 * len(cards) - 8 * ("D" in powers)
    powers.discard(plain.immune_to)
    damage, left = strength * (2 if "C" in powers else 1), plain.health - plain.damage
    shield = strength * ("S" in powers)
    room = sum(plain.hand_limit - len(hand) for hand in plain.hands)
    can_pay = damage >= left or oracle.total(plain.hand) - strength >= plain.attack - shield
    return (
        min(damage, left) / 2
        + 8 * (damage >= left)
        + 8 * (damage == left)
        + min(shield, plain.attack)
        + ("D" in powers) * (4 * min(strength, room, len(plain.tavern)) - 10)
        + ("H" in powers) * min(strength, len(plain.discard)) * (len(plain.tavern) < 15)
        + 10 * (cards == ("X",))
        - 100 * (not can_pay)
    )
