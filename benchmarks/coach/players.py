"""Good players with one bad habit each, told in plain facts and not by the coach's ideas."""

from collections.abc import Callable

from regicide_engine import Move, MoveKind, Position
from regicide_engine.cards import JESTER
from regicide_engine.kernel.constants import DIAMONDS, HEARTS, SPADES
from regicide_solver import Limit, Recommendation, Solver
from regicide_solver.bots import Bot
from regicide_solver.reasons.lines import cards_in
from regicide_solver.theme import Theme

Urge = Callable[[Position, Recommendation], bool]
"""Whether the player is drawn to a move. They make the best such move, if there is one."""
_EVERY_MOVE, _LOW_HAND = 2000, 3


def _pays_with_diamonds(_: Position, row: Recommendation) -> bool:
    return row.move.kind is MoveKind.DISCARD and bool(cards_in(row.move.cards, DIAMONDS))


def _pays_with_the_highest(position: Position, row: Recommendation) -> bool:
    highest = max(position.hand, key=lambda card: card.value, default=None)
    return row.move.kind is MoveKind.DISCARD and highest in row.move.cards


def _uses_jesters_early(position: Position, row: Recommendation) -> bool:
    if row.move.kind is MoveKind.FLIP_JESTER:
        return len(position.hand) <= _LOW_HAND
    return row.move.kind is MoveKind.PLAY and JESTER in row.move.cards


def _draws_late(position: Position, row: Recommendation) -> bool:
    return len(position.hand) > _LOW_HAND and _avoids(DIAMONDS)(position, row)


def _avoids(suit: int) -> Urge:
    return lambda _, row: row.move.kind is MoveKind.PLAY and not cards_in(row.move.cards, suit)


HABITS: dict[Theme, Urge] = {
    Theme.KEEP_A_DIAMOND: _pays_with_diamonds,
    Theme.EXACT_KILL: lambda _, row: row.move.kind is MoveKind.PLAY and not row.effects.exact_kill,
    Theme.SAVE_THE_JESTER: _uses_jesters_early,
    Theme.REFILL_IN_TIME: _draws_late,
    Theme.SHIELD_EARLY: _avoids(SPADES),
    Theme.HEAL_THE_TAVERN: _avoids(HEARTS),
    Theme.KEEP_STRONG_CARDS: _pays_with_the_highest,
    Theme.MIND_THE_IMMUNITY: lambda _, row: row.effects.power_blocked,
}


def good_player(solver: Solver, urge: Urge | None = None, simulations: int = 0) -> Bot:
    """Seat 0 gives in to the urge, unless the move loses at once or another wins."""

    def choose(position: Position, seat: int) -> Move:
        has_urge = urge is not None and seat == 0
        rows = solver.recommend(
            position,
            limit=Limit(simulations=simulations),
            top=_EVERY_MOVE if has_urge else 1,
            seed=1,
            is_complete=True,
        ).recommendations
        if urge is None or not has_urge or rows[0].effects.wins_game:
            return rows[0].move
        urged = (row for row in rows if urge(position, row) and not row.effects.loses_game)
        return next(urged, rows[0]).move

    return choose
