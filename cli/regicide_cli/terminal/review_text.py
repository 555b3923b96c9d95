"""A review as a table for the terminal."""

import textwrap

from regicide_api.v1 import game_pb2, review_pb2
from regicide_cli.terminal import render
from regicide_engine.errors import printable
from regicide_engine.words import move_name
from regicide_service.wire.game import read_move, read_state
from regicide_service.wording.figures import percent, points
from regicide_service.wording.review import ERRORS, MARKS, Reviewed, grade_name, swing_text

_REASON_INDENT = " " * 7
_LONGEST_NAME = len("Partner 1")


def report(reviewed: Reviewed, *, brief: bool) -> str:
    """With `brief`, only the moves that have a mark are listed."""
    decisions = [each for each in reviewed.review.decisions if each.grade in MARKS or not brief]
    luck = [(points(swing.change), swing_text(swing)) for swing in reviewed.biggest_swings]
    opening = [f"{reviewed.outcome}.", *reviewed.review.summary.story]
    blocks = [
        reviewed.title,
        "\n".join(map(_wrapped, opening)),
        _moves(decisions, reviewed) if decisions else "",
        "\n".join(map(_wrapped, _verdict(reviewed))),
        render.table([("Luck", "What came to light"), *luck], ">") if luck else "",
        "\n".join(map(render.note, reviewed.notes)),
    ]
    return "\n\n".join(filter(None, blocks))


def _moves(decisions: list[review_pb2.Decision], reviewed: Reviewed) -> str:
    second = "Who" if reviewed.is_table else "Enemy"
    rows = [("#", second, "Played", reviewed.chance_name, "Better", "Loss", "Grade")]
    for decision in decisions:
        grade = f"{grade_name(decision.grade)} {MARKS.get(decision.grade, '')}"
        rows.append(
            (
                str(decision.turn + 1),
                printable(reviewed.who(decision))[:_LONGEST_NAME] or decision.state.enemy,
                _short(decision.played),
                percent(decision.played_probability),
                _short(decision.best) if decision.grade in ERRORS else "",
                reviewed.loss(decision),
                "on a hint" if decision.hinted else grade,
            )
        )
    heading, *lines = render.table(rows, "><<><>", wraps=False).splitlines()
    told = [heading]
    for line, decision in zip(lines, decisions, strict=True):
        facts = [_scene(decision.state)] if decision.reasons else []
        told += [line, *(_indented(reason) for reason in (*facts, *decision.reasons))]
    if any(" " in reviewed.loss(decision) for decision in decisions):
        told.append("A loss that names a medal is in the chance of that medal.")
    return "\n".join(told)


def _scene(state: game_pb2.GameState) -> str:
    """What it takes to follow a reason."""
    position = read_state(state)
    enemy = f"{state.enemy} with {position.health_left} health, attack {position.attack_due}"
    immunity = ", no longer immune" * position.immunity_cancelled
    return f"Hand {' '.join(state.hand)}, against {enemy}{immunity}."


def _short(move: game_pb2.Move) -> str:
    """Long discards would not fit beside each other."""
    return move_name(read_move(move)).replace("discard", "pay")


def _verdict(reviewed: Reviewed) -> list[str]:
    (_, start, _), (_, skill, _), (_, luck, _), _ = reviewed.account
    causes = ", ".join(f"{cause} {figure}" for cause, figure in reviewed.causes)
    return [
        f"{reviewed.tally}.",
        f"{reviewed.chance_name} chance at the start: {start}, for {reviewed.graded_for}.",
        f"Skill {skill}: the losses of the errors, added up. 0 is the best.",
        f"Luck {luck}" + f": {causes}" * bool(causes) + ".",
        *reviewed.players,
    ]


def _wrapped(text: str) -> str:
    return textwrap.fill(printable(text), render.WIDTH, subsequent_indent="  ")


def _indented(text: str) -> str:
    return textwrap.fill(
        text, render.WIDTH, initial_indent=_REASON_INDENT, subsequent_indent=_REASON_INDENT + "  "
    )
