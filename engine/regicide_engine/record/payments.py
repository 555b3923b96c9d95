"""Payments that are entered a card at a time. In a record each is one move (A1)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from regicide_engine.cards import mask_of
from regicide_engine.errors import InputError
from regicide_engine.move import Move, MoveKind
from regicide_engine.record.fields import Turn

if TYPE_CHECKING:
    from regicide_engine.record.moment import Moment


def is_discard(turn: Turn) -> bool:
    return turn.move.kind is MoveKind.DISCARD


def is_bare(turn: Turn) -> bool:
    """Whether the turn tells nothing that its move brought to light."""
    return turn == Turn(turn.move, seat=turn.seat, hinted=turn.hinted)


def is_part_payment(turn: Turn, moment: "Moment") -> bool:
    """Whether the turn's only fault is that it does not cover the attack yet."""
    cards = turn.move.cards
    return (
        is_discard(turn)
        and moment.is_paying
        and is_bare(turn)
        and turn.seat in (None, moment.seat)
        and sum(card.value for card in cards) < moment.attack
        and set(cards) <= set(moment.possible_cards())
    )


def joined(turns: Sequence[Turn], start: "Moment") -> Iterator[tuple[Turn, range]]:
    """Each whole turn, and which of `turns` it is made of. Faults are left for the rules to name.

    A discard is joined only to one that falls short, so that a forgotten play is still noticed.
    """
    moment: Moment | None = start
    end = 0
    while (first := end) < len(turns):
        turn, end = turns[first], first + 1
        while moment and end < len(turns) and (whole := _continued(turn, turns[end], moment)):
            turn, end = whole, end + 1
        yield turn, range(first, end)
        moment = moment and after(moment, turn)


def _continued(paid: Turn, more: Turn, moment: "Moment") -> Turn | None:
    if is_discard(more) and is_part_payment(paid, moment):
        cards = paid.move.cards + more.move.cards
        if mask_of(cards).bit_count() < len(cards):  # Naming the first cards again changes nothing.
            cards = tuple((Counter(paid.move.cards) | Counter(more.move.cards)).elements())
        seat = paid.seat if more.seat is None else more.seat
        whole = Move(MoveKind.DISCARD, cards)
        return replace(more, move=whole, seat=seat, hinted=paid.hinted or more.hinted)
    return None


def after(moment: "Moment", turn: Turn) -> "Moment | None":
    """None if the turn breaks a rule or lacks a fact."""
    with suppress(InputError):
        return moment.step(turn).after
    return None
