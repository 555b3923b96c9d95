"""What a person types during a game, as turns and as the facts that complete them."""

import re
from collections import Counter
from dataclasses import replace

from regicide_engine import Card, InputError, MoveKind, Turn
from regicide_engine.cards import JESTER, distinct_cards, format_cards
from regicide_engine.errors import quoted
from regicide_engine.record.fields import seat_name
from regicide_engine.record.moment import Need, Step
from regicide_engine.record.turn_notation import read_cards, read_turns

_LEFT = re.compile(r"(?:left|but|except)\b", re.IGNORECASE)
_FACT_WORD = re.compile(r"\A(?:drew|drawn?|healed|revealed|enemy)\b", re.IGNORECASE)


def turns(line: str, *, seat: int, players: int, paying: bool) -> list[Turn]:
    """Cards alone are what the mover has to give: a discard if an attack is due, or else a play."""
    _, typed = read_turns(line, bare=MoveKind.DISCARD if paying else MoveKind.PLAY)
    move = typed[0].move
    is_jester = move.kind is MoveKind.PLAY and move.cards == (JESTER,)
    if is_jester and players > 1 and "next" not in line.lower():
        choices = (f"'X next {n}' for {seat_name((seat + n) % players)}" for n in range(players))
        raise InputError("", f"say who goes next: {', '.join(choices)}")
    return typed


def with_fact(line: str, step: Step, need: Need) -> Turn:
    """The step's turn, with the answer to a question for this need."""
    read = {"healed": _healed, "drawn": _drawn, "revealed": _revealed}[need.fact.value]
    return read(line, step, need)


def _healed(line: str, step: Step, need: Need) -> Turn:
    """The cards that went under the tavern or, after `left`, those that stayed."""
    if not (left := _LEFT.match(line)):
        return replace(step.turn, healed=_cards(line))
    stayed, pile = Counter(_cards(line[left.end() :])), Counter(step.before.position().discard)
    if strays := stayed - pile:
        raise InputError("", f"{format_cards(strays)} is not known to be in the discard pile")
    if len(gone := tuple((pile - stayed).elements())) != need.count:
        reason = f"that leaves {len(gone)} known cards to return, not {need.count}"
        raise InputError("", reason)
    return replace(step.turn, healed=gone)


def _drawn(line: str, step: Step, need: Need) -> Turn:
    """Some or all of the cards drawn, with or without those that are known already."""
    typed, known = Counter(_cards(line)), Counter(step.turn.drawn)
    if not typed:
        raise InputError("", "type the cards that you drew")
    is_second_jester = typed.total() <= need.count and JESTER in typed & known
    cards = typed + known if is_second_jester else typed | known
    return replace(step.turn, drawn=tuple(cards.elements()))


def _revealed(line: str, step: Step, need: Need) -> Turn:
    """The enemy's card, or only its suit."""
    if card := of_suit(need.cards[0], _FACT_WORD.sub("", line)):
        return replace(step.turn, revealed=card)
    if len(cards := _cards(line)) != 1:
        choices = format_cards(need.cards)
        raise InputError("", f"expected one of {choices}, not {quoted(line)}")
    return replace(step.turn, revealed=cards[0])


def of_suit(like: Card, text: str) -> Card | None:
    """The card of the same rank, if the text is just a suit."""
    try:
        return Card.parse(f"{str(like)[:-1]} {text}")
    except InputError:
        return None


def _cards(line: str) -> tuple[Card, ...]:
    return distinct_cards(read_cards(_FACT_WORD.sub("", line), ""), "")
