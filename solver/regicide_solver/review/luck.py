"""Shares out a swing of the chance among its causes.

Most swings have one cause, which gets all. Where there are several, the network values what came
against what might have come, and the last cause gets the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from regicide_engine import Game, Position, Turn
from regicide_engine.record.moment import OWNER, Fact, Need, Step
from regicide_solver.review.findings import Luck

Glance = Callable[[Position], float]
"""The chance at a position, roughly."""
_CAUSES = {Fact.HEALED: "heals", Fact.DRAWN: "draws", Fact.REVEALED: "enemies"}
_WORLDS = 8


def by_cause(change: float, steps: Sequence[Step], glance: Glance) -> Luck:
    """`steps` are those from one of the owner's decisions up to the next."""
    causes = _all_causes(steps, glance)
    shares = defaultdict[str, float](float)
    for name, estimate in causes[:-1]:
        shares[name] += estimate()
    shares[causes[-1][0] if causes else "drift"] += change - sum(shares.values())
    return Luck(**shares)


def is_quiet(steps: Sequence[Step]) -> bool:
    """Whether nothing in them was left to chance or to a partner."""
    return not _all_causes(steps, lambda _: 0.0)


def _all_causes(steps: Sequence[Step], glance: Glance) -> list[tuple[str, Callable[[], float]]]:
    causes = [cause for step in steps for cause in _causes(step, glance)]
    if any(step.turn.seat != OWNER or (step.after and step.after.seat != OWNER) for step in steps):
        causes.append(("partners", float))
    return causes


def _causes(step: Step, glance: Glance) -> Iterator[tuple[str, Callable[[], float]]]:
    """What was left to chance in a turn of the owner's, and how to estimate its share."""
    if step.turn.seat != OWNER or step.after is None:
        return
    open_facts = {need.fact: need for need in step.before.step(Turn(step.turn.move)).needs}
    if not open_facts:
        return
    after, enemies = step.after.position(), open_facts.pop(Fact.REVEALED, None)
    if enemies is not None:
        yield _CAUSES[Fact.REVEALED], partial(_enemy_luck, step, enemies, glance)
    if open_facts:  # A move that heals and draws counts as a draw, which may take the same cards.
        fact = Fact.DRAWN if Fact.DRAWN in open_facts else Fact.HEALED
        yield _CAUSES[fact], partial(_card_luck, step, after, glance)


def _enemy_luck(step: Step, enemies: Need, glance: Glance) -> float:
    chances = {
        enemy: glance(step.before.step(replace(step.turn, revealed=enemy)).completed().position())
        for enemy in enemies.cards
    }
    return chances[step.completed().position().enemy] - fmean(chances.values())


def _card_luck(step: Step, after: Position, glance: Glance) -> float:
    """Against other cards, with the same enemy."""
    before, chances = step.before.position(), []
    for seed in range(_WORLDS):
        game = Game.sample(before, seed)
        game.play(step.turn.move)
        other = game.position(OWNER)
        chances.append(glance(replace(other, enemy=after.enemy, defeated=after.defeated)))
    return glance(after) - fmean(chances)
