"""What a move does, what a turn did and how a game ended, in a few words each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regicide_api.v1 import game_pb2
from regicide_engine import Card, Effects, Move, MoveKind, Turn
from regicide_engine.cards import SUIT_NAMES, format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import ENEMIES, RANKS
from regicide_engine.record.moment import Need, Step
from regicide_engine.words import move_name as move_name
from regicide_engine.words import move_words as move_words
from regicide_engine.words import plays_jester, seat_name, seat_title, who_goes_next

MEDALS = ("Gold", "Silver", "Bronze")
"""By the Jesters used (J4)."""

AnyEffects = Effects | game_pb2.Effects


def prospects(
    move: Move, effects: AnyEffects, enemy: Card, planned_discard: Sequence[str] | None = None
) -> Iterator[str]:
    """What a move of one's own would do and cost. An empty plan says that the hand cannot pay."""
    yield from deeds(move, effects, enemy)
    if plays_jester(move):
        yield who_goes_next(move)
    attack = effects.attack_to_pay
    if planned_discard:
        yield f"pay {attack} with {' '.join(planned_discard)}"
    elif attack and effects.loses_game:
        yield f"cannot pay {attack} from hand"
    elif attack and effects.own_cards_drawn:
        yield f"pay {attack} after the draw"
    elif attack:
        yield f"pay {attack}" if planned_discard is None else f"must flip a Jester to pay {attack}"
    elif move.kind is MoveKind.YIELD or (effects.damage and not effects.defeats_enemy):
        yield "nothing to pay"
    if effects.loses_game:
        yield "loses the game"


def deeds(move: Move, effects: AnyEffects, enemy: Card, seat: int = 0) -> Iterator[str]:
    """What the move itself does, when that seat makes it."""
    if move.kind is MoveKind.DISCARD:
        yield f"pays {sum(card.value for card in move.cards)}"
    if move.kind is MoveKind.FLIP_JESTER:
        yield "discards the hand"
    if effects.defeats_enemy:
        yield f"{effects.damage} damage"
        yield "exact kill" if effects.exact_kill else "kill"
    elif effects.damage:
        yield f"{effects.damage} damage ({effects.enemy_health_left} health left)"
    if effects.wins_game:
        yield "wins the game"
    if effects.cancels_immunity:
        yield "cancels immunity"
    if effects.power_blocked:
        yield f"{SUIT_NAMES[enemy // RANKS]} blocked"
    if effects.shield_added:
        yield f"shield +{effects.shield_added}"
    if effects.cards_healed:
        yield f"heals {effects.cards_healed}"
    if effects.cards_drawn:
        shared = not seat and effects.own_cards_drawn != effects.cards_drawn
        yield f"draws {effects.cards_drawn}" + f" ({effects.own_cards_drawn} for you)" * shared


def turn_sentence(step: Step, names: Sequence[str] = (), *, public: bool = False) -> str:
    """One turn, told to the record's owner. A public one leaves out the cards that they drew."""
    move, seat, drawn = step.turn.move, step.before.seat, step.turn.drawn
    # The owner's share of a draw shows in the cards that they drew.
    effects = replace(step.effects, own_cards_drawn=step.effects.cards_drawn)
    told = list(deeds(move, effects, step.before.enemy))
    if plays_jester(move):
        told.append(who_goes_next(move, seat, step.before.players, names))
    if drawn and not public:
        told.append(f"you drew {format_cards(drawn)}")
    return f"{seat_title(seat, names)}: {move_name(move)}{' - ' * bool(told)}{', '.join(told)}"


def chores(step: Step, names: Sequence[str] = ()) -> Iterator[str]:
    """What a turn makes a table do with its real cards, in order."""
    turn, effects, enemy = step.turn, step.effects, step.before.enemy
    if effects.wins_game:
        return
    if turn.move.kind is MoveKind.FLIP_JESTER:
        yield "Discard your whole hand."
    if healed := effects.cards_healed:
        yield f"Shuffle the discard pile, and put {counted(healed, 'card')} of it under the tavern."
    if (drawn := effects.cards_drawn) and step.before.players == 1:
        yield f"Draw {counted(drawn, 'card')}."
    elif drawn:
        first = seat_name(step.before.seat, names)
        yield f"Deal {counted(drawn, 'card')} in turn, starting with {first}. Skip full hands."
    if effects.defeats_enemy:
        place = "face down on top of the tavern" if effects.exact_kill else "on the discard pile"
        yield f"Put {enemy} {place}, and discard the cards played against it."
        yield "Turn up the next enemy."


def question(need: Need, turn: Turn) -> str:
    """What to ask of the player whose turn lacks a fact."""
    cards = "card" if need.count == 1 else f"{need.count} cards"
    besides = f" besides {format_cards(turn.drawn)}" * bool(turn.drawn)
    return {
        "healed": f"The {cards} that Hearts returned",
        "drawn": f"The {cards} you drew{besides}",
        "revealed": "The next enemy",
    }[need.fact.value]


def result(enemies_defeated: int, jesters_used: int, players: int) -> str:
    """How a game ended."""
    if enemies_defeated < ENEMIES:
        return f"Lost with {enemies_defeated} of {ENEMIES} enemies defeated"
    return "Won" if players > 1 else f"Won with {MEDALS[jesters_used]}"
