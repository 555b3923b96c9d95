"""Searches each guess at the missing facts for its share of the budget, and averages the advice."""

import math
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import astuple, replace
from statistics import fmean

from regicide_engine import InputError, Position
from regicide_engine.move import pack_move
from regicide_engine.position.view import view_of
from regicide_solver.advice import (
    Advice,
    ChanceRange,
    Limit,
    Medals,
    Objective,
    Recommendation,
    Stats,
    StopReason,
    with_chance,
)
from regicide_solver.guesses.facts import Fact, Guess
from regicide_solver.kernel.net.goal import TIE_BREAK
from regicide_solver.search.candidates import FLIP
from regicide_solver.search.objectives import FLIPS_ALLOWED, caveats
from regicide_solver.search.pipeline import LONG_SHOT
from regicide_solver.search.request import Request

Answer = Callable[[Request, float], Generator[Advice, None, None]]
"""As `pipeline.answers`, given a request and the time of its first report."""

_FIRST_BONUS = 0.3
"""Added to the first guess's share of the budget, since it alone searches every move."""
_LEAST_SHARE = 0.03
_MOST_EXTRA_MOVES = 2
"""Beyond the first guess's best moves: those that the network prefers under other guesses."""
_RARE = 0.05
"""The range takes in the figure of a guess with less weight, and the whole range of any other."""
_NEARLY_SURE = 0.005
"""With the facts given, a chance so near to 0 or 1 may be proved."""
_MATTERS = 0.1
"""If a fact can change the chance by this much, the hint asks for it."""
_LITTLE = 0.01
_NO_SEARCH = Limit(simulations=0)
_STOP_REASONS = (StopReason.INTERRUPTED, StopReason.TIME, StopReason.SIMULATIONS)
_NAMES = {
    Fact.TAVERN: "how many cards are in the tavern",
    Fact.DEFEATED: "which enemies of this rank have fallen",
    Fact.JESTERS: "how many Jesters you have left",
    Fact.PARTNERS: "how many cards your partners hold",
}


def averaged_answers(
    request: Request, guesses: Sequence[Guess], answer: Answer, first_report: float
) -> Generator[Advice, None, None]:
    """As `pipeline.answers`, for a position that leaves facts out."""
    started = time.perf_counter()
    asked = [_asking(request, guess.position) for guess in guesses]
    found = [_glance(answer, _about(each, request.named, min(request.top, 1))) for each in asked]
    moves = _named_and_favourites(request, found)
    if request.top > 1 and Fact.JESTERS in guesses[0].facts and FLIP not in moves:
        moves.append(FLIP)  # Its rank depends most on the guess.
    if first_report < math.inf:  # Until a guess is searched, reports count on the network.
        found = [_glance(answer, _about(each, moves, request.top)) for each in asked]
    searching = time.perf_counter()
    shares = [max(guess.weight, _LEAST_SHARE) * bool(guess.weight) for guess in guesses]
    shares[0] += _FIRST_BONUS
    for at, each in enumerate(asked):
        each = _about(each, moves, 0 if at else request.top)
        left = math.fsum(shares[at:])  # `sum` rounds differently from one Python to another.
        limit = _rest(request.limit, found[:at], searching, shares[at] / (left or 1))
        each = replace(each, limit=limit, share=shares[at] / math.fsum(shares) or 1)
        with closing(answer(each, first_report)) as reports:
            for found[at] in reports:
                is_due = time.perf_counter() - started >= first_report
                if is_due and (at + 1 < len(asked) or not found[at].final):
                    yield _average(request, guesses, found, started, StopReason.NOT_STOPPED)
        moves = _packed(found[0]) if at == 0 else moves
    reasons = [each.stats.stop_reason for at, each in enumerate(found) if shares[at]]
    reason = next((each for each in _STOP_REASONS if each in reasons), reasons[0])
    advice = _average(request, guesses, found, started, reason)
    question = _question(request, guesses, found, advice, answer)
    yield replace(advice, warnings=(*question, *advice.warnings))


def _asking(request: Request, position: Position) -> Request:
    view, notes = view_of(position)
    return replace(request, position=position, view=view, notes=notes, cp_sat=False)


def _about(request: Request, moves: Sequence[int], top: int) -> Request:
    """Without a Jester, the flip gives way to the best other move."""
    legal = tuple(move for move in moves if move != FLIP or request.view.jesters_left)
    return replace(request, named=legal, top=top or int(len(legal) < max(len(moves), 1)))


def _glance(answer: Answer, request: Request) -> Advice:
    (advice,) = answer(replace(request, limit=_NO_SEARCH), math.inf)
    return advice


def _packed(advice: Advice) -> list[int]:
    return [pack_move(each.move) for each in advice.recommendations]


def _named_and_favourites(request: Request, glances: Sequence[Advice]) -> list[int]:
    favourites = dict.fromkeys(move for advice in glances for move in _packed(advice)[:1])
    return list(dict.fromkeys([*request.named, *list(favourites)[1 : 1 + _MOST_EXTRA_MOVES]]))


def _rest(whole: Limit, done: Sequence[Advice], started: float, share: float) -> Limit:
    """That share of what is left."""
    millis, simulations = whole.millis, whole.simulations
    if millis is not None:
        millis = max(round(share * (millis - 1000 * (time.perf_counter() - started))), 0)
    if simulations is not None:
        simulations = round(share * (simulations - sum(each.stats.simulations for each in done)))
    return Limit(millis=millis, simulations=simulations)


def _row(advice: Advice, first: Recommendation) -> Recommendation:
    """One guess's row for a move. A guess that has no move at all has lost."""
    rows = advice.recommendations
    if rows:
        return next((each for each in rows if each.move == first.move), rows[0])
    return replace(
        first,
        win_probability=0.0,
        win_range=ChanceRange(0.0, 0.0),
        medals=first.medals and Medals(gold=0, silver=0, bronze=0),
        unaided_probability=0.0,
        gap_error=0.0,
        visits=0,
    )


def _average(
    request: Request,
    guesses: Sequence[Guess],
    found: Sequence[Advice],
    started: float,
    reason: StopReason,
) -> Advice:
    weights = [guess.weight for guess in guesses]
    rows = [
        _mean_row(_as_given(request, first), [_row(advice, first) for advice in found], weights)
        for first in found[0].recommendations
    ]
    by_medals = request.options.objective is Objective.BEST_MEDAL or all(
        row.win_probability <= LONG_SHOT for row in rows
    )
    rows.sort(key=lambda row: -_score(row, 1.0 if by_medals else TIE_BREAK))
    rows = sorted(rows, key=lambda row: not _is_agreed(row, rows[0], found, weights))
    rows = [row for at, row in enumerate(rows) if at < request.top or _is_named(request, row)]
    common = [note for note in found[0].warnings if all(note in each.warnings for each in found)]
    stats = Stats(
        simulations=sum(advice.stats.simulations for advice in found),
        evaluations=sum(advice.stats.evaluations for advice in found),
        elapsed_millis=1000 * (time.perf_counter() - started),
        stop_reason=reason,
        seed=request.seed,
    )
    warnings = (_what_was_guessed(guesses), *(common if rows else found[0].warnings))
    objective = request.options.objective
    may_rise = objective is Objective.BEST_MEDAL or (
        objective in FLIPS_ALLOWED and caveats(objective, Objective.BEST_MEDAL)[0] in warnings
    )
    listed = _falling(rows, objective, may_rise=may_rise)
    return Advice(recommendations=listed, warnings=warnings, stats=stats)


def _is_agreed(
    row: Recommendation, best: Recommendation, found: Sequence[Advice], weights: Sequence[float]
) -> bool:
    """Whether most guesses put it first, as they do a plan that holds, and it costs little."""
    firsts = [any(first.move == row.move for first in each.recommendations[:1]) for each in found]
    return fmean(firsts, weights) > 1 / 2 and _score(best, 1.0) - _score(row, 1.0) < _LITTLE


def _as_given(request: Request, row: Recommendation) -> Recommendation:
    """With the effects that `Position.effects` gives, and the guess's payment if it fits them."""
    effects = request.position.effects(row.move)
    fits = effects.attack_to_pay and not effects.own_cards_drawn
    return replace(
        row, effects=effects, planned_discard=row.planned_discard if fits else (), planned_play=None
    )


def _is_named(request: Request, row: Recommendation) -> bool:
    return pack_move(row.move) in request.named


def _score(row: Recommendation, jester_worth: float) -> float:
    kept = 2 * row.medals.gold + row.medals.silver if row.medals else 0.0
    return row.win_probability + jester_worth * kept


def _mean_row(
    first: Recommendation, rows: Sequence[Recommendation], weights: Sequence[float]
) -> Recommendation:
    ends = [
        end
        for row, weight in zip(rows, weights, strict=True)
        for end in (astuple(row.win_range) if weight > _RARE else (row.win_probability,))
    ]
    low, high = min(ends), max(ends)
    medals = None
    if first.medals:
        columns = zip(*(astuple(row.medals) for row in rows if row.medals), strict=True)
        gold, silver, bronze = (fmean(column, weights) for column in columns)
        medals = Medals(gold=gold, silver=silver, bronze=bronze)
    unaided = fmean([row.unaided_probability or 0.0 for row in rows], weights)
    return replace(
        first,
        win_probability=min(max(fmean([row.win_probability for row in rows], weights), low), high),
        win_range=ChanceRange(low * (low > _NEARLY_SURE), high if 1 - high > _NEARLY_SURE else 1.0),
        gap_error=math.hypot(*(row.gap_error * w for row, w in zip(rows, weights, strict=True))),
        medals=medals,
        visits=sum(row.visits for row in rows if row.move == first.move),
        tied=all(row.tied for row, weight in zip(rows, weights, strict=True) if weight > _RARE),
        unaided_probability=None if first.unaided_probability is None else unaided,
    )


def _falling(
    rows: Sequence[Recommendation], objective: Objective, *, may_rise: bool
) -> tuple[Recommendation, ...]:
    """Ties lead the list and share a figure, and no chance rises unless medals set the order."""
    tied = next((at for at, row in enumerate(rows) if not row.tied), len(rows))
    listed: list[Recommendation] = []
    for at, row in enumerate(rows):
        chance = row.win_probability
        if listed and not may_rise:
            above = listed[-1].win_probability
            chance = above if at < tied else min(chance, above)
        listed.append(replace(with_chance(row, chance, objective), tied=at < tied > 1))
    return tuple(listed)


def _what_was_guessed(guesses: Sequence[Guess]) -> str:
    *others, last = (_NAMES[fact] for fact in guesses[0].facts)
    facts = f"{', '.join(others)} or {last}" if others else last
    if guesses[0].facts == (Fact.DEFEATED,):
        return "The chances assume that no enemy of this rank has fallen yet."
    return f"You did not say {facts}. The chances are an average over games at this stage."


def _question(
    request: Request,
    guesses: Sequence[Guess],
    found: Sequence[Advice],
    advice: Advice,
    answer: Answer,
) -> list[str]:
    """About the fact that most sets the first guess apart from the one that is least like it."""
    if not advice.recommendations:
        return []
    best, usual = advice.recommendations[0], guesses[0].position
    chances = [_row(each, best).win_probability for each in found]
    odd = max(range(len(found)), key=lambda at: abs(chances[at] - chances[0]))
    if abs(chances[odd] - chances[0]) < _MATTERS:
        return []
    if guesses[0].facts == (Fact.DEFEATED,):
        return ["If an enemy of this rank has fallen, say which: it matters here."]
    left: dict[Fact, float] = {}
    for fact in guesses[0].facts:
        with suppress(InputError):
            told = replace(guesses[odd].position, **{fact.value: getattr(usual, fact.value)})
            glance = _glance(answer, _about(_asking(request, told), [pack_move(best.move)], 0))
            left[fact] = abs(_row(glance, best).win_probability - chances[0])
    fact = min(left, key=left.__getitem__, default=guesses[0].facts[0])
    low, high = math.floor(100 * best.win_range.low), math.ceil(100 * best.win_range.high)
    goal = "of that medal" if request.options.objective in FLIPS_ALLOWED else "to win"
    reach = f"your chance {goal} is anywhere from {low}% to {high}%"
    return [f"Tell me {_NAMES[fact]}. Without that, {reach}."]
