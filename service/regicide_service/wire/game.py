"""game.proto: states, moves and their effects."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache
from itertools import count
from operator import attrgetter
from typing import Any

from regicide_api.v1 import game_pb2
from regicide_engine import (
    Card,
    Effects,
    InputError,
    Layer,
    Move,
    MoveKind,
    Partner,
    Phase,
    Position,
    Rules,
)
from regicide_engine.errors import within
from regicide_engine.house_rules import OFFICIAL
from regicide_service.wire.fields import read_cards, read_enum, read_optional, write_cards

PHASES = {
    game_pb2.PHASE_UNSPECIFIED: Phase.PLAY,
    game_pb2.PHASE_PLAY: Phase.PLAY,
    game_pb2.PHASE_DISCARD: Phase.DISCARD,
}
_EFFECTS = tuple(field.name for field in fields(Effects))
_facts_of = attrgetter(*_EFFECTS)
_REMEMBERED_EFFECTS = 1024
_NUMBERS = {kind: game_pb2.MoveKind.Value(f"MOVE_KIND_{kind.name}") for kind in MoveKind}
_KINDS = {number: kind for kind, number in _NUMBERS.items()}


def read_state(state: game_pb2.GameState) -> Position:
    """Read the cards and enums. Whether a game can hold the position is the engine's to judge."""
    if not state.enemy:
        raise InputError("enemy", "is required: the face-up royal, such as JH")
    layers = tuple(map(_read_layer, state.tavern[:], count()))
    partners = tuple(map(_read_partner, state.partners[:], count()))
    position = Position(
        players=state.players if state.HasField("players") else 1,
        hand=read_cards(state.hand, "hand"),
        enemy=Card.parse(state.enemy, "enemy"),
        phase=read_enum(state.phase, PHASES, "phase"),
        damage=state.damage,
        shield=state.shield,
        table=read_cards(state.table, "table"),
        discard=read_cards(state.discard, "discard"),
        defeated=read_cards(state.defeated, "defeated"),
        tavern=layers,
        jesters_left=read_optional(state, "jesters_left"),
        partners=partners,
        yielded=state.yielded,
        immunity_cancelled=state.immunity_cancelled,
        pending_shield=state.pending_shield,
        rules=read_rules(state.rules),
    )
    if state.HasField("health"):
        return replace(position, damage=position.damage_leaving(state.health, state.damage or None))
    return position


def read_rules(rules: game_pb2.HouseRules) -> Rules:
    given = rules.ListFields()
    return Rules(**{field.name: value for field, value in given}) if given else OFFICIAL


def _read_layer(layer: game_pb2.TavernLayer, index: int) -> Layer:
    cards = read_cards(layer.cards, f"tavern[{index}].cards")
    return Layer(size=read_optional(layer, "size"), cards=cards)


def _read_partner(partner: game_pb2.Partner, index: int) -> Partner:
    return Partner(
        hand_size=read_optional(partner, "hand_size"),
        known_cards=read_cards(partner.known_cards, f"partners[{index}].known_cards"),
        yielded=partner.yielded,
    )


def write_state(position: Position) -> game_pb2.GameState:
    return game_pb2.GameState(
        players=position.players,
        hand=write_cards(position.hand),
        enemy=str(position.enemy),
        phase=game_pb2.PHASE_DISCARD if position.phase is Phase.DISCARD else game_pb2.PHASE_PLAY,
        damage=position.damage,
        shield=position.shield,
        table=write_cards(position.table),
        discard=write_cards(position.discard),
        defeated=write_cards(position.defeated),
        tavern=map(_write_layer, position.tavern),
        jesters_left=position.jesters_left,
        partners=map(_write_partner, position.partners),
        yielded=position.yielded,
        immunity_cancelled=position.immunity_cancelled,
        pending_shield=position.pending_shield,
        rules=write_rules(position.rules),
    )


def _write_layer(layer: Layer) -> game_pb2.TavernLayer:
    return game_pb2.TavernLayer(size=layer.size, cards=write_cards(layer.cards))


def _write_partner(partner: Partner) -> game_pb2.Partner:
    return game_pb2.Partner(
        hand_size=partner.hand_size,
        known_cards=write_cards(partner.known_cards),
        yielded=partner.yielded,
    )


def write_rules(rules: Rules) -> game_pb2.HouseRules:
    """Only what departs from the official rules."""
    changed = (rule.name for rule in fields(Rules) if getattr(rules, rule.name) != rule.default)
    return game_pb2.HouseRules(**{name: getattr(rules, name) for name in changed})


def read_move(message: game_pb2.Move) -> Move:
    if message.kind == game_pb2.MOVE_KIND_UNSPECIFIED:
        raise InputError("kind", "is required, such as MOVE_KIND_PLAY")
    kind = read_enum(message.kind, _KINDS, "kind")
    return Move(kind, read_cards(message.cards, "cards"), message.next_player)


def read_moves(messages: Sequence[game_pb2.Move], field: str, most: int) -> tuple[Move, ...]:
    if len(messages) > most:
        raise InputError(field, f"has {len(messages):,} moves; {most:,} at most")
    moves = []
    for index, message in enumerate(messages):
        with within(f"{field}[{index}]"):
            moves.append(read_move(message))
    return tuple(moves)


def write_move(move: Move) -> game_pb2.Move:
    message = game_pb2.Move()
    fill_move(message, move)
    return message


def fill_move(message: game_pb2.Move, move: Move) -> None:
    """In place, since a message that is built from others copies each of them."""
    message.kind = _NUMBERS[move.kind]
    message.cards.extend(write_cards(move.cards))
    if move.next_player:
        message.next_player = move.next_player


def fill_effects(message: game_pb2.Effects, effects: Effects) -> None:
    message.CopyFrom(_effects_message(_facts_of(effects)))


@lru_cache(maxsize=_REMEMBERED_EFFECTS)
def _effects_message(facts: tuple[Any, ...]) -> game_pb2.Effects:
    return game_pb2.Effects(**dict(zip(_EFFECTS, facts, strict=True)))
