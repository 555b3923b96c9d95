"""The requests to send: positions from games that the solver plays, at every table size."""

import functools
import random
from itertools import cycle, islice

from benchmarks.speed import positions_of
from regicide_api.v1 import game_pb2, solver_pb2
from regicide_engine import Game, Position
from regicide_service.wire.fields import write_cards
from regicide_service.wire.game import read_state, write_state
from regicide_solver import Limit, Solver, StopReason

POSITIONS_PER_TABLE = 50
OPENING = write_state(Position.parse("hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"))


@functools.cache
def solver() -> Solver:
    return Solver()


@functools.cache
def positions() -> list[Position]:
    """Only those that keep a search busy, unlike one with a move that wins at once."""
    found = [p for n in range(1, 5) for p in positions_of(solver(), n, POSITIONS_PER_TABLE)]
    random.Random(0).shuffle(found)
    return [position for position in found if _needs_search(position)]


def _needs_search(position: Position) -> bool:
    advice = solver().recommend(position, limit=Limit(simulations=0), top=1)
    return advice.stats.stop_reason is StopReason.SIMULATIONS


def hints(count: int, **limit: int) -> list[solver_pb2.RecommendRequest]:
    requests = (
        solver_pb2.RecommendRequest(
            state=write_state(position), limit=solver_pb2.Limit(**limit), seed=1
        )
        for position in positions()
    )
    return list(islice(cycle(requests), count))


def long_search(millis: int) -> solver_pb2.RecommendRequest:
    return solver_pb2.RecommendRequest(state=OPENING, limit=solver_pb2.Limit(millis=millis))


def is_legal(request: solver_pb2.RecommendRequest, response: solver_pb2.RecommendResponse) -> bool:
    """Whether there is advice, and the rules allow every move of it."""
    legal = {
        (f"MOVE_KIND_{move.kind.name}", move.next_player, *sorted(write_cards(move.cards)))
        for move in Game.sample(read_state(request.state), 0).legal_moves()
    }
    moves = [advised.move for advised in response.recommendations]
    advised = {(game_pb2.MoveKind.Name(m.kind), m.next_player, *sorted(m.cards)) for m in moves}
    return bool(advised) and advised <= legal
