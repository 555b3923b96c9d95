"""Deals for the tests, and the replay of a line in the oracle."""

from regicide_engine import Deal, parse_cards
from tests import oracle
from tests.oracle import Oracle

NODES = 3_000_000
MEDALS = ("gold", "silver", "bronze")


def order_of(seed):
    """The tavern and the castle, by the oracle."""
    plain = Oracle(seed)
    return plain.hand + plain.tavern, [plain.enemy, *plain.castle]


TAVERN, CASTLE = order_of(7)
BARREN = sorted(TAVERN, key=lambda card: (card[-1] == "D", oracle.value(card), card))
"""Low cards on top and every Diamond at the bottom."""
BARREN_CASTLE = ["JC", "JH", "JS", "JD", *CASTLE[4:]]


def deal_of(tavern=TAVERN, castle=CASTLE, seed=0):
    return Deal(seed, parse_cards(" ".join(tavern)), parse_cards(" ".join(castle)))


def oracle_at_start(seed, tavern=None, castle=None, **rules):
    plain = Oracle(seed, **rules)
    if tavern:
        held = plain.hand_limit
        plain.hands, plain.tavern = [list(tavern[:held])], list(tavern[held:])
    if castle:
        plain.enemy, *plain.castle = castle
    return plain


def may_pay(cards, attack):
    """A1: a card at a time, the largest last."""
    values = sorted(map(oracle.value, cards))
    return sum(values[:-1]) < attack <= sum(values)


def replayed(plain, line):
    """Makes moves in the engine's notation, which must be legal. Returns how many over-paid."""
    over_payments = 0
    for text in line:
        verb, *cards = str(text).removesuffix(" jester").split()
        move = (verb, tuple(sorted(cards)), 0)
        if move not in plain.legal_moves():
            assert (verb, plain.paying) == ("discard", True)
            assert may_pay(cards, plain.attack)
            over_payments += 1
        plain.make(move)
    return over_payments


def medal_of(plain, line):
    replayed(plain, line)
    assert plain.is_won
    return MEDALS[plain.jesters_used]
