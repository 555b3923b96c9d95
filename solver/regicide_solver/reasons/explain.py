"""The case for one move against another: at most two ideas that account for its lead."""

import math
import re
from itertools import islice
from types import ModuleType
from typing import NamedTuple

from regicide_engine import Position
from regicide_engine.cards import format_cards
from regicide_engine.words import capital
from regicide_solver.advice import Objective, Recommendation
from regicide_solver.explanation import Drawback, Explanation, Reason, ReasonKind
from regicide_solver.network.calibration import log_odds
from regicide_solver.reasons import deeds, foresight, holding, ideas
from regicide_solver.reasons.lines import Line
from regicide_solver.reasons.themes import THEMES
from regicide_solver.theme import Theme

BY_RANK = (Objective.GOLD, Objective.SILVER, Objective.WIN)
_LEAST_SHARE, _LARGEST_GAP = 0.05, 2.0
"""An idea must account for this share of the gap in log-odds, counted up to the largest."""
_FAINT = 0.5
"""An idea that the fit finds only at other tables counts by this share of its worth there."""
_NEVER_SECOND = (deeds.mind_the_immunity, deeds.meet_the_next_enemy_armed, deeds.spare_a_short_hand)
"""These make sense only beside the rival's fault, which a second reason leaves out."""
_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")


def chance_of(row: Recommendation, headline: Objective) -> float:
    """The move's own, even if it is shown with the figure of one that it is tied with."""
    return row.medals.chance(headline) if row.medals else row.win_probability


def gap_between(better: Recommendation, worse: Recommendation) -> float:
    """In log-odds, for the medal that tells them apart most."""
    chances = ((chance_of(better, aim), chance_of(worse, aim)) for aim in BY_RANK)
    ahead, behind = max(chances, key=lambda pair: pair[0] - pair[1])
    return max(min(log_odds(ahead) - log_odds(behind), _LARGEST_GAP), 0.0)


class Contrast(NamedTuple):
    """An idea that accounts for the gap between two lines, with its words for each."""

    worth: float
    idea: ideas.Idea
    merit: str
    fault: str

    @property
    def theme(self) -> Theme | None:
        return THEMES.get(self.idea.__name__)

    @property
    def cards(self) -> set[str]:
        return set(_CARD.findall(self.merit))

    def drawback(self, bad: Line) -> Drawback:
        return Drawback(bad.move, capital(f"{self.subject(bad)} {self.fault}."), self.theme)

    def is_about(self, module: ModuleType) -> bool:
        return self.idea.__module__ == module.__name__

    def subject(self, line: Line) -> str:
        """With the payment, if the idea rests on that."""
        paid = "" if self.is_about(deeds) else format_cards(line.advised.planned_discard)
        return f"{line.doing} and paying with {paid}" if paid else line.doing


def contrasts(good: Line, bad: Line) -> list[Contrast]:
    """From the idea that is worth most down."""
    first, second = deeds.ending(good), deeds.ending(bad)
    if first.amount > second.amount:
        return [Contrast(math.inf, deeds.ending, first.if_better, second.if_worse)]
    if (
        good.effects.cancels_immunity
        and not bad.effects.defeats_enemy
        and not bad.effects.cancels_immunity
    ):
        merit = f"{deeds.mind_the_immunity(good).if_better}, with no attack to pay"
        return [Contrast(math.inf, deeds.mind_the_immunity, merit, f"leaves {bad.enemy} immune")]
    least = _LEAST_SHARE * gap_between(good.advised, bad.advised)
    return [each for each in every_contrast(good, bad) if each.worth > least]


def every_contrast(good: Line, bad: Line) -> list[Contrast]:
    """However little it is worth."""
    found = []
    for idea, worths in ideas.WORTH.items():
        first, second = idea(good), idea(bad)
        worth = (worths[good.position.players > 1] or _FAINT * max(worths)) * (
            first.amount - second.amount
        )
        if first.amount > second.amount and first.if_better and second.if_worse:
            found.append(Contrast(worth, idea, first.if_better, second.if_worse))
    found = [each for each in found if not each.is_about(holding) or _differs(each, good, bad)]
    return sorted(found, key=lambda each: -each.worth)


def _differs(kept: Contrast, good: Line, bad: Line) -> bool:
    """Whether the cards that it names are kept by one line alone. A flip trades them all."""
    lost = set(_CARD.findall(kept.fault)) - set(map(str, bad.kept))
    is_shared = set() < kept.cards <= set(map(str, bad.kept))
    return not (bad.is_flip or is_shared) and lost <= set(map(str, good.kept))


def explain(position: Position, better: Recommendation, worse: Recommendation) -> Explanation:
    """With at least one sentence."""
    good, bad = Line(position, better), Line(position, worse)
    reasons = reasons_from(good, bad, distinct(contrasts(good, bad)))
    return Explanation(move=better.move, rival=worse.move, reasons=tuple(reasons))


def distinct(found: list[Contrast]) -> list[Contrast]:
    """The first, and the next that has another theme, other cards, and is not more foresight."""
    if not found:
        return []
    first = found[0]
    others = (
        each
        for each in found[1:]
        if each.theme is not first.theme
        and each.idea not in _NEVER_SECOND
        and first.cards.isdisjoint(each.cards)
        and not (each.is_about(foresight) and first.is_about(foresight))
    )
    return [first, *islice(others, 1)]


def reasons_from(
    good: Line, bad: Line, told: list[Contrast], *, is_obvious: bool = False
) -> list[Reason]:
    """`is_obvious` is of the worse line."""
    if not told:
        return [Reason(ReasonKind.CONTRAST, _without_an_idea(good, bad))]
    first, *more = told
    merit, rival = f"{first.subject(good)} {first.merit}", first.subject(bad)
    sentences = [f"{merit}, while {rival} {first.fault}."]
    if is_obvious:
        sentences = [f"{rival} looks natural, but it {first.fault}. {capital(merit)}."]
    for each in more:
        is_said = first.subject(good).startswith(each.subject(good))
        sentences.append(f"{'it' if is_said else each.subject(good)} also {each.merit}.")
    return [
        Reason(ReasonKind.CONTRAST, capital(sentence), theme=each.theme)
        for sentence, each in zip(sentences, told, strict=True)
    ]


def _without_an_idea(good: Line, bad: Line) -> str:
    """Names the largest difference, which is too small to be called the cause."""
    for each in every_contrast(good, bad):
        facts = f"{each.subject(good)} {each.merit}, while {each.subject(bad)} {each.fault}"
        return f"No one rule settles it, but {facts}."
    return f"No simple rule favours {good.doing} over {bad.doing}, but it works out better."
