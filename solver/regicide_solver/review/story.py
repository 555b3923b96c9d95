"""The few sentences that a review opens with: where the game was lost, and on each Jester."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regicide_engine import MoveKind
from regicide_engine.record.fields import Outcome
from regicide_engine.record.moment import Step
from regicide_solver.advice import Objective
from regicide_solver.reasons.lines import doing
from regicide_solver.review.findings import Decision, Stake, Summary

STAKE_NAMES = {Stake.GOLD: "Gold", Stake.SILVER: "Silver or better", Stake.WIN: "a win"}
_AIMS = {Objective.GOLD: "Gold", Objective.SILVER: "Silver"}
_MEDALS = ("Gold", "Silver")
_ALL_BUT_LOST, _LEAST_FALL = 0.05, 0.03
_RECENT_MOVES, _MOST_EVENTS = 6, 3


class _Fall(NamedTuple):
    turn: int
    before: float
    after: float
    error: Decision | None = None
    events: tuple[str, ...] = ()


def story(
    steps: Sequence[Step], decisions: Sequence[Decision], summary: Summary, objective: Objective
) -> tuple[str, ...]:
    """It names no better move, so that a player can still look for it."""
    is_missed = summary.outcome is not Outcome.UNFINISHED and summary.final_probability == 0
    fall = _deciding_fall(decisions, summary) if is_missed and not summary.interrupted else None
    told = [_turning_point(fall, summary, objective)] if fall else []
    told += _jesters(steps, decisions)
    worst = next((each for each in decisions if each.turn == summary.worst_turn), None)
    if worst and not (fall and fall.error is worst):
        cost = f"{100 * worst.stake_lost:.0f} points off the chance of {STAKE_NAMES[worst.stake]}"
        deed = _deed(worst, summary)
        told.append(f"The costliest choice was move {worst.turn + 1}: {deed} took {cost}.")
    elif decisions and not worst and not summary.interrupted:
        told.append("No choice was an error.")
    return tuple(told)


def _deciding_fall(decisions: Sequence[Decision], summary: Summary) -> _Fall | None:
    """The largest that the chance never recovered from."""
    after = {each.turn: each.played.win_probability for each in decisions}
    falls = [
        _Fall(each.turn, each.best.win_probability, after[each.turn], each)
        for each in decisions
        if each.is_error
    ]
    for swing in (swing for swing in summary.swings if swing.events):
        before = after.get(swing.turn, summary.start_probability)
        falls.append(_Fall(swing.turn, before, max(before + swing.change, 0), None, swing.events))
    lasting = (
        fall
        for fall in falls
        if fall.before - fall.after >= _LEAST_FALL
        and all(chance < fall.before for turn, chance in after.items() if turn > fall.turn)
    )
    return max(lasting, key=lambda fall: fall.before - fall.after, default=None)


def _turning_point(fall: _Fall, summary: Summary, objective: Objective) -> str:
    lost = "was lost" if fall.after < _ALL_BUT_LOST else "slipped away"
    opening = f"{_AIMS.get(objective, 'The game')} {lost}"
    figures = f"from {fall.before:.0%} to {fall.after:.0%}"
    if fall.error:
        deed = _deed(fall.error, summary)
        return f"{opening} at move {fall.turn + 1}: {deed} cut the chance {figures}."
    events = "; ".join(fall.events[-_MOST_EVENTS:])
    return f"{opening} by luck after move {fall.turn + 1} ({events}). The chance fell {figures}."


def _deed(decision: Decision, summary: Summary) -> str:
    (name,) = (player.name for player in summary.players if player.seat == decision.seat)
    return f"{name} " * (len(summary.players) > 1) + doing(decision.played.move)


def _jesters(steps: Sequence[Step], decisions: Sequence[Decision]) -> Iterator[str]:
    errors = {each.turn for each in decisions if each.is_error}
    for at, step in enumerate(steps):
        if step.turn.move.kind is not MoveKind.FLIP_JESTER:
            continue
        moment = step.before
        others = set(moment.legal_moves()) - {step.turn.move}
        if others:
            verdict = "It could have waited." if at in errors else "It was a good time to flip."
        elif (position := moment.position()).hand:
            verdict = f"It was forced, as you could not pay an attack of {position.attack_due}."
        else:
            verdict = "It was forced, as you had no cards left."
        if at not in errors and (recent := errors & set(range(at - _RECENT_MOVES, at))):
            verdict += f" It followed an error at move {max(recent) + 1}."
        yield f"The Jester at move {at + 1} cost {_MEDALS[moment.jesters_used]}. {verdict}"
