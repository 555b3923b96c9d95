"""game.proto: states, moves and levels."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache

from regicide_api.v1 import game_pb2
from regicide_engine import InputError, Layer, Move, MoveKind, Partner, Phase, Position, Rules
from regicide_engine.errors import within
from regicide_engine.house_rules import OFFICIAL
from regicide_engine.record import turn_notation
from regicide_engine.record.ending import REMEMBERED_TURNS
from regicide_service.wire.fields import read_fields, write
from regicide_solver.levels import Levels, checked_level

_move = lru_cache(maxsize=REMEMBERED_TURNS)(Move)
"""A client sends its earlier moves again with each call, and they need no second check."""


def read_state(state: game_pb2.GameState) -> Position:
    """Read the cards and enums. Whether a game can hold the position is the engine's to judge."""
    if not state.enemy:
        raise InputError("enemy", "is required: the face-up royal, such as JH")
    given = read_fields(
        state,
        phase=Phase,
        tavern=lambda layer: Layer(**read_fields(layer)),
        partners=lambda partner: Partner(**read_fields(partner)),
        rules=read_rules,
    )
    health = given.pop("health", None)
    position = Position(**given)
    if health is None:
        return position
    return replace(position, damage=position.damage_leaving(health, state.damage or None))


def write_state(position: Position) -> game_pb2.GameState:
    return write(game_pb2.GameState, position, rules=write_rules(position.rules))


def read_rules(rules: game_pb2.HouseRules) -> Rules:
    given = read_fields(rules)
    return Rules(**given) if given else OFFICIAL


def write_rules(rules: Rules) -> game_pb2.HouseRules:
    """Only what departs from the official rules."""
    changed = (rule.name for rule in fields(Rules) if getattr(rules, rule.name) != rule.default)
    return game_pb2.HouseRules(**{name: getattr(rules, name) for name in changed})


def read_levels(levels: game_pb2.Levels) -> Levels:
    return Levels(**{name: checked_level(each, name) for name, each in read_fields(levels).items()})


def read_move(message: game_pb2.Move, *, paying: bool = False) -> Move:
    """`paying` says that an attack is due, so that a text of cards alone is a discard."""
    if message.text:
        if len(message.ListFields()) > 1:
            raise InputError("text", "give either this or kind and cards")
        with within("text"):
            return turn_notation.read_move(message.text, paying=paying)
    if message.kind == game_pb2.MOVE_KIND_UNSPECIFIED:
        raise InputError("kind", "is required, such as MOVE_KIND_PLAY")
    return _move(**read_fields(message, kind=MoveKind))


def check_count(messages: Sequence[game_pb2.Move], field: str, most: int) -> None:
    if len(messages) > most:
        raise InputError(field, f"has {len(messages):,} moves; {most:,} at most")


def read_moves(
    messages: Sequence[game_pb2.Move], field: str, most: int, *, paying: bool = False
) -> tuple[Move, ...]:
    check_count(messages, field, most)
    moves = []
    for index, message in enumerate(messages):
        with within(f"{field}[{index}]"):
            moves.append(read_move(message, paying=paying))
    return tuple(moves)


def write_move(move: Move) -> game_pb2.Move:
    return write(game_pb2.Move, move)
