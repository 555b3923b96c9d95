"""Responses as text for people: plain ASCII, 80 columns wide."""

import math
import textwrap
from collections.abc import Sequence

from regicide_api.v1 import solver_pb2
from regicide_engine import Card, parse_cards
from regicide_engine.errors import counted
from regicide_engine.words import move_name, with_names
from regicide_service.wire.game import read_move, read_state
from regicide_service.wording.figures import chance_name, percent, who_plays
from regicide_service.wording.moves import MEDALS, prospects
from regicide_solver.levels import NO_LEVELS

WIDTH = 80
NARROWEST_LAST_COLUMN, LONGEST_GLUED = 12, 30
GUESS_MARK = "*"
GUESS_LEGEND = f"{GUESS_MARK} The network's guess: the search did not try this move."
TIE_MARK, OBVIOUS_MARK = "=", "x"
TIE_LEGEND = f"The moves marked {TIE_MARK} are about as good as each other."
_MEDAL_TERMS = {"Gold": " with no Jester", "Silver+": " with one Jester at most"}
SAFE = 0.95
"""With less chance than this, the objective's is told even when the headline is another."""
RANGE, UNAIDED = "Range", "On your own"
STOP_NOTES = {
    solver_pb2.STOP_REASON_DEADLINE: ", cut short by the deadline",
    solver_pb2.STOP_REASON_SHUTDOWN: ", cut short because the server is stopping",
    solver_pb2.STOP_REASON_LOAD: ", cut short because the server is busy",
    solver_pb2.STOP_REASON_NOT_STOPPED: ", still searching",
}


def hint(
    request: solver_pb2.RecommendRequest,
    response: solver_pb2.RecommendResponse,
    *,
    details: bool = False,
) -> str:
    """The position's line, which is never wrapped, then the moves, reasons and warnings."""
    state = response.state if request.HasField("record") else request.state
    blocks = [str(read_state(state))] if state.enemy else []
    blocks.append(moves_table(request, response, state.enemy, details=details))
    lines = [
        *legend(request, response, state.players or 1, details=details),
        *map(note, response.warnings),
    ]
    if response.stats.simulations or response.stats.stop_reason in STOP_NOTES:
        lines.append(_effort(response.stats))
    return "\n\n".join(filter(None, [*blocks, reasons(response), "\n".join(lines)]))


def reasons(response: solver_pb2.RecommendResponse) -> str:
    """Empty if there are none."""
    return "\n".join(
        textwrap.fill(f"- {reason.sentence}", WIDTH, subsequent_indent="  ")
        for reason in response.explanation.reasons
    )


def legend(
    request: solver_pb2.RecommendRequest,
    response: solver_pb2.RecommendResponse,
    players: int,
    *,
    details: bool,
) -> list[str]:
    """What the table's marks mean, and who its chances are for."""
    moves = response.recommendations
    lines = [GUESS_LEGEND] if any(map(_is_guess, moves)) else []
    if any(advised.tied for advised in moves):
        lines.append(TIE_LEGEND)
    name = chance_name(request.objective if details else response.headline)
    who = "" if NO_LEVELS in response.warnings else who_plays(request.levels, players)
    if moves:
        how = f"for {who}" if who else f"if {'you' if players == 1 else 'all'} follow the hints"
        lines.append(f"{name}: the chance to win{_MEDAL_TERMS.get(name, '')}, {how}.")
    is_hidden = chance_name(request.objective) != chance_name(response.headline)
    if moves and not details and is_hidden and 0.01 < moves[0].win_probability < SAFE:
        chance = _rough(moves[0].win_probability)
        lines.append(f"{chance_name(request.objective)}: {chance} with the first move.")
    if details and _has_unaided(moves):
        who = who_plays(request.unaided_levels, players)
        lines.append(f"{UNAIDED}: with no more hints, for {who}.")
    return [textwrap.fill(line, WIDTH, subsequent_indent="  ") for line in lines]


def note(warning: str) -> str:
    return textwrap.fill(f"Note: {warning}", WIDTH, subsequent_indent="      ")


def plans(request: solver_pb2.PlanDiscardRequest, response: solver_pb2.PlanDiscardResponse) -> str:
    if not response.payable:
        free = _without(request.hand, request.keep)
        worth = sum(card.value for card in parse_cards(" ".join(free)))
        cards = "the cards that are not kept are" if request.keep else "the hand is"
        return f"An attack of {request.attack} cannot be paid: {cards} worth {worth}."
    if request.attack == 0:
        return "There is nothing to pay."
    rows = [("#", "Discard", "Value", "Leaves")]
    for rank, plan in enumerate(response.plans, 1):
        left = " ".join(_without(request.hand, plan.cards)) or "nothing"
        rows.append((str(rank), " ".join(plan.cards), str(plan.value), left))
    return table(rows, "><>")


def moves_table(
    request: solver_pb2.RecommendRequest,
    response: solver_pb2.RecommendResponse,
    enemy: str,
    *,
    details: bool,
) -> str:
    """One figure for each move, or all of them. Empty if there are no moves."""
    moves = response.recommendations
    no_mark = " " if any(map(_is_guess, moves)) else ""
    more = [RANGE, UNAIDED][: details + (details and _has_unaided(moves))]
    name = chance_name(request.objective if details else response.headline)
    rows = [["#", "Move", name + no_mark, *more, "What it does"]]
    for rank, advised in enumerate([*moves, *[response.obvious] * response.HasField("obvious")], 1):
        chance = percent(advised.win_probability if details else advised.headline_probability)
        move = read_move(advised.move)
        told = prospects(move, advised.effects, Card.parse(enemy), advised.planned_discard)
        place, mark = TIE_MARK if advised.tied else str(rank), GUESS_MARK * _is_guess(advised)
        place = place if rank <= len(moves) else OBVIOUS_MARK
        figures = (_range(advised), _rough(advised.unaided_probability))[: len(more)]
        does = ", ".join(glued(with_names(fact, request.record.names)) for fact in told)
        rows.append([place, move_name(move), chance + (mark or no_mark), *figures, does])
        if details and (medals := _medals(advised.medals)):
            rows.append([*[""] * (len(rows[0]) - 1), medals])
    return table(rows, "><>>>"[: len(rows[0]) - 1]) if moves else ""


def _has_unaided(moves: Sequence[solver_pb2.Recommendation]) -> bool:
    return any(advised.HasField("unaided_probability") for advised in moves)


def _rough(chance: float) -> str:
    """In whole points, which is all that a model of people is good for."""
    return f"{chance:.0%}" if chance in (0, 1) or 0.01 <= chance <= 0.99 else percent(chance)


def _range(advised: solver_pb2.Recommendation) -> str:
    """In whole points, rounded outwards. Only an exact chance reaches 0 or 100."""
    if _is_exact(advised):
        return "exact"
    low, high = math.floor(100 * advised.win_range.low), math.ceil(100 * advised.win_range.high)
    if low >= 99 or high <= 1:
        return "99+" if low else "<1"
    return f"{low or '<1'}-{high if high < 100 else '99+'}"


def _medals(chances: solver_pb2.MedalChances) -> str:
    """Those that can still be had."""
    medals = zip(MEDALS, (chances.gold, chances.silver, chances.bronze), strict=True)
    return ", ".join(glued(f"{name} {percent(chance)}") for name, chance in medals if chance > 0)


def _is_exact(advised: solver_pb2.Recommendation) -> bool:
    ends = advised.win_range
    return advised.win_probability in (0, 1) or 0 < ends.low == ends.high


def _is_guess(advised: solver_pb2.Recommendation) -> bool:
    return not advised.visits and not _is_exact(advised)


def _effort(stats: solver_pb2.SearchStats) -> str:
    simulations = counted(stats.simulations, "simulation")
    return f"{simulations}, seed {stats.seed}{STOP_NOTES.get(stats.stop_reason, '')}"


def _without(cards: Sequence[str], removed: Sequence[str]) -> list[str]:
    return [card for card in cards if card not in removed]


def glued(fact: str) -> str:
    """With no-break spaces, so that `table` keeps a short fact on one line."""
    return fact.replace(" ", "\xa0") if len(fact) < LONGEST_GLUED else fact


def table(rows: Sequence[Sequence[str]], alignments: str, *, wraps: bool = True) -> str:
    """The last column wraps. Each of the others has a format alignment, `<` or `>`."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(alignments))]
    lines = []
    for *cells, last in rows:
        columns = zip(cells, alignments, widths, strict=True)
        start = "".join(f"{cell:{alignment}{width}}  " for cell, alignment, width in columns)
        width = max(WIDTH, len(start) + (NARROWEST_LAST_COLUMN if wraps else len(last)))
        if len(start) + LONGEST_GLUED > width:
            last = last.replace("\xa0", " ")
        wrapped = textwrap.wrap(
            last, width, initial_indent=start, subsequent_indent=" " * len(start)
        )
        lines += wrapped or [start.rstrip()]
    return "\n".join(lines).replace("\xa0", " ")
