"""Packs views into the kernel's records, and unpacks the moves and effects that it finds."""

import threading
from dataclasses import fields
from functools import lru_cache

from regicide_engine.house_rules import OFFICIAL, Rules
from regicide_engine.kernel.constants import ACE_PARTNER_LIMIT, ALL_CARDS, ENEMIES, SET_LIMIT
from regicide_engine.kernel.entry import (
    Preview,
    find_moves,
    find_spare_payments,
    left_to_pay,
    preview_move,
)
from regicide_engine.kernel.records import bytes_of, new
from regicide_engine.kernel.state import Board, MoveList, Outcome, SeatView
from regicide_engine.move import Effects, Move, unpack_move
from regicide_engine.position.view import View

_EFFECTS = tuple(field.name for field in fields(Effects))
_REMEMBERED_EFFECTS = 4096


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.trial = new(Board), new(Outcome)
        self.preview: Preview = new(Preview)
        self.legal: MoveList = new(MoveList)


_scratch = _Scratch()


def pack_rules(board: Board, players: int, rules: Rules) -> None:
    """Writes the table size and the house rules on a new board, where 0 stands for official."""
    board.players = players
    board.hand_limit = rules.hand_limit_for(players)
    if rules is OFFICIAL:
        return
    board.health_bonus = rules.enemy_health_bonus
    board.attack_bonus = rules.enemy_attack_bonus
    board.solo_yield = rules.solo_yield
    board.set_bonus = rules.set_limit - SET_LIMIT
    board.ace_partner_bonus = rules.ace_partner_limit - ACE_PARTNER_LIMIT
    board.never_yield = rules.never_yield
    board.yield_after_play = rules.yield_after_play


def pack_view(view: View) -> SeatView:
    """The view as the kernel reads it, with the mover in seat 0."""
    packed: SeatView = new(SeatView)
    board, layers = packed.board, packed.layers
    pack_rules(board, view.players, view.rules)
    board.enemy, board.castle, board.table = view.enemy, view.castle, view.table
    board.defeated = ENEMIES - 1 - view.castle.bit_count()
    board.damage, board.shield, board.pending_shield = view.damage, view.shield, view.pending_shield
    board.paying, board.immunity_cancelled = view.paying, view.immunity_cancelled
    board.jesters_left, board.discard_size = view.jesters_left, view.discard_size
    hands, hand_sizes, yielded = packed.hands, board.hand_sizes, 0
    for seat, cards in enumerate(view.hands):
        hands[seat], hand_sizes[seat] = cards, view.hand_sizes[seat]
        yielded |= view.yielded[seat] << seat
    sizes, contents, tavern_size = layers.sizes, layers.cards, 0
    blurred = view.discard_size > view.discard.bit_count()
    for place, (size, cards) in enumerate(reversed(view.layers)):
        sizes[place], contents[place], tavern_size = size, cards, tavern_size + size
        blurred |= size > cards.bit_count()
    board.yielded, board.tavern_size, layers.count = yielded, tavern_size, len(view.layers)
    packed.discard, packed.unplaced, packed.blurred = view.discard, view.unplaced, blurred
    return packed


def listed_moves(board: Board, hand: int) -> list[int]:
    """The packed moves of the player to move, but over-payments."""
    legal = _scratch.legal
    find_moves(board, hand, legal)
    return legal.moves[: legal.count]


def spare_payments(board: Board, hand: int) -> list[int]:
    """The packed discards that have a card to spare, and yet can be paid a card at a time (A1)."""
    legal = _scratch.legal
    find_moves(board, hand, legal)
    listed = legal.count
    find_spare_payments(hand, left_to_pay(board, 0) * board.paying, legal)
    return legal.moves[listed : legal.count]


def listed_discards(hand: int, attack: int) -> list[int]:
    """Every way to pay an attack with no card to spare, as rising masks."""
    board: Board = new(Board)
    board.paying, board.attack_bonus = True, attack - left_to_pay(board, 0)
    return sorted(move & ALL_CARDS for move in listed_moves(board, hand)) if attack else [0]


def effects_of(board: Board, hand: int, move: int) -> Effects:
    """What a legal move by the holder of `hand` does."""
    preview_move(board, hand, move, *_scratch.trial, preview := _scratch.preview)
    return _effects(bytes_of(preview))


def effects_by_move(board: Board, hand: int) -> dict[Move, Effects]:
    """For each of the `listed_moves`, in their order."""
    return {unpack_move(move): effects_of(board, hand, move) for move in listed_moves(board, hand)}


@lru_cache(maxsize=_REMEMBERED_EFFECTS)
def _effects(facts: bytes) -> Effects:
    preview: Preview = new(Preview, facts)
    return Effects(**{name: getattr(preview, name) for name in _EFFECTS})
