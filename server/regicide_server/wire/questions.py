"""From a request for advice to the solver's arguments."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypedDict

from regicide_api.v1 import record_pb2, solver_pb2
from regicide_engine import InputError, Move, Position
from regicide_engine.errors import NotYourTurnError, nested, within
from regicide_engine.position.resolve import resolve
from regicide_engine.record.fields import seat_name
from regicide_server.wire.fields import read_enum, read_optional
from regicide_server.wire.moves import read_move
from regicide_server.wire.record import read_record
from regicide_server.wire.states import read_state
from regicide_solver.advice import (
    DEFAULT_TOP,
    MAX_NAMED_MOVES,
    Advice,
    Limit,
    Objective,
    Stats,
    StopReason,
)

OBJECTIVES = {
    solver_pb2.OBJECTIVE_UNSPECIFIED: Objective.WIN,
    solver_pb2.OBJECTIVE_WIN: Objective.WIN,
    solver_pb2.OBJECTIVE_SILVER: Objective.SILVER,
    solver_pb2.OBJECTIVE_GOLD: Objective.GOLD,
    solver_pb2.OBJECTIVE_BEST_MEDAL: Objective.BEST_MEDAL,
}

AdviceRequest = solver_pb2.RecommendRequest | solver_pb2.StreamRecommendRequest


class Options(TypedDict):
    """The solver's keyword arguments."""

    limit: Limit
    top: int
    objective: Objective
    seed: int | None
    moves: tuple[Move, ...]
    threads: int


@dataclass(frozen=True, slots=True)
class Question:
    position: Position | None
    """None if a record ends in a win."""
    options: Options
    record_notes: tuple[str, ...] | None
    """What a record leaves unknown. None if the request has a state."""

    def already_won(self) -> Advice:
        stats = Stats(
            simulations=0,
            evaluations=0,
            elapsed_millis=0,
            stop_reason=StopReason.NO_LEGAL_MOVE,
            seed=self.options["seed"] or 0,
        )
        return Advice(
            recommendations=(), warnings=("No move to make: the game is won.",), stats=stats
        )

    def warnings(self, advice: Advice) -> tuple[str, ...]:
        """A record's notes replace those on its state, whose fields the client did not write."""
        if self.record_notes is None or self.position is None:
            return advice.warnings
        _, assumed = resolve(self.position)
        return (*self.record_notes, *(text for text in advice.warnings if text not in assumed))


def read_question(request: AdviceRequest) -> Question:
    options = Options(
        limit=read_limit(request.limit),
        top=request.top if request.HasField("top") else DEFAULT_TOP,
        objective=read_enum(request.objective, OBJECTIVES, "objective"),
        seed=read_optional(request, "seed"),
        moves=_read_moves(request),
        threads=request.threads if request.HasField("threads") else 1,
    )
    if request.HasField("record"):
        if request.HasField("state"):
            raise InputError("record", "give either this or state")
        with within("record"):
            return _about_record(request.record, options)
    if not request.HasField("state"):
        raise InputError("state", "is required, unless a record is given")
    with within("state"):
        return Question(read_state(request.state), options, None)


def read_limit(limit: solver_pb2.Limit) -> Limit:
    return Limit(
        millis=read_optional(limit, "millis"), simulations=read_optional(limit, "simulations")
    )


@contextmanager
def naming_the_state() -> Iterator[None]:
    """The solver names the position's fields without their parent."""
    try:
        yield
    except InputError as error:
        if re.split(r"\W", error.field)[0] in solver_pb2.RecommendRequest.DESCRIPTOR.fields_by_name:
            raise
        raise nested("state", error) from None


def _read_moves(request: AdviceRequest) -> tuple[Move, ...]:
    if len(request.moves) > MAX_NAMED_MOVES:
        raise InputError("moves", f"has {len(request.moves)} moves; {MAX_NAMED_MOVES} at most")
    moves = []
    for index, message in enumerate(request.moves):
        with within(f"moves[{index}]"):
            moves.append(read_move(message))
    return tuple(moves)


def _about_record(message: record_pb2.GameRecord, options: Options) -> Question:
    record = read_record(message)
    from regicide_engine.record.follower import Follower  # Loads Numba, unlike discard plans.

    follower = Follower(record)
    follower.check_complete()
    moment = follower.now
    if moment.is_won:
        return Question(None, options, ())
    if moment.seat:
        over = record.lost or moment.is_over
        cause = "the game is lost" if over else "there is advice only for your own"
        raise NotYourTurnError("", f"ends on {seat_name(moment.seat)}'s turn, and {cause}")
    return Question(moment.position(), options, follower.notes)
