"""From the API's `Move` to the engine's, and back, with what a move does."""

from dataclasses import fields

from regicide_api.v1 import game_pb2
from regicide_engine import Effects, InputError, Move, MoveKind
from regicide_server.wire.fields import read_cards, read_enum, write_cards

_EFFECTS = tuple(field.name for field in fields(Effects))
_NUMBERS = {kind: game_pb2.MoveKind.Value(f"MOVE_KIND_{kind.name}") for kind in MoveKind}
_KINDS = {number: kind for kind, number in _NUMBERS.items()}


def read_move(message: game_pb2.Move) -> Move:
    if message.kind == game_pb2.MOVE_KIND_UNSPECIFIED:
        raise InputError("kind", "is required, such as MOVE_KIND_PLAY")
    kind = read_enum(message.kind, _KINDS, "kind")
    return Move(kind, read_cards(message.cards, "cards"), message.next_player)


def write_move(move: Move) -> game_pb2.Move:
    message = game_pb2.Move()
    fill_move(message, move)
    return message


def fill_move(message: game_pb2.Move, move: Move) -> None:
    """In place, since a message that is built from others copies each of them."""
    message.kind, message.next_player = _NUMBERS[move.kind], move.next_player
    message.cards.extend(write_cards(move.cards))


def fill_effects(message: game_pb2.Effects, effects: Effects) -> None:
    message.SetInParent()
    for name in _EFFECTS:
        if value := getattr(effects, name):
            setattr(message, name, value)
