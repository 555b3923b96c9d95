"""A review as a table for the terminal."""

import textwrap

from regicide_api.v1 import game_pb2, review_pb2
from regicide_cli.terminal import render
from regicide_service.wire.game import read_move
from regicide_service.wording.figures import percent, points
from regicide_service.wording.review import MARKS, Reviewed, grade_name, loss_text, swing_text

_REASON_INDENT = " " * 7
_LONGEST_MOVE = 19


def report(reviewed: Reviewed, *, brief: bool) -> str:
    """With `brief`, only the moves that have a mark are listed."""
    decisions = [each for each in reviewed.review.decisions if each.grade in MARKS or not brief]
    luck = [(points(swing.change), swing_text(swing)) for swing in reviewed.biggest_swings]
    blocks = [
        reviewed.title,
        _moves(decisions, reviewed.chance_name) if decisions else "",
        "\n".join(_verdict(reviewed)),
        render.table([("Luck", "What came to light"), *luck], ">") if luck else "",
        "\n".join(map(render.note, reviewed.notes)),
    ]
    return "\n\n".join(filter(None, blocks))


def _moves(decisions: list[review_pb2.Decision], chance_name: str) -> str:
    rows = [("#", "Enemy", "Played", chance_name, "Best", "Loss", "Grade")]
    for decision in decisions:
        rows.append(
            (
                str(decision.turn + 1),
                decision.state.enemy,
                _short(decision.played),
                percent(decision.played_probability),
                "" if decision.played == decision.best else _short(decision.best),
                loss_text(decision),
                f"{grade_name(decision.grade)} {MARKS.get(decision.grade, '')}",
            )
        )
    heading, *lines = render.table(rows, "><<><>", wraps=False).splitlines()
    told = [heading]
    for line, decision in zip(lines, decisions, strict=True):
        hand = [f"Hand: {' '.join(decision.state.hand)}"] * bool(decision.reasons)
        told += [line, *(_indented(reason) for reason in (*hand, *decision.reasons))]
    return "\n".join(told)


def _short(move: game_pb2.Move) -> str:
    """Long discards would not fit beside each other."""
    text = str(read_move(move))
    return text.replace("discard", "pay") if len(text) > _LONGEST_MOVE else text


def _verdict(reviewed: Reviewed) -> list[str]:
    lines = [f"{reviewed.outcome}.", f"{reviewed.tally}."]
    if (worst := reviewed.worst) is not None:
        cost = reviewed.cost(worst)
        lines.append(f"Worst: move {worst.turn + 1}, {read_move(worst.played)}, gave up {cost}.")
    account = ", ".join(f"{name.lower()} {figure}" for name, figure in reviewed.account)
    if reviewed.level:
        lines.append(f"Your level in this game: {reviewed.level}.")
    par = "; skill 0 is par for it" * reviewed.has_par
    lines.append(f"Chances and grades are for {reviewed.graded_for}{par}.")
    lines.append(f"{reviewed.chance_name} chance: {account}.")
    if causes := ", ".join(f"{cause} {figure}" for cause, figure in reviewed.causes):
        lines.append(f"Luck by cause: {causes}.")
    return [textwrap.fill(line, render.WIDTH, subsequent_indent="  ") for line in lines]


def _indented(text: str) -> str:
    return textwrap.fill(
        text, render.WIDTH, initial_indent=_REASON_INDENT, subsequent_indent=_REASON_INDENT + "  "
    )
