"""The move that a player would think of first."""

from regicide_engine import Move, Position


def obvious_move(position: Position) -> Move | None:
    """The cheapest payment; or else the cheapest kill, exact if it can be; or the hardest hit."""
    effects = {move: position.effects(move) for move in position.legal_moves()}

    def appeal(move: Move) -> tuple[int, ...]:
        does, spent = effects[move], sum(card.value for card in move.cards)
        damage = min(does.damage, position.health_left)
        return damage, does.exact_kill, -spent, -len(move.cards)

    sound = (move for move in effects if move.cards and not effects[move].loses_game)
    return max(sound, key=appeal, default=None)
