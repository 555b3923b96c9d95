"""record.proto: a game from one seat."""

from regicide_api.v1 import record_pb2
from regicide_engine import Card, InputError, Record, Turn
from regicide_engine.errors import within
from regicide_engine.position.notation import check_version
from regicide_engine.record.fields import VERSION, check_length
from regicide_service.wire.fields import read_cards, read_optional, write_cards
from regicide_service.wire.game import fill_move, read_move, read_state, write_state


def read_record(message: record_pb2.GameRecord) -> Record:
    """Read the cards and moves. Whether they keep the rules is the engine's to judge."""
    if message.HasField("version"):
        check_version(message.version, VERSION)
    check_length(len(message.turns))
    if not message.HasField("start"):
        raise InputError("start", "is required")
    with within("start"):
        start = read_state(message.start)
    return Record(
        start=start,
        first_player=message.first_player,
        turns=tuple(_read_turn(turn, index) for index, turn in enumerate(message.turns)),
        lost=message.lost,
        title=message.title,
    )


def _read_turn(message: record_pb2.Turn, index: int) -> Turn:
    with within(f"turns[{index}].move"):
        if not message.HasField("move"):
            raise InputError("", "is required")
        move = read_move(message.move)
    with within(f"turns[{index}]"):
        return Turn(
            move,
            healed=read_cards(message.healed, "healed"),
            drawn=read_cards(message.drawn, "drawn"),
            revealed=Card.parse(message.revealed, "revealed") if message.revealed else None,
            seat=read_optional(message, "seat"),
            tavern_size=read_optional(message, "tavern_size"),
        )


def write_record(record: Record) -> record_pb2.GameRecord:
    message = record_pb2.GameRecord(
        version=VERSION,
        start=write_state(record.start),
        first_player=record.first_player,
        lost=record.lost,
        title=record.title,
    )
    for turn in record.turns:
        fill_turn(message.turns.add(), turn)
    return message


def fill_turn(message: record_pb2.Turn, turn: Turn) -> None:
    """In place, since a message that is built from others copies each of them."""
    fill_move(message.move, turn.move)
    message.healed.extend(write_cards(turn.healed))
    message.drawn.extend(write_cards(turn.drawn))
    if turn.revealed is not None:
        message.revealed = str(turn.revealed)
    if turn.seat is not None:
        message.seat = turn.seat
    if turn.tavern_size is not None:
        message.tavern_size = turn.tavern_size
