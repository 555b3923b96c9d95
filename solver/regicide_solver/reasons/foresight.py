"""The ideas that are about what a move and its payment set up for the next turn."""

from collections.abc import Callable

from regicide_engine import Effects, Move, MoveKind
from regicide_engine.cards import format_cards
from regicide_engine.kernel.constants import DIAMONDS
from regicide_solver.reasons.deeds import waste_no_diamond
from regicide_solver.reasons.lines import Line, Merit

_USUAL_DRAW = 3


def set_up_a_kill(line: Line) -> Merit:
    most, play = _best_play(line, lambda does: does.defeats_enemy + does.exact_kill)
    worse = ("sets up no kill", "sets up no exact kill", "")[most] * bool(line.next_plays)
    if not play or not (does := line.next_plays[play]).defeats_enemy:
        return Merit(most, "", worse)
    left, cards = line.effects.enemy_health_left, format_cards(play.cards)
    opening = f"leaves {line.enemy} on {left}, so" if line.effects.damage else "makes sure that"
    better = f"{opening} {cards} kills{' exactly' * does.exact_kill} next turn"
    return Merit(1 + does.exact_kill, better, worse)


def make_room(line: Line) -> Merit:
    most, play = _best_play(line, lambda does: does.cards_drawn)
    if not play:
        amount = bool(line.kept_of(DIAMONDS)) * _USUAL_DRAW
        return Merit(amount, "", waste_no_diamond(line).if_worse)
    drawn, cards = line.next_plays[play].cards_drawn, format_cards(play.cards)
    worse = f"lets you draw at most {most} next turn" if most else "leaves no draw for next turn"
    return Merit(most, f"leaves room for {cards} to draw {drawn} next turn" * bool(drawn), worse)


def ready_a_shield(line: Line) -> Merit:
    due = line.attack_left
    most, play = _best_play(line, lambda does: min(does.shield_added, due))
    worse = f"lets you cut the attack only to {due - most}" if most else "keeps no shield"
    if not play or not (cut := min(line.next_plays[play].shield_added, due)):
        return Merit(most, "", f"{worse} for next turn" * bool(line.next_plays and most < due))
    better = f"lets {format_cards(play.cards)} cut the attack to {due - cut} next turn"
    return Merit(most, better, f"{worse} for next turn" * (most < due))


def last_another_turn(line: Line) -> Merit:
    worth = sum(card.value for card in line.kept)
    can_go_on = any(
        does.own_cards_drawn or does.attack_to_pay <= worth - sum(c.value for c in play.cards)
        for play, does in line.next_plays.items()
        if play.kind is not MoveKind.FLIP_JESTER
    )
    if line.next_plays and not can_go_on:
        return Merit(-1, "", "leaves too little to play and pay next turn")
    return Merit(0, "leaves you a way through the next turn" * can_go_on)


def _best_play(line: Line, measure: Callable[[Effects], int]) -> tuple[int, Move | None]:
    """The most that any next play achieves; and the search's play, or else one that achieves it."""
    plays = {play: does for play, does in line.next_plays.items() if play.kind is MoveKind.PLAY}
    best = max(plays, key=lambda play: (measure(plays[play]), -len(play.cards)), default=None)
    planned = line.advised.planned_play or best
    return 0 if best is None else measure(plays[best]), planned if planned in plays else None
