"""The network's inputs: groups of one-hot features. Changing them needs a new weights format.

A group has one or two axes. An index past either end of an axis counts as that end.
"""

from ctypes import c_int16
from typing import Annotated, NamedTuple, Protocol

from regicide_engine.kernel.constants import (
    ACE_PARTNER_LIMIT,
    CARDS,
    ENEMIES,
    MAX_HAND,
    MAX_PLAYERS,
    MAX_SET_LIMIT,
    SUITS,
)
from regicide_engine.kernel.intrinsics import lowest, without_lowest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Array
from regicide_solver.kernel.net.sizes import LAST_STEP


class Group(NamedTuple):
    """Where a group's features lie among all inputs."""

    start: int
    rows: int
    columns: int


_groups = [Group(0, 0, 0)]


def _group(rows: int, columns: int = 1) -> Group:
    last = _groups[-1]
    _groups.append(Group(last.start + last.rows * last.columns, rows, columns))
    return _groups[-1]


PARTNERS = MAX_PLAYERS - 1
DEPTH_CLASSES = 7
TAKEN_CLASSES = 5
ENEMY_UNKNOWN, ENEMY_NOT_IMMUNE, ENEMY_KINDS = range(SUITS, SUITS + 3)
"""The kinds of enemy, after one for each suit."""

# The same for every move of a decision.
TABLE_KIND = _group(MAX_PLAYERS, 2)  # players, blurred; always on, so it is also the bias
HAND_LIMIT = _group(MAX_HAND + 1)
HEALTH_BONUS = _group(9)
ATTACK_BONUS = _group(9)
PARTNER_CARD = _group(PARTNERS, CARDS)
UNPLACED_CARD = _group(2, CARDS)  # blurred
PARTNER_DIAMONDS = _group(PARTNERS, 10)

# The tavern once the move's cards are drawn.
TAVERN_CARD = _group(DEPTH_CLASSES + TAKEN_CLASSES, CARDS)
NEAR_DIAMONDS = _group(10)
SOON_DIAMONDS = _group(14)
SOON_HEARTS = _group(14)
SOON_VALUE = _group(24)
TAVERN_DIAMONDS = _group(14)
TAVERN_HEARTS = _group(14)
TAVERN_VALUE = _group(40)

# The enemy after the move.
ENEMY = _group(ENEMIES, ENEMY_KINDS)
SUITS_TO_COME = _group(ENEMIES // SUITS, 1 << SUITS)
HEALTH = _group(2, 48)  # immune to Clubs
ATTACK = _group(2, 26)  # still to be paid
PENDING_SHIELD = _group(21)
EXACT_KILL_OF = _group(ENEMIES // SUITS, SUITS)
JESTERS_LEFT = _group(5, ENEMIES)  # 3 and 4 are 1 and 2 when playing for medals

# The mover's hand.
HAND_CARD = _group(2 * ENEMY_KINDS, CARDS)  # the kind of enemy, attack still to be paid
HAND_SIZE = _group(10, 9)  # known cards, cards to draw
SUIT_IN_HAND = _group(SUITS * 4, 10)  # suit and count, value
MARGIN = _group(2, 48)  # attack still to be paid, the hand's value less the attack
DIAMOND_RISK = _group(2, 11)  # holds a Diamond, the chance to draw none
HEARTS_TO_DRAW = _group(8)
KILL_OPTIONS = _group(2, 32)  # attack still to be paid, one bit per way to kill
OUT_OF_REACH = _group(32)  # health less the most damage of one play
UNSHIELDED = _group(21)  # attack less the best shield
BEST_DRAW = _group(2, 12)  # Diamonds are blocked
CARDS_TO_KILL = _group(2 * 4, 4)  # attack still to be paid and cards, ways to do it exactly
CARDS_TO_PAY = _group(2 * 5, 9)  # attack still to be paid and cards, the cards left after it
FIGHT_MARGIN = _group(2, 32)  # cards to draw, the hand's worth less all that the kill would take
FINISHERS_TO_DRAW = _group(6, 6)  # cards that would kill exactly, and at all

# The piles.
TAVERN_SIZE = _group(44)
DISCARD_SIZE = _group(44)
HEALED = _group(17)
HEALED_DIAMONDS = _group(12)
HEALED_VALUE = _group(14)
DISCARD_DIAMONDS = _group(14)
DISCARD_HEARTS = _group(14)
DISCARD_VALUE = _group(24)
TABLE_CARDS = _group(9, 4)  # cards, Diamonds among them

# The other seats.
NEXT_SEAT = _group(MAX_PLAYERS, 2)  # seats after the mover, may yield
YIELDED = _group(1 << MAX_PLAYERS)
PARTNER_HAND_SIZE = _group(PARTNERS * 3, 9)  # partner and cards to draw, size
PARTNER_MARGIN = _group(PARTNERS, 24)
PARTNER_KILL_OPTIONS = _group(32)
PARTNER_FINISHERS = _group(2 * 6, 6)  # as FINISHERS_TO_DRAW, for the next partner and the one after
PARTNERS_DIAMONDS = _group(3, 14)  # the mover's Diamonds, all partners' after the draw

# Who plays from here on. Only a network for levels has weights for these.
LEVEL_TILINGS = 4
"""A level is told in this many overlapping scales, each with bins of as many steps."""
LEVEL = _group(2 * LEVEL_TILINGS, LAST_STEP // LEVEL_TILINGS + 1)  # whose and which scale, bin
TABLE_LEVEL = _group(2 * MAX_PLAYERS, 5)  # whose and the players, a coarse bin

# What the cards kept could do next. Only a deep network has weights for these.
PROSPECTS = 5
CARD_PROSPECT = _group((SUITS + 1) * PROSPECTS, 16)  # suit or no power, and prospect; value left
AFFORDABLE_KILL = _group(2, 32)  # as KILL_OPTIONS, by the cards that the payment can spare
OVERPAYMENT = _group(2, 10)  # attack still to be paid, the least that paying it wastes
FIGHT = _group(2 * 11, 11)  # health and immune to Diamonds, attack
DIAMOND_RESERVE = _group(7, 16)  # the best Diamond that the payment can spare, the value left
SUPPLY = _group(ENEMIES, 12)  # enemies defeated, tavern size
UNPLAYABLE = _group(3)  # the payment needs some card, or a Diamond

# House rules. None of these is on in an official game, but for the first.
THRIFTY = _group(1)  # a Jester kept only breaks ties
HEALTH_RULE = _group(2, 60)  # a fine and a coarse scale of the bonus
ATTACK_RULE = _group(2, 31)  # likewise
CHANGED_SET = _group(MAX_SET_LIMIT + 1)  # each total that the limit newly bars or allows
BARRED_PARTNER = _group(ACE_PARTNER_LIMIT + 1)  # each value that may not go with an Ace
YIELD_RULE = _group(2, MAX_PLAYERS)  # never or after any play, players
LARGE_HEALTH = _group(17)  # by twos, beyond what HEALTH tells apart
LARGE_HAND = _group(MAX_PLAYERS, 4)  # seats after the mover, cards beyond eight

INPUTS = _group(0).start
MAX_ACTIVE = 188
"""Above one feature for each card plus a few for each group."""


class Features(Protocol):
    """The inputs that are on."""

    count: int
    active: Annotated[Array[int], c_int16, MAX_ACTIVE]


@compiled
def turn_on(out: Features, group: Group, row: int) -> None:
    """Turns on a feature of a group with one axis."""
    out.active[out.count] = group.start + min(max(row, 0), group.rows - 1)
    out.count += 1


@compiled
def turn_on_cell(out: Features, group: Group, row: int, column: int) -> None:
    """Turns on a feature of a group with two axes."""
    row = min(max(row, 0), group.rows - 1)
    column = min(max(column, 0), group.columns - 1)
    out.active[out.count] = group.start + row * group.columns + column
    out.count += 1


@compiled
def turn_on_cards(out: Features, group: Group, row: int, cards: int) -> None:
    """Turns on a feature for each card, in a group whose columns are cards or other bits."""
    start, place = group.start + row * CARDS, out.count
    while cards:
        out.active[place] = start + lowest(cards)
        place += 1
        cards = without_lowest(cards)
    out.count = place
