"""Passes views and the effects of moves between Python values and the kernel's records."""

import threading
from collections.abc import Callable
from dataclasses import fields
from functools import lru_cache
from operator import itemgetter
from typing import Any, cast

import numpy as np

from regicide_engine.kernel.constants import (
    ENEMIES,
    JESTERS,
    MAX_PLAYERS,
)
from regicide_engine.kernel.entry import preview_move
from regicide_engine.kernel.records import layout, new
from regicide_engine.kernel.state import Board, MoveList, Outcome, SeatView
from regicide_engine.move import Effects
from regicide_engine.position.resolve import ResolvedRules
from regicide_engine.position.view import View

_EFFECTS = tuple(field.name for field in fields(Effects))
_REMEMBERED_EFFECTS = 4096
_IN_BOARD_ORDER: Callable[[dict[str, object]], tuple[object, ...]] = itemgetter(
    *layout(Board).names or ()
)


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.records = new(Board), new(Outcome)


_scratch = _Scratch()


def set_rules(board: Board, players: int, rules: ResolvedRules) -> None:
    """Writes the table size and the house rules."""
    board.players = players
    board.hand_limit = rules.hand_limit
    board.health_bonus = rules.health_bonus
    board.attack_bonus = rules.attack_bonus
    board.solo_yield = rules.solo_yield


def record_of(view: View) -> SeatView:
    """The view as the kernel reads it, with the mover in seat 0."""
    record: SeatView = new(SeatView)
    record.board = cast(Board, _board_of(view))
    hands, layers = record.hands, record.layers
    for seat, cards in enumerate(view.hands):
        hands[seat] = cards
    record.discard = view.discard
    record.unplaced = view.unplaced
    piles = (*view.layers, (view.discard_size, view.discard))
    record.blurred = any(size > cards.bit_count() for size, cards in piles)
    layers.count = len(view.layers)
    sizes, members = layers.sizes, layers.cards
    for place, (size, cards) in enumerate(reversed(view.layers)):
        sizes[place], members[place] = size, cards
    return record


def _board_of(view: View) -> tuple[object, ...]:
    """NumPy fills a record from one tuple far quicker than field by field."""
    return _IN_BOARD_ORDER(
        {
            "players": view.players,
            "hand_limit": view.hand_limit,
            "health_bonus": view.health_bonus,
            "attack_bonus": view.attack_bonus,
            "solo_yield": view.solo_yield,
            "seat": 0,
            "defeated": ENEMIES - 1 - view.castle.bit_count(),
            "enemy": view.enemy,
            "castle": view.castle,
            "paying": view.paying,
            "damage": view.damage,
            "shield": view.shield,
            "pending_shield": view.pending_shield,
            "immunity_cancelled": view.immunity_cancelled,
            "jesters_left": view.jesters_left,
            "yielded": sum([yielded << seat for seat, yielded in enumerate(view.yielded)]),
            "table": view.table,
            "tavern_size": sum([size for size, _ in view.layers]),
            "discard_size": view.discard_size,
            "hand_sizes": view.hand_sizes + (0,) * (MAX_PLAYERS - view.players),
        }
    )


def view_of(record: SeatView, jesters: int) -> View:
    """The reverse of `record_of`, for a game that is not won and has this many Jesters."""
    board, layers = record.board, record.layers
    players, viewer, yielded = int(board.players), int(record.seat), int(board.yielded)
    seats = [(viewer + steps) % players for steps in range(players)]
    hands, hand_sizes, sizes, members = record.hands, board.hand_sizes, layers.sizes, layers.cards
    return View(
        players=players,
        hand_limit=int(board.hand_limit),
        jesters=jesters,
        health_bonus=int(board.health_bonus),
        attack_bonus=int(board.attack_bonus),
        solo_yield=bool(board.solo_yield),
        enemy=int(board.enemy),
        castle=int(board.castle),
        paying=bool(board.paying and board.seat == viewer),
        damage=int(board.damage),
        shield=int(board.shield),
        pending_shield=int(board.pending_shield),
        immunity_cancelled=bool(board.immunity_cancelled),
        jesters_left=int(board.jesters_left),
        yielded=tuple(bool(yielded >> seat & 1) for seat in seats),
        hand_sizes=tuple(int(hand_sizes[seat]) for seat in seats),
        hands=tuple(int(hands[seat]) for seat in seats),
        table=int(board.table),
        discard=int(record.discard),
        discard_size=int(board.discard_size),
        layers=tuple((int(sizes[i]), int(members[i])) for i in reversed(range(layers.count))),
        unplaced=int(record.unplaced),
    )


def with_held_jester(move: int, hand: int) -> int:
    """A packed move names the first Jester; this swaps in the second if only that one is held."""
    held = hand & JESTERS
    if (move & JESTERS).bit_count() == held.bit_count() == 1:
        return move & ~JESTERS | held
    return move


def effects_of(board: Board, hand: int, move: int) -> Effects:
    """What a legal move by the holder of `hand` does."""
    return _effects(preview_move(board, hand, move, *_scratch.records))


@lru_cache(maxsize=_REMEMBERED_EFFECTS)
def _effects(facts: tuple[Any, ...]) -> Effects:
    return Effects(**dict(zip(_EFFECTS, facts, strict=True)))


def listed_moves(legal: MoveList) -> list[int]:
    """The packed moves of a list that the kernel has filled."""
    return list(np.asarray(legal.moves)[: legal.count].tolist())
