"""Small solo endgames, and the oracle's own search of every legal move in them."""

import copy
import random
from dataclasses import asdict, replace

from regicide_engine import Game, Position
from tests import oracle
from tests.oracle import Oracle
from tests.solver.analysis.support import may_pay

KINGS = ["KC", "KD", "KH", "KS"]
BEATEN = [card for card in oracle.DECK if oracle.rank(card) not in ("K", "X")]


def endgame(number, hand_sizes=(3, 5), tavern_sizes=(0, 4), enemies=(1, 2), rules=None):
    """Against the last Kings, with Diamonds and Hearts more common than in a real hand."""
    dice = random.Random(number)
    kings = dice.sample(KINGS, 4)
    left = dice.randint(*enemies)
    cards = sorted(BEATEN + kings[left:], key=lambda c: dice.random() * (1 + (c[-1] in "CS")))
    hand, rest = cards[: (size := dice.randint(*hand_sizes))], cards[size:]
    tavern = ",".join(rest[: dice.randint(*tavern_sizes)]) or "0"
    position = Position.parse(
        f"hand={','.join(hand)} enemy={kings[0]} tavern={tavern} damage={dice.randint(0, 30)} "
        f"shield={dice.choice([0, 10, 15, 17, 19])} jesters_left={dice.choice([0, 0, 0, 1, 2])} "
        + (f"defeated={','.join(kings[left:])}" if kings[left:] else "")
    )
    if rules:
        jesters = min(position.jesters_left, rules.jesters_for(1))
        damage = min(position.damage, 39 + rules.enemy_health_bonus)
        position = replace(position, rules=rules, jesters_left=jesters, damage=damage)
    return Game.sample(position, number), position


class _Shielded(Oracle):
    """The first enemy may have shields that no play on the table accounts for."""

    @property
    def shield(self):
        return super().shield + (self.first_shield if self.enemy == self.first_enemy else 0)


def oracle_of(game, position, seed):
    plain = _Shielded(seed, **asdict(position.rules))
    plain.hands = [list(map(str, game.hands[0]))]
    plain.tavern, plain.castle = list(map(str, game.tavern)), list(map(str, game.castle))
    plain.discard = list(map(str, game.discard))
    plain.enemy = plain.first_enemy = str(position.enemy)
    plain.damage, plain.first_shield = position.damage, position.shield
    plain.jesters_left = position.jesters_left
    return plain


def every_move(game, over_pays=True):
    moves = set(game.legal_moves())
    if game.paying and over_pays:
        payments = oracle.subsets(sorted(game.hand), len(game.hand))
        moves |= {("discard", cards, 0) for cards in payments if may_pay(cards, game.attack)}
    return moves


def fewest_jesters(game, over_pays=True):
    """That any win flips, or None if there is no win."""
    for allowed in range(game.jesters_left + 1):
        start = _copied(game)
        start.jesters_left = allowed
        if _can_win(start, over_pays, set()):
            return allowed
    return None


def _can_win(game, over_pays, seen):
    if game.is_won:
        return True
    state = (
        *map(frozenset, (game.hand, game.discard)),
        *(tuple(game.tavern), game.enemy, game.damage, game.attack, game.paying),
        *(game.jesters_left, game.shuffles, game.may_yield),
    )
    if state in seen:
        return False
    seen.add(state)
    for move in sorted(every_move(game, over_pays)):
        after = _copied(game)
        after.make(move)
        if _can_win(after, over_pays, seen):
            return True
    return False


def _copied(game):
    twin = copy.copy(game)
    twin.hands, twin.layer_of = [list(game.hand)], {}
    for pile in ("tavern", "castle", "discard", "plays", "turns"):
        setattr(twin, pile, list(getattr(game, pile)))
    return twin
