"""solver.proto: requests for advice, and their responses."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from regicide_api.v1 import game_pb2, record_pb2, solver_pb2
from regicide_engine import Follower, InputError, Phase, Position
from regicide_engine.errors import NotYourTurnError, nested, within
from regicide_engine.position.view import view_of
from regicide_engine.record.guesses import still_unknown
from regicide_engine.words import seat_name
from regicide_service.context import Context
from regicide_service.wire.fields import read_fields, read_limit, write
from regicide_service.wire.game import read_levels, read_move, read_moves, read_state, write_state
from regicide_service.wire.record import read_record
from regicide_solver import Advice, Objective, Options, StopReason
from regicide_solver.advice import MAX_NAMED_MOVES

_STATE_FIELDS = game_pb2.GameState.DESCRIPTOR.fields_by_name

AdviceRequest = solver_pb2.RecommendRequest | solver_pb2.StreamRecommendRequest
AdviceResponse = solver_pb2.RecommendResponse | solver_pb2.StreamRecommendResponse
Response = TypeVar("Response", bound=AdviceResponse)


@dataclass(slots=True)
class AdviceQuery:
    position: Position | None
    """None if a record ends in a win."""
    options: Options
    record_notes: tuple[str, ...] | None
    """What a record leaves unknown. None if the request has a state."""
    names: tuple[str, ...] = ()


def read_query(request: AdviceRequest, context: Context) -> AdviceQuery:
    options = Options(
        limit=read_limit(request.limit),
        should_stop=context.should_stop,
        spare_threads=lambda: context.spare_threads(request.threads - 1),
        **read_fields(request, objective=Objective, levels=read_levels, unaided_levels=read_levels),
    )
    query = _about_the_game(request, options)
    if request.moves or request.HasField("planned"):
        paying = query.position is not None and query.position.phase is Phase.DISCARD
        moves = read_moves(request.moves, "moves", MAX_NAMED_MOVES, paying=paying)
        with within("planned"):
            planned = (
                read_move(request.planned, paying=paying) if request.HasField("planned") else None
            )
        query.options = replace(query.options, moves=moves, planned=planned)
    return query


def _about_the_game(request: AdviceRequest, options: Options) -> AdviceQuery:
    if request.HasField("record"):
        if request.HasField("state"):
            raise InputError("record", "give either this or state")
        with within("record"):
            return _about_record(request.record, options)
    if not request.HasField("state"):
        raise InputError("state", "is required, unless a record is given")
    with within("state"):
        return AdviceQuery(read_state(request.state), options, None)


@contextmanager
def naming_the_state() -> Iterator[None]:
    """The solver names the position's fields without their parent."""
    try:
        yield
    except InputError as error:
        if re.split(r"[.\[]", error.field)[0] not in {"", *_STATE_FIELDS}:
            raise
        raise nested("state", error) from None


def _about_record(message: record_pb2.GameRecord, options: Options) -> AdviceQuery:
    follower = Follower(record := read_record(message))
    follower.check_complete()
    moment = follower.now
    if moment.is_won:
        return AdviceQuery(None, options, ())
    if moment.seat:
        over = record.lost or moment.is_over
        cause = "the game is lost" if over else "there is advice only for your own"
        raise NotYourTurnError(
            "", f"ends on {seat_name(moment.seat, record.names)}'s turn, and {cause}"
        )
    if (position := still_unknown(follower)) is not None:
        return AdviceQuery(position, options, (), record.names)
    options = replace(options, is_complete=True)
    return AdviceQuery(moment.position(), options, follower.notes, record.names)


def write_already_won(kind: type[Response], query: AdviceQuery) -> Response:
    stats = write(solver_pb2.SearchStats, query.options, stop_reason=StopReason.NO_LEGAL_MOVE)
    response = kind(warnings=["No move to make: the game is won."], stats=stats)
    if isinstance(response, solver_pb2.StreamRecommendResponse):
        response.final = True
    return response


def write_advice(
    kind: type[Response], query: AdviceQuery, advice: Advice, context: Context
) -> Response:
    reason = context.stop_reason or advice.stats.stop_reason  # The context says what interrupted.
    stats = write(solver_pb2.SearchStats, advice.stats, stop_reason=reason)
    if query.record_notes is None or query.position is None:
        return write(kind, advice, stats=stats)
    if advice.explanation:
        advice = replace(advice, explanation=advice.explanation.naming(query.names))
    # A record's notes replace those on its state, whose fields the client did not write.
    _, assumed = view_of(query.position)
    warnings = [*query.record_notes, *(text for text in advice.warnings if text not in assumed)]
    return write(kind, advice, stats=stats, warnings=warnings, state=write_state(query.position))
