"""The discard planner's CP-SAT model. No other module imports OR-Tools."""

from functools import lru_cache
from itertools import compress

from ortools.sat.python import cp_model

from regicide_engine.cards import cards_of, mask_of
from regicide_engine.kernel.constants import MAX_MOVES

_REMEMBERED_SOLVES = 8192


def solved_discards(hand: int, attack: int) -> list[int]:
    """Every way to pay an attack with no card to spare, as rising masks."""
    cards = sorted((card for card in cards_of(hand) if card.value), key=lambda card: -card.value)
    choices = _solve(tuple(card.value for card in cards), attack)
    return sorted(mask_of(compress(cards, chosen)) for chosen in choices)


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
