"""A request to the solver: a position and its options, checked against each other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from regicide_engine import Position
from regicide_engine.errors import IllegalMoveError
from regicide_engine.move import Move
from regicide_engine.position.legality import checked_move
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import View, view_of
from regicide_solver.advice import DEFAULT_MILLIS, Limit
from regicide_solver.levels import Levels, level_warnings, seated
from regicide_solver.network.files import Weights
from regicide_solver.search.objectives import check_objective
from regicide_solver.search.options import Options, checked_seed

_DEFAULT_LIMIT = Limit(millis=DEFAULT_MILLIS)


@dataclass(slots=True)
class Request:
    """A checked position, with the options and what they leave to be worked out."""

    position: Position
    view: View
    notes: tuple[str, ...]
    """On the position."""
    level_notes: tuple[str, ...]
    options: Options
    limit: Limit
    seed: int
    named: tuple[int, ...]
    """Packed moves that are searched in every round, and listed whatever their rank."""
    planned: int | None
    top: int
    """How many of the best are listed. With 0, only the named moves are searched."""
    levels: Levels
    """Of the seats that there are."""
    cp_sat: bool
    """Whether CP-SAT lists the discards, or else the kernel."""
    share: float = 1.0
    """Of the caller's budget, where that is spread over several guesses at missing facts."""
    level_weights: Weights | None = None
    """With them, near-equal moves are ordered for a person."""

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.notes + self.level_notes


def checked_request(position: Position, options: Options, *, cp_sat: bool = False) -> Request:
    """Raises `InputError` for the first argument that cannot be used."""
    limit = options.limit
    if limit.millis is None and limit.simulations is None:
        limit = _DEFAULT_LIMIT
    seed = checked_seed(options.seed)
    view, notes = view_of(position)
    check_objective(options.objective, view.players)
    named = (*_packed(options.moves, "moves", view), *_packed(options.include, "include", view))
    planned = None
    if options.planned and not options.moves:
        with suppress(IllegalMoveError):  # The player has gone another way.
            (planned,) = _packed([options.planned], "planned", view)
            named = (*named, planned)
    levels = seated(options.levels, view.players)
    return Request(
        position=position,
        view=view,
        notes=notes,
        level_notes=tuple(level_warnings(levels)),
        options=options,
        limit=limit,
        seed=seed,
        named=tuple(dict.fromkeys(named)),
        planned=planned,
        top=0 if options.moves else options.top,
        levels=levels,
        cp_sat=cp_sat,
    )


def _packed(moves: Sequence[Move], field: str, view: View) -> list[int]:
    if not moves:
        return []
    board, hand, packed = pack_view(view).board, view.hands[0], []
    for at, move in enumerate(moves):
        try:
            packed.append(checked_move(move, board, hand))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{field}[{at}]", error.reason) from None
    return packed
