"""record.proto: a game from one seat."""

from regicide_api.v1 import record_pb2
from regicide_engine import InputError, Record, Turn
from regicide_engine.position.notation import check_version
from regicide_engine.record.fields import VERSION, check_length
from regicide_service.wire.fields import read_fields, write
from regicide_service.wire.game import read_move, read_state, write_state


def read_record(message: record_pb2.GameRecord) -> Record:
    """Read the cards and moves. Whether they keep the rules is the engine's to judge."""
    if message.HasField("version"):
        check_version(message.version, VERSION)
    check_length(len(message.turns))
    if not message.HasField("start"):
        raise InputError("start", "is required")
    given = read_fields(message, start=read_state, turns=_read_turn, title=str)
    given.pop("version", None)
    return Record(**given)


def _read_turn(message: record_pb2.Turn) -> Turn:
    if not message.HasField("move"):
        raise InputError("move", "is required")
    return Turn(**read_fields(message, move=read_move))


def write_record(record: Record) -> record_pb2.GameRecord:
    return write(record_pb2.GameRecord, record, version=VERSION, start=write_state(record.start))
