"""Puts together the case for a move: at most two ideas that account for its lead, and its plan."""

from collections.abc import Iterator
from itertools import islice

from regicide_engine import Move, MoveKind, Position
from regicide_engine.cards import format_cards
from regicide_engine.errors import counted
from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.explanation import Explanation, Reason, ReasonKind
from regicide_solver.network.calibration import log_odds
from regicide_solver.reasons import ideas
from regicide_solver.reasons.lines import Line

BY_RANK = (Objective.GOLD, Objective.SILVER, Objective.WIN)
CLEAR_GAP = 0.02
"""In the headline's chance. Within half of this, the choice is said not to matter."""
_MOST_IDEAS, _LEAST_SHARE, _LARGEST_GAP = 2, 0.1, 2.0
"""An idea must account for this share of the gap in log-odds, counted up to the largest."""


def chance_of(row: Recommendation, headline: Objective) -> float:
    """The move's own, even if it is shown with the figure of one that it is tied with."""
    return row.medals.chance(headline) if row.medals else row.win_probability


def gap_between(better: Recommendation, worse: Recommendation) -> float:
    """In log-odds, for the medal that tells them apart most."""
    chances = ((chance_of(better, aim), chance_of(worse, aim)) for aim in BY_RANK)
    ahead, behind = max(chances, key=lambda pair: pair[0] - pair[1])
    return max(min(log_odds(ahead) - log_odds(behind), _LARGEST_GAP), 0.0)


def explain_hint(
    position: Position, advice: Advice, obvious: Recommendation | None, planned: Move | None
) -> Explanation:
    """Against a plan that is dropped; or else the obvious move, or a listed one that is worse."""
    best, *others = advice.recommendations
    good = Line(position, best)

    def lead(row: Recommendation) -> float:
        gap = chance_of(best, advice.headline) - chance_of(row, advice.headline)
        return max(gap, best.win_probability - row.win_probability)

    rivals = [(row, "") for row in others if not row.tied and lead(row) >= CLEAR_GAP / 2]
    choices = (
        [(obvious, "looks natural, but")]
        if obvious and not obvious.tied and lead(obvious) >= CLEAR_GAP
        else []
    )
    told = ((row, _contrasts(good, Line(position, row), how)) for row, how in choices + rivals)
    rival, sentences = next((each for each in told if each[1]), (None, []))
    if dropped := next((row for row in others if row.move == planned), None):
        rival, old = dropped, Line(position, dropped)
        sentences = [f"Change of plan: a closer look finds better than {old.doing}."]
        sentences += _contrasts(good, old)[:1]
    elif rivals and not rival:
        rival, sentences = rivals[0][0], [_no_idea(good, Line(position, rivals[0][0]))]
    elif not rival and others and all(row.visits or row.tied for row in others):
        sentences = ["Any of these will do."] * (best.win_probability > CLEAR_GAP)
    if bolder := next((row for row in others if _is_bolder(row, best)), None):
        caution = f"{Line(position, bolder).doing} aims higher, but loses the game more often."
        sentences = [_capital(caution), *sentences[: bool(rival)]]
    reasons = [Reason(ReasonKind.CONTRAST, sentence) for sentence in sentences]
    if (plan := _plan(good)) and not any(" next turn" in sentence for sentence in sentences):
        reasons.append(Reason(ReasonKind.SEQUEL, plan))
    return Explanation(move=best.move, rival=rival.move if rival else None, reasons=tuple(reasons))


def _is_bolder(row: Recommendation, best: Recommendation) -> bool:
    """Whether it is listed lower for its risk, although its headline is higher."""
    is_higher = row.headline_probability - best.headline_probability >= CLEAR_GAP / 2
    return is_higher and row.win_probability < best.win_probability


def explain(position: Position, better: Recommendation, worse: Recommendation) -> Explanation:
    """With at least one sentence."""
    good, bad = Line(position, better), Line(position, worse)
    sentences = _contrasts(good, bad) or [_no_idea(good, bad)]
    reasons = tuple(Reason(ReasonKind.CONTRAST, sentence) for sentence in sentences)
    return Explanation(move=better.move, rival=worse.move, reasons=reasons)


def _contrasts(good: Line, bad: Line, opening: str = "") -> list[str]:
    sentences: list[str] = []
    for merit, fault in islice(_accounting_ideas(good, bad), _MOST_IDEAS):
        if sentences:
            sentences.append(f"{good.doing} also {merit}.")
        elif opening:
            sentences.append(
                f"{_with_payment(bad)} {opening} {fault}. {_capital(_with_payment(good))} {merit}."
            )
        else:
            sentences.append(f"{_with_payment(good)} {merit}, while {_with_payment(bad)} {fault}.")
    return list(map(_capital, sentences))


def _no_idea(good: Line, bad: Line) -> str:
    return f"No simple rule favours {good.doing} over {bad.doing}, but it works out better."


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _with_payment(line: Line) -> str:
    paid = format_cards(line.advised.planned_discard)
    return f"{line.doing} and paying with {paid}" if paid else line.doing


def _accounting_ideas(good: Line, bad: Line) -> Iterator[tuple[str, str]]:
    """The words for each line, from the idea that is worth most down."""
    first, second = ideas.ending(good), ideas.ending(bad)
    if first.amount > second.amount:
        yield first.if_better, second.if_worse
        return
    found, gap = [], gap_between(good.advised, bad.advised)
    for idea, worths in ideas.WORTH.items():
        first, second = idea(good), idea(bad)
        worth = worths[good.position.players > 1] * (first.amount - second.amount)
        if worth > _LEAST_SHARE * gap and first.if_better and second.if_worse:
            found.append((worth, first.if_better, second.if_worse))
    yield from ((merit, fault) for _, merit, fault in sorted(found, reverse=True))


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
