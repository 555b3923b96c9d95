"""record.proto: a game from one seat."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from regicide_api.v1 import record_pb2
from regicide_engine import InputError, Record, Turn
from regicide_engine.position.notation import check_version
from regicide_engine.record.ending import REMEMBERED_TURNS
from regicide_engine.record.fields import VERSION, check_length
from regicide_engine.record.moment import Moment
from regicide_engine.record.payments import after
from regicide_service.wire.fields import read_fields, write
from regicide_service.wire.game import read_move, read_state, write_state

_turn = lru_cache(maxsize=REMEMBERED_TURNS)(Turn)


def read_record(message: record_pb2.GameRecord) -> Record:
    """Read the cards and moves. Whether they keep the rules is the engine's to judge."""
    if message.HasField("version"):
        check_version(message.version, VERSION)
    check_length(len(message.turns))
    if not message.HasField("start"):
        raise InputError("start", "is required")
    given = read_fields(message, start=read_state, turns=_read_turn, title=str, names=str)
    given.pop("version", None)
    record = Record(**given)
    if any(turn.move.text for turn in message.turns):
        with suppress(InputError):  # A fault of the start, which is named when the record is used.
            return replace(record, turns=_with_payments(record, message))
    return record


def _with_payments(record: Record, message: record_pb2.GameRecord) -> tuple[Turn, ...]:
    """The turns, with a text of cards alone read as a discard wherever an attack is due."""
    turns = list(record.turns)
    moment: Moment | None = Moment(record.start, record.first_player)
    for at, sent in enumerate(message.turns):
        if moment and moment.is_paying:
            with suppress(InputError):
                turns[at] = replace(turns[at], move=read_move(sent.move, paying=True))
        moment = moment and after(moment, turns[at])
    return tuple(turns)


def _read_turn(message: record_pb2.Turn) -> Turn:
    if not message.HasField("move"):
        raise InputError("move", "is required")
    return _turn(**read_fields(message, move=read_move))


def write_record(record: Record, known_turns: int = 0) -> record_pb2.GameRecord:
    """Without so many of its first turns."""
    start, turns = write_state(record.start), record.turns[known_turns:]
    return write(record_pb2.GameRecord, record, start=start, turns=turns)
