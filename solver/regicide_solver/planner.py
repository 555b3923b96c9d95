"""The discard planner: the ways to pay an attack with no card to spare (A1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from regicide_engine.cards import Card, cards_of, distinct_cards, mask_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import MAX_HAND
from regicide_engine.position.packing import listed_discards

DEFAULT_MAX_PLANS = 3
MAX_ATTACK = 1000
_LARGEST_REQUEST = 2**32 - 1


class DiscardObjective(Enum):
    """What makes one plan better than another. The other measure breaks ties."""

    FEWEST_CARDS = "fewest-cards"
    LEAST_VALUE = "least-value"


@dataclass(frozen=True, slots=True)
class DiscardPlan:
    """Cards that pay an attack, and their total value."""

    cards: tuple[Card, ...]
    value: int


def plan_discard(
    hand: Sequence[Card],
    attack: int,
    *,
    keep: Sequence[Card] = (),
    objective: DiscardObjective = DiscardObjective.FEWEST_CARDS,
    max_plans: int = DEFAULT_MAX_PLANS,
    cp_sat: bool = True,
) -> tuple[DiscardPlan, ...]:
    """The best ways to pay `attack` without touching `keep`, best first; none if it is unpayable.

    No plan holds a card that it could do without, so an attack of 0 has one plan, which is empty.
    Among plans that are equal on both measures, suits go in the order C, D, H, S.
    `cp_sat=False` gives the same plans without OR-Tools.
    """
    spendable = _spendable(hand, keep)
    attack = checked_number(attack, "attack", 0, MAX_ATTACK)
    checked_type(objective, "objective", DiscardObjective)
    max_plans = checked_number(max_plans, "max_plans", 1, _LARGEST_REQUEST)

    def rank(plan: DiscardPlan) -> tuple[int, int]:
        if objective is DiscardObjective.FEWEST_CARDS:
            return len(plan.cards), plan.value
        return plan.value, len(plan.cards)

    discards = map(cards_of, covers(spendable, attack, cp_sat=cp_sat))
    plans = [DiscardPlan(cards, sum(card.value for card in cards)) for cards in discards]
    return tuple(sorted(plans, key=rank)[:max_plans])


def covers(hand: int, attack: int, *, cp_sat: bool) -> list[int]:
    """Every discard that pays `attack` with no card to spare, as rising masks.

    CP-SAT and the kernel give the same list. Only CP-SAT needs OR-Tools, which is slow to import.
    """
    if not cp_sat:
        return listed_discards(hand, attack)
    from regicide_solver.cp_sat import solved_discards

    return solved_discards(hand, attack)


def _spendable(hand: Sequence[Card], keep: Sequence[Card]) -> int:
    held = distinct_cards(hand, "hand")
    if len(held) > MAX_HAND:
        raise InputError("hand", f"has {len(held)} cards, but no hand holds more than {MAX_HAND}")
    hand_mask, keep_mask = mask_of(held), mask_of(distinct_cards(keep, "keep"))
    if missing := cards_of(keep_mask & ~hand_mask):
        raise InputError("keep", f"{missing[0]} is not in the hand")
    return hand_mask & ~keep_mask
