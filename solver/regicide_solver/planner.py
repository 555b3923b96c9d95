"""The discard planner: CP-SAT lists the ways to pay an attack with no card to spare (A1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import compress

from ortools.sat.python import cp_model

from regicide_engine.cards import Card, cards_of, distinct_cards, mask_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import MAX_HAND, MAX_MOVES

DEFAULT_MAX_PLANS = 3
MAX_ATTACK = 1000
_LARGEST_REQUEST = 2**32 - 1
_REMEMBERED_SOLVES = 8192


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
) -> tuple[DiscardPlan, ...]:
    """The best ways to pay `attack` without touching `keep`, best first; none if it is unpayable.

    No plan holds a card that it could do without, so an attack of 0 has one plan, which is empty.
    Among plans that are equal on both measures, suits go in the order C, D, H, S.
    """
    spendable = _spendable(hand, keep)
    attack = checked_number(attack, "attack", 0, MAX_ATTACK)
    checked_type(objective, "objective", DiscardObjective)
    max_plans = checked_number(max_plans, "max_plans", 1, _LARGEST_REQUEST)

    def rank(plan: DiscardPlan) -> tuple[int, int]:
        if objective is DiscardObjective.FEWEST_CARDS:
            return len(plan.cards), plan.value
        return plan.value, len(plan.cards)

    discards = map(cards_of, covers(spendable, attack))
    plans = [DiscardPlan(cards, sum(card.value for card in cards)) for cards in discards]
    return tuple(sorted(plans, key=rank)[:max_plans])


def covers(hand_mask: int, attack: int) -> tuple[int, ...]:
    """Every discard from a hand that pays `attack` with no card to spare, as rising masks."""
    cards = sorted((card for card in cards_of(hand_mask) if card.value), key=lambda c: -c.value)
    choices = _solve(tuple(card.value for card in cards), attack)
    return tuple(sorted(mask_of(compress(cards, chosen)) for chosen in choices))


def _spendable(hand: Sequence[Card], keep: Sequence[Card]) -> int:
    held = distinct_cards(hand, "hand")
    if len(held) > MAX_HAND:
        raise InputError("hand", f"has {len(held)} cards, but no hand holds more than {MAX_HAND}")
    hand_mask, keep_mask = mask_of(held), mask_of(distinct_cards(keep, "keep"))
    if missing := cards_of(keep_mask & ~hand_mask):
        raise InputError("keep", f"{missing[0]} is not in the hand")
    return hand_mask & ~keep_mask


@lru_cache(maxsize=_REMEMBERED_SOLVES)
def _solve(values: tuple[int, ...], attack: int) -> tuple[bytes, ...]:
    """For each cover, one flag per card. Suits play no part, so many hands share an answer."""
    if attack == 0:
        return (b"",)
    if sum(values) < attack:
        return ()
    solver = _enumerating_solver()
    status = solver.solve(_cover_model(values, attack))
    if status != cp_model.OPTIMAL:
        raise RuntimeError(f"CP-SAT did not list every discard: {solver.status_name(status)}")
    return tuple(bytes(list(found.values)) for found in solver.response_proto.additional_solutions)


class _Model(cp_model.CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """OR-Tools gives each new model its deprecated names, which costs more than a solve."""


def _cover_model(values: tuple[int, ...], attack: int) -> cp_model.CpModel:
    """With `values` falling, no card is spare if each is taken while the attack is still unpaid."""
    model = _Model()
    taken = [model.new_bool_var("") for _ in values]
    model.add(cp_model.LinearExpr.weighted_sum(taken, values) >= attack)
    for at, card in enumerate(taken):
        if sum(values[:at]) >= attack:
            paid_before = cp_model.LinearExpr.weighted_sum(taken[:at], values[:at])
            model.add(paid_before < attack).only_enforce_if(card)
    return model


def _enumerating_solver() -> cp_model.CpSolver:
    """A solver for one solve, so that threads share nothing."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    # CP-SAT's own handler would replace Python's, and Ctrl-C would then kill the process outright.
    parameters.catch_sigint_signal = False
    # Only a single worker lists every solution exactly once.
    parameters.num_workers = 1
    parameters.enumerate_all_solutions = True
    # Solutions come back in the response, as a callback would wait for the GIL at each one.
    parameters.fill_additional_solutions_in_response = True
    parameters.solution_pool_size = MAX_MOVES
    # On a dozen Booleans these cost more than the search.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.linearization_level = 0
    return solver
