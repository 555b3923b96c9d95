"""The move that a player would think of first."""

from regicide_engine import Move, Position
from regicide_engine.position.packing import effects_by_move, pack_view
from regicide_engine.position.view import view_of


def obvious_move(position: Position) -> Move | None:
    """The cheapest payment; or else the cheapest kill, exact if it can be; or the hardest hit."""
    view, _ = view_of(position)
    effects, health = effects_by_move(pack_view(view).board, view.hands[0]), position.health_left

    def appeal(move: Move) -> tuple[int, ...]:
        does, spent = effects[move], sum(card.value for card in move.cards)
        damage = min(does.damage, health)
        return damage, does.exact_kill, -spent, -len(move.cards)

    sound = (move for move in effects if move.cards and not effects[move].loses_game)
    return max(sound, key=appeal, default=None)
