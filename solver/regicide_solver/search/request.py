"""Checks a request to the solver."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from regicide_engine.bridge import listed_moves, record_of
from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.deal import MAX_SEED
from regicide_engine.errors import IllegalMoveError, InputError
from regicide_engine.kernel.entry import find_moves
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import MoveList
from regicide_engine.legality import checked_move
from regicide_engine.move import Move
from regicide_engine.position.fields import Position
from regicide_engine.position.resolve import resolve
from regicide_engine.position.view import View
from regicide_solver.advice import (
    DEFAULT_MILLIS,
    DEFAULT_TOP,
    MAX_NAMED_MOVES,
    MAX_THREADS,
    Limit,
    Objective,
)
from regicide_solver.search.objectives import check_objective

_MAX_TOP = 2**32 - 1
_DRAWN_SEED_BITS = 32
"""Few enough to retype, and to survive a JSON number."""


@dataclass(slots=True, kw_only=True)
class Question:
    """A checked request."""

    view: View
    assumptions: tuple[str, ...]
    limit: Limit
    top: int
    objective: Objective
    seed: int
    named: tuple[int, ...]
    """Packed moves that are searched in every round, and listed whatever their rank."""
    only_named: bool
    threads: int
    should_stop: Callable[[], bool]
    spare_threads: Callable[[], int]


def checked_question(
    position: Position,
    limit: Limit = Limit(),
    top: int = DEFAULT_TOP,
    objective: Objective = Objective.WIN,
    seed: int | None = None,
    moves: Sequence[Move] = (),
    include: Sequence[Move] = (),
    threads: int = 1,
    should_stop: Callable[[], bool] | None = None,
    spare_threads: Callable[[], int] | None = None,
) -> Question:
    """Raises `InputError` for the first argument that cannot be used."""
    top = checked_number(top, "top", 1, _MAX_TOP)
    threads = checked_number(threads, "threads", 1, MAX_THREADS)
    if checked_type(limit, "limit", Limit) == Limit():
        limit = Limit(millis=DEFAULT_MILLIS)
    seed = secrets.randbits(_DRAWN_SEED_BITS) if seed is None else seed
    seed = checked_number(seed, "seed", 0, MAX_SEED)
    view, assumptions = resolve(position)
    check_objective(objective, view.players)
    named = (*_packed(moves, "moves", view), *_packed(include, "include", view))
    return Question(
        view=view,
        assumptions=assumptions,
        limit=limit,
        top=top,
        objective=objective,
        seed=seed,
        named=tuple(dict.fromkeys(named)),
        only_named=bool(moves),
        threads=threads,
        should_stop=should_stop or (lambda: False),
        spare_threads=spare_threads or (lambda: MAX_THREADS),
    )


def _packed(moves: Sequence[Move], field: str, view: View) -> list[int]:
    if not checked_items(moves, field, Move):
        return []
    if len(moves) > MAX_NAMED_MOVES:
        raise InputError(field, f"has {len(moves)} moves; {MAX_NAMED_MOVES} at most")
    board, hand, packed = record_of(view).board, view.hands[0], []
    legal: MoveList = new(MoveList)
    find_moves(board, hand, legal)
    for at, move in enumerate(moves):
        try:
            packed.append(checked_move(move, board, hand, listed_moves(legal)))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{field}[{at}]", error.reason) from None
    return packed
