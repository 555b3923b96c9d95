"""Random positions, with gaps of every kind, of which many are possible and some are not."""

import random
from contextlib import suppress

from regicide_engine import InputError, Layer, Partner, Phase, Position, Rules
from regicide_engine.cards import JESTER, cards_of
from regicide_engine.kernel.constants import HAND_LIMITS, JESTER_COUNTS, NUMBERS, ROYALS
from regicide_engine.position.view import view_of


def possible_positions(count, seed=0):
    """`count` random positions that `view_of` accepts."""
    rng = random.Random(seed)
    found = []
    while len(found) < count:
        position = _random_position(rng)
        with suppress(InputError):
            view_of(position)
            found.append(position)
    return found


def _random_position(rng):
    players = rng.randint(1, 4)
    limit = rng.choice([HAND_LIMITS[players - 1], rng.randint(1, 10)])
    royals = cards_of(ROYALS)
    beaten = rng.randrange(len(royals))
    jesters = [JESTER] * JESTER_COUNTS[players - 1] if players > 1 else []
    deck = [*cards_of(NUMBERS), *royals[:beaten], *jesters]
    rng.shuffle(deck)

    def take(size):
        return [deck.pop() for _ in range(min(size, len(deck)))]

    def some(cards):
        return cards[: rng.choice([0, len(cards), len(cards), rng.randint(0, len(cards))])]

    hand, table = take(rng.randint(0, limit)), take(rng.randint(0, 4))
    discard = some(take(rng.randint(0, 12)))
    partners, unseen = [], []
    for _ in range(players - 1):
        held = take(rng.randint(0, limit))
        known = some(held)
        unseen += held[len(known) :]
        partners.append(Partner(hand_size=len(held), known_cards=known, yielded=rng.random() < 0.3))
    tavern = []
    for size in [*rng.choices(range(6), k=rng.randint(0, 3)), rng.choice([0, 5, 54, 54])]:
        cards, drawn = take(size), some(unseen)
        unseen = unseen[len(drawn) :]
        tavern.append(Layer(size=len(cards), cards=some(cards + drawn)))
    return Position(
        players=players,
        hand=hand,
        enemy=royals[beaten],
        phase=rng.choice(list(Phase)),
        damage=rng.randint(0, 19),
        shield=rng.randint(0, 12),
        table=table,
        discard=discard,
        defeated=royals[:beaten],
        tavern=tavern if rng.random() < 0.8 else (),
        partners=partners if rng.random() < 0.9 else (),
        yielded=rng.random() < 0.3,
        immunity_cancelled=rng.random() < 0.3,
        pending_shield=rng.randint(0, 5),
        rules=Rules(hand_limit=limit, solo_yield=rng.random() < 0.3),
    )
