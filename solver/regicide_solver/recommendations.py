"""From a search's ranking to recommendations: chances, checkable facts and planned discards."""

from regicide_engine.bridge import effects_of
from regicide_engine.cards import Card
from regicide_engine.move import Effects, unpack_move
from regicide_engine.view import View
from regicide_solver.advice import Objective, Recommendation
from regicide_solver.calibration import Calibration
from regicide_solver.candidates import FLIP, discard_moves
from regicide_solver.objectives import Task
from regicide_solver.searcher import RankedMove, Searcher


def recommendations(
    searcher: Searcher,
    wins: dict[int, list[int]],
    view: View,
    task: Task,
    calibration: Calibration,
    top: int,
) -> tuple[Recommendation, ...]:
    """The proved `wins`, then the search's best moves so far."""
    ranking = [RankedMove(move=move, estimate=1.0, visits=0, certain=True) for move in wins]
    ranking += [ranked for ranked in searcher.ranking(top) if ranked.move not in wins]
    ranking = _with_forbidden_flip(ranking, view, task)[:top]
    hand, described = view.hands[0], []
    for ranked, chance in zip(ranking, _chances(ranking, view, task, calibration), strict=True):
        effects = effects_of(task.board, hand, ranked.move)
        described.append(
            Recommendation(
                move=unpack_move(ranked.move),
                win_probability=chance,
                visits=ranked.visits,
                effects=effects,
                planned_discard=_planned_discard(hand, ranked.move, effects, searcher, wins),
            )
        )
    return tuple(described)


def _with_forbidden_flip(ranking: list[RankedMove], view: View, task: Task) -> list[RankedMove]:
    """A flip that would forfeit the medal is not searched, but it is legal, so it is listed."""
    if view.jesters_left and FLIP not in task.moves:
        return [*ranking, RankedMove(move=FLIP, estimate=0.0, visits=0, certain=True)]
    return ranking


def _chances(
    ranking: list[RankedMove], view: View, task: Task, calibration: Calibration
) -> list[float]:
    """Calibrated, and never above that of a better move, unless medals decide the order."""
    if task.objective is not task.asked:
        return [0.0] * len(ranking)
    enemies_left = view.castle.bit_count() + 1
    chances, ceiling = [], 1.0
    for ranked in ranking:
        if ranked.certain:
            chances.append(ranked.estimate)
            continue
        chances.append(min(calibration.chance(ranked.estimate, enemies_left), ceiling))
        if task.asked is not Objective.BEST_MEDAL:
            ceiling = chances[-1]
    return chances


def _planned_discard(
    hand: int, move: int, effects: Effects, searcher: Searcher, wins: dict[int, list[int]]
) -> tuple[Card, ...]:
    if move == FLIP or effects.own_cards_drawn or not effects.attack_to_pay:
        return ()
    if move in wins:
        return unpack_move(wins[move][1]).cards
    discards = discard_moves(hand & ~move, effects.attack_to_pay)
    return unpack_move(searcher.best_discard(move, discards)).cards if discards else ()
