"""Which games self-play plays: about half official ones, and some of every other kind."""

from typing import Protocol

from regicide_engine.kernel.constants import (
    ACE_PARTNER_LIMIT,
    ATTACK_BONUS_RANGE,
    CARDS,
    ENEMIES,
    HAND_LIMITS,
    HEALTH_BONUS_RANGE,
    JESTER_COUNTS,
    MAX_HAND,
    MAX_JESTERS,
    MAX_PLAYERS,
    MAX_SET_LIMIT,
    NUMBERS,
    ROYALS,
    SET_LIMIT,
)
from regicide_engine.kernel.intrinsics import copy_record, count
from regicide_engine.kernel.knowledge import add_top_layer
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import attack_due, health_left
from regicide_engine.kernel.sampling import pick, sample_world
from regicide_engine.kernel.shuffle import split_mix
from regicide_engine.kernel.state import Board, SeatView, World
from regicide_engine.kernel.world import shuffle_decks, start_game
from regicide_solver.kernel.net.goal import TIE_BREAK
from regicide_solver.kernel.net.sizes import USUAL_ATTACK, USUAL_HAND_CHANGE, USUAL_HEALTH
from regicide_solver.kernel.players.dice import Dice, between, roll

NEVER = 1 << 30

_HOUSE_RULES, _HOUSE_RULES_AT_LEVELS = 0.45, 0.55
_WILD_RULES = 0.12
"""Of games with house rules. These take any setting that is allowed, and the rest a likely one."""
_ONE_RULE = 0.4
"""Of games with house rules. The others change a few rules, or most."""
_HAND, _JESTERS, _HEALTH, _ATTACK, _SETS, _ACES, _YIELDING, _RULES = range(8)
_NO_COMBINATION = 0.3
"""Of changed limits on sets or on an Ace's partner."""
_RANDOM_START = 0.06
_BLURRED_SOLO, _BLURRED_TABLE = 0.17, 0.12
_SIZES_ONLY = 0.6
"""Of blurred games. The others lose track in mid-game, and still know an exactly killed royal."""
_NO_JESTER, _ONE_JESTER = 0.6, 0.45
"""Of solo games, and of the rest. Gold teaches most, as its games are the closest."""
_FOR_MEDALS = 0.4
_TWO_PLAYERS, _THREE_PLAYERS = 0.5, 0.38
"""Of games for a network that serves every table with partners, and of the rest."""
_TWO_PLAYERS_AT_LEVELS, _ALL_JESTERS_AT_LEVELS = 0.38, 0.7
_OPENING_ONLY, _OPENING_MOVES = 0.65, 26
"""Of two-player games with the official rules, which are lost among the Jacks or not at all."""
_LATEST_BLUR = 40
_HAND_PICK, _TAVERN_PICK = -8, -9  # shuffle numbers that nothing else uses

ANY_TABLE = 0
"""In place of a number of players: two to four."""


class Lesson(Protocol):
    """How one game is to be played."""

    is_usual: bool  # the rules and the start
    official: bool  # the view too; only such games count in the win rate
    at_levels: bool  # set for the whole run
    jester_worth: float
    most_moves: int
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
    house_rules = roll(dice) < (_HOUSE_RULES_AT_LEVELS if lesson.at_levels else _HOUSE_RULES)
    random_start = roll(dice) < _RANDOM_START
    lesson.is_usual = not (house_rules or random_start)
    is_short = players == 2 and lesson.is_usual and not lesson.at_levels
    lesson.most_moves = _OPENING_MOVES if is_short and roll(dice) < _OPENING_ONLY else NEVER
    lesson.official = lesson.is_usual and not blurred and lesson.most_moves == NEVER
    lesson.sizes_only = blurred and roll(dice) < _SIZES_ONLY
    lesson.blur_from = between(dice, 0, _LATEST_BLUR) if blurred else NEVER
    if lesson.sizes_only:
        lesson.blur_from = 0
    board.players, board.hand_limit = players, HAND_LIMITS[players - 1]
    board.health_bonus = board.attack_bonus = board.set_bonus = board.ace_partner_bonus = 0
    board.solo_yield = board.never_yield = board.yield_after_play = False
    jesters = JESTER_COUNTS[players - 1]
    if players == 1 and lesson.at_levels:
        jesters = MAX_JESTERS if roll(dice) < _ALL_JESTERS_AT_LEVELS else between(dice, 0, 1)
    elif players == 1 and (blurred or house_rules):
        jesters = min(between(dice, 0, MAX_JESTERS + 1), MAX_JESTERS)
    elif players == 1:
        jesters = 0 if roll(dice) < _NO_JESTER else 1 if roll(dice) < _ONE_JESTER else 2
    if house_rules:
        jesters = _change_rules(dice, board, jesters)
    lesson.jester_worth = 0.0
    if players == 1 and jesters and not lesson.at_levels:
        lesson.jester_worth = 1.0 if roll(dice) < _FOR_MEDALS else TIE_BREAK
    world.shuffled.cuts = world.shuffled.sample = 0
    world.seed = split_mix(dice.seed, 0)
    shuffle_decks(world, jesters)
    start_game(world)
    if random_start and board.hand_limit * players < count(NUMBERS):
        _jump_ahead(dice, world, view)


@compiled
def _change_rules(dice: Dice, board: Board, jesters: int) -> int:
    """Returns the game's Jesters."""
    is_wild, surely = roll(dice) < _WILD_RULES, between(dice, 0, _RULES - 1)
    others = 0.0 if roll(dice) < _ONE_RULE else roll(dice)
    for rule in range(_RULES):
        if rule == surely or roll(dice) < others:
            _change_rule(dice, board, rule, is_wild)
            if rule == _JESTERS and board.players > 1:
                jesters = between(dice, 0, MAX_JESTERS)
    return jesters


@compiled
def _change_rule(dice: Dice, board: Board, rule: int, is_wild: bool) -> None:
    if rule == _HAND:
        near = board.hand_limit + between(dice, 1, USUAL_HAND_CHANGE) * (
            1 if roll(dice) < 0.5 else -1
        )
        most_cards = min(MAX_HAND, count(NUMBERS) // board.players)
        board.hand_limit = between(dice, 1, most_cards) if is_wild else near
    elif rule == _HEALTH:
        least, most = HEALTH_BONUS_RANGE if is_wild else USUAL_HEALTH
        board.health_bonus = between(dice, least, most)
    elif rule == _ATTACK:
        least, most = ATTACK_BONUS_RANGE if is_wild else USUAL_ATTACK
        board.attack_bonus = between(dice, least, most)
    elif rule == _SETS:
        board.set_bonus = _some_limit(dice, MAX_SET_LIMIT) - SET_LIMIT
    elif rule == _ACES:
        board.ace_partner_bonus = _some_limit(dice, ACE_PARTNER_LIMIT - 1) - ACE_PARTNER_LIMIT
    elif rule == _YIELDING:
        board.solo_yield = board.players == 1
        board.never_yield = board.players > 1 and roll(dice) < 0.65
        board.yield_after_play = board.players > 1 and not board.never_yield


@compiled
def _some_limit(dice: Dice, most: int) -> int:
    return 0 if roll(dice) < _NO_COMBINATION else between(dice, 1, most)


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
