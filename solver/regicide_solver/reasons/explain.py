"""Puts together the case for a move: at most two ideas that account for its lead, and its plan."""

import math
import re
from types import ModuleType
from typing import NamedTuple

from regicide_engine import Move, MoveKind, Position
from regicide_engine.cards import format_cards
from regicide_engine.errors import counted
from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.explanation import Drawback, Explanation, Reason, ReasonKind
from regicide_solver.network.calibration import log_odds
from regicide_solver.reasons import deeds, foresight, ideas
from regicide_solver.reasons.lines import Line, doing
from regicide_solver.reasons.themes import THEMES
from regicide_solver.theme import Theme

BY_RANK = (Objective.GOLD, Objective.SILVER, Objective.WIN)
CLEAR_GAP = 0.02
"""In the headline's chance. Within half of this, the choice is said not to matter."""
NO_MATTER = "Any of these will do."
_MOST_IDEAS, _LEAST_SHARE, _LARGEST_GAP = 2, 0.05, 2.0
"""An idea must account for this share of the gap in log-odds, counted up to the largest."""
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

    def drawback(self, bad: Line) -> Drawback:
        return Drawback(bad.move, _capital(f"{self.subject(bad)} {self.fault}."), self.theme)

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
    found, gap = [], gap_between(good.advised, bad.advised)
    for idea, worths in ideas.WORTH.items():
        first, second = idea(good), idea(bad)
        worth = worths[good.position.players > 1] * (first.amount - second.amount)
        if worth > _LEAST_SHARE * gap and first.if_better and second.if_worse:
            found.append(Contrast(worth, idea, first.if_better, second.if_worse))
    return sorted(found, key=lambda each: -each.worth)


def explain_hint(
    position: Position, advice: Advice, obvious: Recommendation | None, planned: Move | None
) -> Explanation:
    """Against a plan that is dropped; or else the obvious move, or a listed one that is worse."""
    best, *others = advice.recommendations
    good = Line(position, best)

    def lead(row: Recommendation) -> float:
        gap = chance_of(best, advice.headline) - chance_of(row, advice.headline)
        return 0.0 if row.tied else max(gap, best.win_probability - row.win_probability)

    worse = [row for row in others if lead(row) >= CLEAR_GAP / 2]
    natural = [obvious] if obvious and lead(obvious) >= CLEAR_GAP else []
    dropped = [row for row in others if row.move == planned]
    lines = {row.move: Line(position, row) for row in (*dropped, *natural, *worse)}
    found = {move: contrasts(good, line) for move, line in lines.items()}
    rival = planned if dropped else next((move for move in lines if found[move]), None)
    sentences, told = [], _distinct(found[rival])[: _MOST_IDEAS - len(dropped)] if rival else []
    if rival:
        sentences = [f"Change of plan: a closer look finds better than {doing(rival)}."] * len(
            dropped
        )
        is_natural = not dropped and any(row.move == rival for row in natural)
        sentences += _sentences(good, lines[rival], told, is_natural=is_natural)
    elif worse:
        rival, sentences = worse[0].move, [_no_idea(good, lines[worse[0].move])]
    elif others and all(row.visits or row.tied for row in others):
        sentences = [NO_MATTER] * (best.win_probability > CLEAR_GAP)
    if bolder := next((row for row in others if _is_bolder(row, best)), None):
        caution = f"{doing(bolder.move)} aims higher, but loses the game more often."
        sentences, told = [_capital(caution), *sentences[: bool(rival)]], told[:1]
    reasons = _themed(sentences, told)
    if (plan := _plan(good)) and not any(each.is_about(foresight) for each in told):
        reasons.append(Reason(ReasonKind.SEQUEL, plan))
    drawbacks = (each.drawback(lines[row.move]) for row in worse for each in found[row.move][:1])
    return Explanation(move=best.move, rival=rival, reasons=tuple(reasons), drawbacks=(*drawbacks,))


def _is_bolder(row: Recommendation, best: Recommendation) -> bool:
    """Whether it is listed lower for its risk, although its headline is higher."""
    is_higher = row.headline_probability - best.headline_probability >= CLEAR_GAP / 2
    return is_higher and row.win_probability < best.win_probability


def explain(position: Position, better: Recommendation, worse: Recommendation) -> Explanation:
    """With at least one sentence."""
    good, bad = Line(position, better), Line(position, worse)
    told = _distinct(contrasts(good, bad))[:_MOST_IDEAS]
    sentences = _sentences(good, bad, told) or [_no_idea(good, bad)]
    return Explanation(move=better.move, rival=worse.move, reasons=(*_themed(sentences, told),))


def _themed(sentences: list[str], told: list[Contrast]) -> list[Reason]:
    """The last sentences are those of the ideas."""
    themes = [None] * (len(sentences) - len(told)) + [each.theme for each in told]
    return [
        Reason(ReasonKind.CONTRAST, sentence, theme=theme)
        for sentence, theme in zip(sentences, themes, strict=False)
    ]


def _distinct(found: list[Contrast]) -> list[Contrast]:
    """A second reason must not be about a card of the first, or about the next turn again."""
    if not found:
        return []
    first, cards = found[0], set(_CARD.findall(found[0].merit))
    return [first] + [
        each
        for each in found[1:]
        if cards.isdisjoint(_CARD.findall(each.merit))
        and not (each.is_about(foresight) and first.is_about(foresight))
    ]


def _sentences(
    good: Line, bad: Line, told: list[Contrast], *, is_natural: bool = False
) -> list[str]:
    if not told:
        return []
    first = told[0]
    merit, rival = f"{first.subject(good)} {first.merit}", first.subject(bad)
    opening = f"{merit}, while {rival} {first.fault}."
    if is_natural:
        opening = f"{rival} looks natural, but {first.fault}. {_capital(merit)}."
    more = (f"{each.subject(good)} also {each.merit}." for each in told[1:])
    return list(map(_capital, (opening, *more)))


def _no_idea(good: Line, bad: Line) -> str:
    return f"No simple rule favours {good.doing} over {bad.doing}, but it works out better."


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _plan(line: Line) -> str:
    """What the search means to do next, if no new card can come first."""
    if (play := line.advised.planned_play) not in line.next_plays:
        return ""
    if play.kind is not MoveKind.PLAY:
        return f"Next turn, {'yield' if play.kind is MoveKind.YIELD else 'flip a Jester'}."
    does, cards = line.next_plays[play], format_cards(play.cards)
    aims = [f"kill {line.enemy}{' exactly' * does.exact_kill}"] * does.defeats_enemy
    aims += [f"draw {counted(does.cards_drawn, 'card')}"] * bool(does.cards_drawn)
    aims += [f"heal {counted(does.cards_healed, 'card')}"] * bool(does.cards_healed)
    if does.shield_added and not does.defeats_enemy:
        aims.append(f"cut the attack to {does.attack_to_pay}")
    *first, last = aims or [f"deal {does.damage} damage"]
    return f"Next turn, play {cards} to {', '.join(first)}{' and ' * bool(first)}{last}."
