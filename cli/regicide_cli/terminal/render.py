"""Responses as text for people: plain ASCII, 80 columns wide."""

import math
import textwrap
from collections.abc import Sequence

from regicide_api.v1 import solver_pb2
from regicide_cli.facts import facts
from regicide_engine import parse_cards
from regicide_server.wire.moves import read_move
from regicide_server.wire.states import read_state

WIDTH = 80
NARROWEST_LAST_COLUMN = 30
MEDALS = ("Gold", "Silver", "Bronze")
"""By the Jesters used (J4)."""
CHANCE_HEADINGS = {solver_pb2.OBJECTIVE_SILVER: "Silver+", solver_pb2.OBJECTIVE_GOLD: "Gold"}
GUESS_MARK = "*"
GUESS_LEGEND = f"{GUESS_MARK} The network's guess: the search did not try this move."
STOP_NOTES = {
    solver_pb2.STOP_REASON_DEADLINE: ", cut short by the deadline",
    solver_pb2.STOP_REASON_SHUTDOWN: ", cut short because the server is stopping",
    solver_pb2.STOP_REASON_LOAD: ", cut short because the server is busy",
    solver_pb2.STOP_REASON_NOT_STOPPED: ", still searching",
}


def hint(request: solver_pb2.RecommendRequest, response: solver_pb2.RecommendResponse) -> str:
    """The position's line, which is never wrapped, then the moves and the warnings."""
    state = response.state if request.HasField("record") else request.state
    blocks = [str(read_state(state))] if state.enemy else []
    blocks.append(moves_table(response.recommendations, request.objective, state.enemy))
    lines = [GUESS_LEGEND] if any(map(_is_guess, response.recommendations)) else []
    lines += map(note, response.warnings)
    if response.stats.simulations or response.stats.stop_reason in STOP_NOTES:
        lines.append(_effort(response.stats))
    return "\n\n".join(filter(None, [*blocks, "\n".join(lines)]))


def note(warning: str) -> str:
    return textwrap.fill(f"Note: {warning}", WIDTH, subsequent_indent="      ")


def printable(text: str) -> str:
    """With escapes for whatever a terminal would act on instead of showing."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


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


def percent(probability: float) -> str:
    """Rounding never turns a likely result into a certain one."""
    if probability in (0, 1):
        return f"{probability:.0%}"
    text = f"{probability:.1%}"
    return {"100.0%": ">99.9%", "0.0%": "<0.1%"}.get(text, text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def moves_table(
    moves: Sequence[solver_pb2.Recommendation],
    objective: solver_pb2.Objective.ValueType,
    enemy: str,
) -> str:
    """Empty if there are no moves."""
    no_mark = " " if any(map(_is_guess, moves)) else ""
    rows = [("#", "Move", CHANCE_HEADINGS.get(objective, "Win") + no_mark, "Range", "What it does")]
    for rank, advised in enumerate(moves, 1):
        chance = percent(advised.win_probability) + (GUESS_MARK if _is_guess(advised) else no_mark)
        told = facts(advised.move, advised.effects, enemy, advised.planned_discard)
        move, words = str(read_move(advised.move)), ", ".join(map(glued, told))
        rows.append((str(rank), move, chance, _range(advised), words))
        if medals := _medals(advised.medals):
            rows.append(("", "", "", "", medals))
    return table(rows, "><>>") if moves else ""


def _range(advised: solver_pb2.Recommendation) -> str:
    """In whole points, rounded outwards. Only an exact chance reaches 0 or 100."""
    if _is_exact(advised):
        return "exact"
    low, high = math.floor(100 * advised.win_range.low), math.ceil(100 * advised.win_range.high)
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
    return fact.replace(" ", "\xa0") if len(fact) < NARROWEST_LAST_COLUMN else fact


def table(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """The last column wraps. Each of the others has a format alignment, `<` or `>`."""
    widths = [max(len(row[column]) for row in rows) for column in range(len(alignments))]
    lines = []
    for *cells, last in rows:
        columns = zip(cells, alignments, widths, strict=True)
        start = "".join(f"{cell:{alignment}{width}}  " for cell, alignment, width in columns)
        width = max(WIDTH, len(start) + NARROWEST_LAST_COLUMN)
        wrapped = textwrap.wrap(
            last, width, initial_indent=start, subsequent_indent=" " * len(start)
        )
        lines += wrapped or [start.rstrip()]
    return "\n".join(lines).replace("\xa0", " ")
