"""What a hint says beside its moves: the case against the right rival, and the plan."""

from collections.abc import Sequence
from itertools import pairwise

from regicide_engine import Move, MoveKind, Position
from regicide_engine.cards import format_cards
from regicide_engine.errors import counted
from regicide_engine.words import capital
from regicide_solver.advice import Advice, Objective, Recommendation
from regicide_solver.explanation import NO_MATTER, Explanation, Reason, ReasonKind
from regicide_solver.reasons import foresight, holding
from regicide_solver.reasons.explain import (
    Contrast,
    chance_of,
    contrasts,
    distinct,
    reasons_from,
)
from regicide_solver.reasons.lines import Line, doing

CLEAR_GAP = 0.02
"""In the headline's chance. Within half of this, the choice is said not to matter."""


def explain_hint(
    position: Position, advice: Advice, obvious: Sequence[Recommendation], planned: Move | None
) -> Explanation:
    """Against a plan that is dropped; or else the obvious move, or a listed one that is worse.

    `obvious` has the rows of the first move and the obvious one from one search, if both are known.
    """
    best, *others = advice.recommendations
    good = Line(position, best)
    worse = [row for row in others if _lead(best, row, advice.headline) >= CLEAR_GAP / 2]
    behind = _lead(obvious[0], obvious[1], advice.headline) if obvious[1:] else 0.0
    natural = obvious[1:] if behind >= CLEAR_GAP else ()
    dropped = [row for row in others if row.move == planned]
    rivals = sorted(worse, key=lambda row: row.move.kind is MoveKind.FLIP_JESTER)
    lines = {row.move: Line(position, row) for row in (*dropped, *natural, *rivals)}
    equals = [Line(position, row) for row in others if row not in worse and row not in dropped]
    found = {move: _case(good, line, equals) for move, line in lines.items()}
    if natural and not found[natural[0].move] and all(r.move != natural[0].move for r in others):
        del lines[natural[0].move]
    rival = planned if dropped else max(lines, key=lambda move: bool(found[move]), default=None)
    remarks = [Reason(ReasonKind.CONTRAST, each) for each in _remarks(advice, dropped, rival)][:1]
    told, reasons = found[rival][: 2 - len(remarks)] if rival else [], remarks
    if rival and (told or not remarks):
        is_natural = not dropped and any(row.move == rival for row in natural)
        reasons += reasons_from(good, lines[rival], told, is_obvious=is_natural)
    is_open = chance_of(best, Objective.WIN) >= CLEAR_GAP / 2
    if is_open and (plan := _plan(good)) and not any(each.is_about(foresight) for each in told):
        opening = f"On the turn after {good.doing}" if others and not told else "Next turn"
        reasons.append(Reason(ReasonKind.SEQUEL, f"{opening}, {plan}."))
    drawbacks = (each.drawback(lines[row.move]) for row in worse for each in found[row.move][:1])
    return Explanation(move=best.move, rival=rival, reasons=tuple(reasons), drawbacks=(*drawbacks,))


def _case(good: Line, bad: Line, equals: Sequence[Line]) -> list[Contrast]:
    """Without any idea that an equally good move breaks too, or that the plan then drops."""
    then = good.advised.planned_play
    spent = set(map(str, then.cards if then else ()))
    is_wasted = bool(good.planned_effects and good.planned_effects.power_blocked)

    def holds(each: Contrast) -> bool:
        is_kept_for_long = each.is_about(holding) and (is_wasted or "later" in each.merit)
        is_followed = all(each.idea(line).amount > each.idea(bad).amount for line in equals)
        return is_followed and not (is_kept_for_long and spent & each.cards)

    return distinct(list(filter(holds, contrasts(good, bad))))


def _lead(best: Recommendation, row: Recommendation, headline: Objective) -> float:
    gap = chance_of(best, headline) - chance_of(row, headline)
    return 0.0 if row.tied and best.tied else max(gap, best.win_probability - row.win_probability)


def _gap(best: Recommendation, row: Recommendation, headline: Objective) -> float:
    """As large as it may well be."""
    return abs(chance_of(best, headline) - chance_of(row, headline)) + row.gap_error


def _remarks(advice: Advice, dropped: Sequence[Recommendation], rival: Move | None) -> list[str]:
    """What matters more than any idea, the weightiest first."""
    best, *others = advice.recommendations
    remarks = [
        f"Change of plan: a closer look finds better than {doing(row.move)}." for row in dropped
    ]
    remarks += [
        capital(
            f"{doing(row.move)} does better for {advice.headline.name.title()} than "
            f"{doing(above.move)}, but wins the game less often: "
            f"{row.win_probability:.1%} against {above.win_probability:.1%}."
        )
        for above, row in pairwise(advice.recommendations)
        if row.headline_probability > above.headline_probability
        and round(row.win_probability, 3) < round(above.win_probability, 3)
    ]
    if best.effects.loses_game:
        remarks.append("Every move loses the game.")
    elif not rival and chance_of(best, Objective.WIN) < CLEAR_GAP / 2:
        remarks.append("The game is all but lost, whatever you play.")
    elif not rival and others and all(row.visits or row.tied for row in others):
        is_sure = all(_gap(best, row, advice.headline) < CLEAR_GAP / 2 for row in others)
        remarks.append(NO_MATTER if is_sure else "It is a close call, and little rides on it.")
    return remarks


def _plan(line: Line) -> str:
    """What the search means to do next, if no new card can come first and it has a plain aim."""
    if (play := line.advised.planned_play) not in line.next_plays:
        return ""
    if play.kind is not MoveKind.PLAY:
        return "yield" if play.kind is MoveKind.YIELD else "flip a Jester"
    does, cards = line.next_plays[play], format_cards(play.cards)
    aims = [f"kill {line.enemy}{' exactly' * does.exact_kill}"] * does.defeats_enemy
    aims += [f"draw {counted(does.cards_drawn, 'card')}"] * bool(does.cards_drawn)
    aims += [f"heal {counted(does.cards_healed, 'card')}"] * bool(does.cards_healed)
    if does.shield_added and line.attack_left and not does.defeats_enemy:
        aims.append(f"cut the attack to {does.attack_to_pay}")
    if not aims:
        return ""
    *first, last = aims
    return f"play {cards} to {', '.join(first)}{' and ' * bool(first)}{last}"
