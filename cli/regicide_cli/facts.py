"""What a move does, in a few words each."""

from collections.abc import Iterator, Sequence

from regicide_api.v1 import game_pb2
from regicide_engine import Card, parse_cards
from regicide_engine.cards import SUIT_NAMES
from regicide_engine.kernel.constants import RANKS


def facts(
    move: game_pb2.Move, effects: game_pb2.Effects, enemy: str, planned_discard: Sequence[str]
) -> Iterator[str]:
    """For a move that is advised."""
    yield from deeds(move, effects, enemy)
    if move.kind == game_pb2.MOVE_KIND_PLAY and "X" in move.cards:
        yield f"partner {move.next_player} goes next" if move.next_player else "you go next"
    yield from _attack_facts(move, effects, planned_discard)
    if effects.loses_game:
        yield "loses the game"


def deeds(move: game_pb2.Move, effects: game_pb2.Effects, enemy: str) -> Iterator[str]:
    """What the move itself does, whoever makes it."""
    if move.kind == game_pb2.MOVE_KIND_DISCARD:
        yield f"pays {sum(card.value for card in parse_cards(' '.join(move.cards)))}"
    if move.kind == game_pb2.MOVE_KIND_FLIP_JESTER:
        yield "discards the hand"
    yield from _damage_facts(effects)
    yield from _power_facts(effects, enemy)


def _damage_facts(effects: game_pb2.Effects) -> Iterator[str]:
    if effects.defeats_enemy:
        yield f"{effects.damage} damage"
        yield "exact kill" if effects.exact_kill else "kill"
    elif effects.damage:
        yield f"{effects.damage} damage ({effects.enemy_health_left} health left)"
    if effects.wins_game:
        yield "wins the game"


def _power_facts(effects: game_pb2.Effects, enemy: str) -> Iterator[str]:
    if effects.cancels_immunity:
        yield "cancels immunity"
    if effects.power_blocked:
        yield f"{SUIT_NAMES[Card.parse(enemy) // RANKS]} blocked"
    if effects.shield_added:
        yield f"shield +{effects.shield_added}"
    if effects.cards_healed:
        yield f"heals {effects.cards_healed}"
    if effects.cards_drawn:
        shared = effects.own_cards_drawn != effects.cards_drawn
        yield f"draws {effects.cards_drawn}" + (f" (you {effects.own_cards_drawn})" * shared)


def _attack_facts(
    move: game_pb2.Move, effects: game_pb2.Effects, planned_discard: Sequence[str]
) -> Iterator[str]:
    attack = effects.attack_to_pay
    if planned_discard:
        yield f"pay {attack} with {' '.join(planned_discard)}"
    elif attack and effects.loses_game:
        yield f"cannot pay {attack} from hand"
    elif attack and effects.own_cards_drawn:
        yield f"pay {attack} after the draw"
    elif attack:
        yield f"must flip a Jester to pay {attack}"
    elif move.kind == game_pb2.MOVE_KIND_YIELD or (effects.damage and not effects.defeats_enemy):
        yield "nothing to pay"
