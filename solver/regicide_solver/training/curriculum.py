"""Which games self-play plays: mostly official ones, and some of every other kind."""

from typing import Protocol

from regicide_engine.kernel.constants import (
    ATTACK_BONUS_RANGE,
    CARDS,
    ENEMIES,
    HAND_LIMITS,
    HEALTH_BONUS_RANGE,
    JESTER_COUNTS,
    MAX_HAND,
    MAX_JESTERS,
    MAX_PLAYERS,
    NUMBERS,
    ROYALS,
)
from regicide_engine.kernel.intrinsics import copy_record, count
from regicide_engine.kernel.jit import compiled
from regicide_engine.kernel.knowledge import add_top_layer
from regicide_engine.kernel.rules import attack_due, health_left
from regicide_engine.kernel.sampling import pick, sample_world
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import Board, SeatView, World
from regicide_engine.kernel.world import shuffle_decks, start_game
from regicide_solver.kernel.players.dice import Dice, between, roll
from regicide_solver.levels import LAST_STEP

NEVER = 1 << 30

_HOUSE_RULES = 0.08
_WILD_RULES = 0.3
"""Of games with house rules. These take any setting that is allowed, and the rest a likely one."""
_RANDOM_START = 0.06
_BLURRED_SOLO, _BLURRED_TABLE = 0.17, 0.07
_SIZES_ONLY = 0.6
"""Of blurred games. The others lose track in mid-game, and still know an exactly killed royal."""
_NO_JESTER, _ONE_JESTER = 0.6, 0.45
"""Of solo games, and of the rest. Gold teaches most, as its games are the closest."""
_FOR_MEDALS = 0.45
_TWO_PLAYERS, _THREE_PLAYERS = 0.25, 0.3
"""Of games for a network that serves every table with partners, and of the rest."""
_TWO_PLAYERS_AT_LEVELS, _ALL_JESTERS_AT_LEVELS = 0.38, 0.7
_HINTED, _UNAIDED, _ADVISED_PARTNERS = 0.62, 0.55, 0.4
"""Of games at levels with partners, each of those that the shares before it leave."""
_LEVEL_SKEW = 1.4
"""Most tables are weak, so low levels are drawn more often."""
_LATEST_BLUR = 40
_HAND_PICK, _TAVERN_PICK = -8, -9  # shuffle numbers that nothing else uses

ANY_TABLE = 0
"""In place of a number of players: two to four."""


class Lesson(Protocol):
    """How one game is to be played."""

    is_usual: bool  # the rules and the start
    official: bool  # the view too; only such games count in the win rate
    at_levels: bool  # set for the whole run
    for_medals: bool
    blur_from: int  # a move number
    sizes_only: bool
    advised: int  # the seat whose level is `own_level`
    own_level: int  # as a step
    partner_level: int


@compiled
def set_up(dice: Dice, players: int, world: World, view: SeatView, lesson: Lesson) -> None:
    """Deals a game. Its seed is 64 random bits, so it is none of the small seeds of reports."""
    board = world.board
    if players == ANY_TABLE:
        two_players = _TWO_PLAYERS_AT_LEVELS if lesson.at_levels else _TWO_PLAYERS
        players = 2 if roll(dice) < two_players else 3 if roll(dice) < _THREE_PLAYERS else 4
    blurred = roll(dice) < (_BLURRED_SOLO if players == 1 else _BLURRED_TABLE)
    house_rules, random_start = roll(dice) < _HOUSE_RULES, roll(dice) < _RANDOM_START
    lesson.is_usual = not (house_rules or random_start)
    lesson.official = lesson.is_usual and not blurred
    lesson.for_medals = players == 1 and not blurred and roll(dice) < _FOR_MEDALS
    lesson.sizes_only = blurred and roll(dice) < _SIZES_ONLY
    lesson.blur_from = between(dice, 0, _LATEST_BLUR) if blurred else NEVER
    if lesson.sizes_only:
        lesson.blur_from = 0
    board.players, board.hand_limit = players, HAND_LIMITS[players - 1]
    board.health_bonus = board.attack_bonus = 0
    board.solo_yield = False
    jesters = JESTER_COUNTS[players - 1]
    if players == 1 and lesson.at_levels:
        lesson.for_medals = False
        jesters = MAX_JESTERS if roll(dice) < _ALL_JESTERS_AT_LEVELS else between(dice, 0, 1)
    elif players == 1 and blurred:
        jesters = between(dice, 0, MAX_JESTERS)
    elif players == 1:
        jesters = 0 if roll(dice) < _NO_JESTER else 1 if roll(dice) < _ONE_JESTER else 2
    if house_rules:
        jesters = _change_rules(dice, board, jesters)
    world.seed = split_mix(dice.seed, 0)
    shuffle_decks(world, jesters)
    start_game(world)
    if random_start and board.hand_limit * players < count(NUMBERS):
        _jump_ahead(dice, world, view)


@compiled
def choose_levels(dice: Dice, players: int, lesson: Lesson) -> None:
    """Mostly one hinted seat among people, or a table of equals."""
    level, other = _some_level(dice), _some_level(dice)
    lesson.advised = between(dice, 0, players - 1)
    if players == 1:
        lesson.own_level, lesson.partner_level = level, 0
    elif roll(dice) < _HINTED:
        lesson.own_level, lesson.partner_level = 0, level
    elif roll(dice) < _UNAIDED:
        lesson.own_level = lesson.partner_level = level
    else:
        lesson.own_level = level
        lesson.partner_level = 0 if roll(dice) < _ADVISED_PARTNERS else other


@compiled
def _some_level(dice: Dice) -> int:
    return 1 + int(LAST_STEP * roll(dice) ** _LEVEL_SKEW)


@compiled
def _change_rules(dice: Dice, board: Board, jesters: int) -> int:
    is_wild, most_cards = roll(dice) < _WILD_RULES, min(MAX_HAND, count(NUMBERS) // board.players)
    if roll(dice) < 0.5:
        near = board.hand_limit + between(dice, -2, 2)
        board.hand_limit = between(dice, 1, most_cards) if is_wild else near
    if roll(dice) < 0.35:
        least, most = HEALTH_BONUS_RANGE if is_wild else (-10, 15)
        board.health_bonus = between(dice, least, most)
    if roll(dice) < 0.35:
        least, most = ATTACK_BONUS_RANGE if is_wild else (-5, 6)
        board.attack_bonus = between(dice, least, most)
    board.solo_yield = board.players == 1 and roll(dice) < 0.4
    return between(dice, 0, jesters) if board.players > 1 else jesters


@compiled
def _jump_ahead(dice: Dice, world: World, view: SeatView) -> None:
    """Replaces a new game by a position such as people type, which play might never reach."""
    board = view.board
    copy_record(board, world.board)
    board.defeated = between(dice, 0, ENEMIES - 1)
    board.enemy = world.enemies[board.defeated]
    beaten = 0
    for i in range(board.defeated):
        beaten |= 1 << world.enemies[i]
    board.castle = ROYALS & ~beaten & ~(1 << board.enemy)
    if roll(dice) < 0.6:
        board.damage = between(dice, 0, health_left(board) - 1)
        board.shield = between(dice, 0, attack_due(board)) if roll(dice) < 0.5 else 0
    deck = beaten | world.layers.cards[0]
    _spread_cards(dice, deck if roll(dice) < 0.5 else deck & ~beaten, world, view)
    view.discard = deck & ~(view.hands[0] | view.unplaced | view.layers.cards[0])
    board.discard_size = count(view.discard)
    sample_world(view, world.seed, world)


@compiled
def _spread_cards(dice: Dice, cards: int, world: World, view: SeatView) -> None:
    """Gives some of the cards to the mover, and some to the tavern and the partners."""
    board = view.board
    for seat in range(MAX_PLAYERS):
        view.hands[seat] = 0
    with_partners = 0
    for seat in range(board.players):
        board.hand_sizes[seat] = min(between(dice, 2, board.hand_limit + 2), board.hand_limit)
        with_partners += board.hand_sizes[seat] if seat else 0
    view.hands[0] = pick(world, cards, board.hand_sizes[0], _HAND_PICK)
    cards &= ~view.hands[0]
    board.tavern_size = min(between(dice, 1, CARDS), count(cards) - with_partners)
    unseen = pick(world, cards, board.tavern_size + with_partners, _TAVERN_PICK)
    view.seat = view.layers.count = view.unplaced = 0
    view.blurred = False
    add_top_layer(view.layers, board.tavern_size, unseen)
