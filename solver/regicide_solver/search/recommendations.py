"""From what was searched and proved to recommendations: their order, facts and planned discards."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from regicide_engine.cards import Card, mask_of
from regicide_engine.kernel.constants import ALL_CARDS, DISCARD, KIND_SHIFT
from regicide_engine.move import Effects, Move, unpack_move
from regicide_engine.position.packing import effects_of
from regicide_solver.advice import ChanceRange, Objective, Recommendation
from regicide_solver.kernel.net.goal import TIE_BREAK
from regicide_solver.kernel.tree.standings import NO_REPLY
from regicide_solver.network.calibration import LEAST_CHANCE
from regicide_solver.search.candidates import FLIP, discard_moves
from regicide_solver.search.chances import Forecast
from regicide_solver.search.endgames import Proof
from regicide_solver.search.objectives import FLIPS_ALLOWED
from regicide_solver.search.ranking import RankedMove, Ranking
from regicide_solver.search.request import Request
from regicide_solver.search.searcher import Searcher

_NO_CHANCE = ChanceRange(0.0, 0.0)
_LONG_SHOT_DOUBT, _LONG_SHOT_MARGIN = 3, 0.005
"""So small a chance may be this many times as large, plus the margin."""


class _Worth(NamedTuple):
    """What ranks a move in an endgame, the weightiest part first."""

    value: float
    is_exact: bool = False
    jesters_kept: float = 0.0
    wins_at_once: bool = False

    @property
    def order(self) -> "_Worth":
        """Of two open moves, the search has already weighed the medals."""
        return self if self.is_exact else _Worth(self.value)

    @property
    def with_medals(self) -> float:
        return self.value + TIE_BREAK * self.jesters_kept


def recommendations(
    request: Request,
    forecast: Forecast,
    ranking: Ranking,
    unsearched: list[RankedMove],
    proofs: Mapping[int, Proof],
    searcher: Searcher,
) -> tuple[Recommendation, ...]:
    """The best moves so far, and the named ones."""
    if proofs:
        searched = list(map(ranking.at, ranking.order))
        ranked = _by_worth(unsearched, searched, proofs, forecast, request.planned)
        ranked = [each for rank, each in enumerate(ranked) if _is_listed(request, rank, each.move)]
    elif not request.named:
        ranked = list(map(ranking.at, ranking.order[: request.top]))
    else:
        ranked = [
            ranking.at(place)
            for rank, place in enumerate(ranking.order)
            if _is_listed(request, rank, ranking.moves[place])
        ]
    described: list[Recommendation] = []
    chance = 1.0
    for each in ranked:
        proof = proofs.get(each.move)
        # Unless medals decide the order, chances never rise down the list, and tied ones are equal.
        if forecast.task.for_medals or not described:
            chance = forecast.chance(each, proof)
        elif not each.tied:
            chance = min(forecast.chance(each, proof), chance)
        described.append(_described(request, each, proof, chance, forecast, searcher))
    return tuple(described)


def _is_listed(request: Request, rank: int, move: int) -> bool:
    return move in request.named or rank < request.top


def _by_worth(
    unsearched: list[RankedMove],
    searched: list[RankedMove],
    proofs: Mapping[int, Proof],
    forecast: Forecast,
    planned: int | None,
) -> list[RankedMove]:
    """The search's order stands except where a proof overrules it."""
    worth: dict[int, _Worth] = {}
    ceiling = math.inf
    for each in (*searched, *unsearched):
        proof = proofs[each.move]
        if proof.is_exact:
            kept = proof.win_keeping_one + proof.win_keeping_two
            kept = kept if proof.knows_medals else max(kept, sum(each.wins[1:]))
            worth[each.move] = _Worth(proof.low, True, kept, each.ends_game and proof.win == 1)
        else:
            estimate = sum(each.wins) if forecast.task.for_medals else forecast.chance(each, None)
            ceiling = min(ceiling, estimate)
            value = min(max(ceiling, proof.low), proof.high)
            worth[each.move] = _Worth(value, jesters_kept=sum(each.wins[1:]))

    def standing(each: RankedMove) -> tuple[object, ...]:
        """Of moves that are proved equal: the planned one, and then the cheapest payment."""
        own, cards = worth[each.move], each.move & ALL_CARDS
        if not own.is_exact or not own.value:
            return (own.order,)
        paid = sum(card.value for card in unpack_move(each.move).cards)
        price = (-paid, -cards) if each.move >> KIND_SHIFT == DISCARD else (-math.inf,)
        return own.order, each.move == planned, price

    ranked = sorted((*searched, *unsearched), key=standing, reverse=True)
    if forecast.task.is_thrifty:
        # A flip often makes a win provable that was as good as certain without it.
        open_moves = [each for each in searched if not worth[each.move].is_exact]
        first = max(ranked[:1] + open_moves[:1], key=lambda each: worth[each.move].with_medals)
        ranked.sort(key=lambda each: each is not first)
    return _with_ties(ranked, worth, proofs)


def _with_ties(
    ranked: list[RankedMove], worth: Mapping[int, _Worth], proofs: Mapping[int, Proof]
) -> list[RankedMove]:
    """Proved moves are tied if they are worth the same, and others if their bounds allow it."""
    first, best = ranked[0], worth[ranked[0].move]

    def is_tied(each: RankedMove) -> bool:
        own, proof = worth[each.move], proofs[each.move]
        if best.is_exact and best.value > 0:
            return own == best
        fits = own.is_exact == best.is_exact and proof.low <= best.value <= proof.high
        return first.tied and each.tied and fits

    tied = len(list(takewhile(is_tied, ranked)))
    return [each._replace(tied=rank < tied > 1) for rank, each in enumerate(ranked)]


def _described(
    request: Request,
    ranked: RankedMove,
    proof: Proof | None,
    chance: float,
    forecast: Forecast,
    searcher: Searcher,
) -> Recommendation:
    task, hand = forecast.task, forecast.view.hands[0]
    effects = effects_of(task.board, hand, ranked.move)
    win_range, gap_error = forecast.doubt(ranked, proof, chance)
    described = Recommendation(
        move=unpack_move(ranked.move),
        win_probability=chance,
        win_range=win_range,
        gap_error=gap_error,
        medals=forecast.medals(ranked, proof, chance),
        visits=ranked.visits,
        effects=effects,
        planned_discard=(payment := _planned_discard(request, ranked, effects, proof, searcher)),
        planned_play=_planned_play(ranked, effects, payment, proof),
        tied=ranked.tied,
    )
    if task.objective is task.asked:
        return described
    flips = forecast.view.jesters - forecast.view.jesters_left + task.needs_a_flip(ranked.move)
    if task.for_medals and flips <= FLIPS_ALLOWED[task.asked]:
        return _long_shot(described, task.asked)
    return without_chance(described)


def _long_shot(described: Recommendation, asked: Objective) -> Recommendation:
    """For a move that was ranked by its medals, since the one asked for is all but gone."""
    assert described.medals
    chance = described.medals.chance(asked)
    win_range = ChanceRange(chance, chance)
    if described.win_range.low < described.win_range.high:
        chance = max(chance, LEAST_CHANCE)
        win_range = ChanceRange(0.0, min(1.0, _LONG_SHOT_DOUBT * chance + _LONG_SHOT_MARGIN))
    medals = described.medals.with_chance(asked, chance)
    return replace(
        described, win_probability=chance, win_range=win_range, gap_error=chance / 2, medals=medals
    )


def without_chance(described: Recommendation) -> Recommendation:
    """For a move after which the objective that was asked for is out of reach."""
    return replace(described, win_probability=0.0, win_range=_NO_CHANCE, gap_error=0.0)


def _planned_discard(
    request: Request, ranked: RankedMove, effects: Effects, proof: Proof | None, searcher: Searcher
) -> tuple[Card, ...]:
    """The proof's or the search's choice, or else the network's."""
    move = ranked.move
    if move == FLIP or effects.own_cards_drawn or not effects.attack_to_pay:
        return ()
    for reply in (proof.reply if proof and proof.is_exact else NO_REPLY, ranked.reply):
        if reply >> KIND_SHIFT == DISCARD:
            return unpack_move(reply).cards
    kept = request.view.hands[0] & ~move
    discards = discard_moves(kept, effects.attack_to_pay, cp_sat=request.cp_sat)
    return unpack_move(searcher.best_discard(move, discards)).cards if discards else ()


def _planned_play(
    ranked: RankedMove, effects: Effects, payment: tuple[Card, ...], proof: Proof | None
) -> Move | None:
    """The move after the payment in the search's or the proof's line, if no card is drawn first."""
    reply, sequel = (
        (proof.reply, NO_REPLY) if proof and proof.is_exact else (ranked.reply, ranked.sequel)
    )
    if effects.own_cards_drawn or effects.defeats_enemy:
        return None
    if payment:
        reply = sequel if reply & ALL_CARDS == mask_of(payment) else NO_REPLY
    return None if reply == NO_REPLY else unpack_move(reply)
