"""Puts together the case for a move: the rules' facts first, and then the sampled games'."""

from collections.abc import Sequence

from regicide_solver.advice import Recommendation
from regicide_solver.explanation import Explanation, Reason, ReasonKind
from regicide_solver.reasons.contrasts import decisive_contrasts, lesser_contrasts
from regicide_solver.reasons.sequels import Sequels, Table

_MOST_CONTRASTS = 2


def explain_best(table: Table, ranking: Sequence[Recommendation]) -> Explanation:
    """Against the next best move that can be told from it, if one is listed."""
    best, *others = ranking
    rivals = sorted(others, key=lambda other: other.tied)
    return explain(table, best, rivals[0] if rivals else None)


def explain(table: Table, better: Recommendation, worse: Recommendation | None) -> Explanation:
    """With a rival, there is at least one contrast."""
    sequels = Sequels(table, better)
    reasons = [] if worse is None else _contrasts(table, sequels, worse)[:_MOST_CONTRASTS]
    if not sequels.is_over:
        reasons += filter(None, (sequels.likeliest(), sequels.main_risk()))
    rival = None if worse is None else worse.move
    return Explanation(move=better.move, rival=rival, reasons=tuple(reasons))


def _contrasts(table: Table, sequels: Sequels, worse: Recommendation) -> list[Reason]:
    pair, others = (table.position, sequels.advised, worse), Sequels(table, worse)
    found = [Reason(ReasonKind.CONTRAST, text) for text in decisive_contrasts(*pair)]
    if sequels.is_over or others.is_over:
        if found:
            return found
    elif not found and (avoided := sequels.risk_avoided(others)):
        found.append(avoided)
    return found + [Reason(ReasonKind.CONTRAST, text) for text in lesser_contrasts(*pair)]
