"""The flags that say how well the people at the table play."""

import argparse
import os
from collections.abc import Callable
from typing import Literal

from regicide_api.v1 import game_pb2, solver_pb2
from regicide_engine import InputError
from regicide_solver.levels import NAMED_LEVELS, SOLVER, parse_level

LEVEL_VARIABLE = "REGICIDE_LEVEL"
USUAL_LEVEL = "regular"
ESTIMATED = "estimated"
_FIELD_BY_FLAG: dict[str, Literal["own", "partners"]] = {
    "own_level": "own",
    "partner_level": "partners",
}


def add_arguments(
    parser: argparse.ArgumentParser, *, default: str = SOLVER, auto: bool = False
) -> argparse._ArgumentGroup:
    """Each value is kept as typed, since `solver` and no flag at all may differ."""
    names = ", ".join(NAMED_LEVELS)
    group = parser.add_argument_group(
        "the players",
        f"A level is how often such players win without hints: 0.2, 20%, or one of {names}. "
        f"`{SOLVER}` follows the advice.",
    )
    checked = level_text(ESTIMATED) if auto else level_text()
    for flag, whose in (("--own-level", "yours"), ("--partner-level", "the other seats'")):
        group.add_argument(
            flag, type=checked, metavar="LEVEL", help=f"{whose} (default: {default})"
        )
    return group


def add_hint_arguments(parser: argparse.ArgumentParser) -> None:
    add_arguments(parser).add_argument(
        "--unaided-level",
        type=level_text(),
        metavar="LEVEL",
        help=f"for the chance on your own (default: ${LEVEL_VARIABLE}, or {USUAL_LEVEL})",
    )
    parser.add_argument(
        "--reasons",
        action=argparse.BooleanOptionalAction,
        help="explain the best move (default: yes, but not with --json)",
    )
    parser.add_argument(
        "--details",
        action="store_true",
        help="show the chance to win with its range, the chance on your own, and every medal's",
    )


def apply_to_hint(args: argparse.Namespace, request: solver_pb2.RecommendRequest) -> None:
    """People get reasons and the chance on their own unasked, and programs on request."""
    for_people = not getattr(args, "json", False)
    _apply(args, request.levels)
    request.explain = (request.explain or for_people) if args.reasons is None else args.reasons
    if args.unaided_level is not None:
        level = parse_level(args.unaided_level)
    elif for_people and not (request.levels.HasField("own") or request.HasField("unaided_levels")):
        level = usual_level()
    else:
        return
    request.ClearField("unaided_levels")
    if level is not None:
        is_told = args.partner_level is not None or request.levels.HasField("partners")
        request.unaided_levels.CopyFrom(
            request.levels if is_told else game_pb2.Levels(partners=level)
        )
        request.unaided_levels.own = level


def shows_details(args: argparse.Namespace) -> bool:
    """Whoever names a level for the chance on their own wants to see it."""
    return bool(args.details) or args.unaided_level is not None


def apply_to_review(args: argparse.Namespace, request: solver_pb2.ReviewGameRequest) -> None:
    """What people read is graded at their set level, and what programs read only on request.

    A medal is graded against the hints, since at most levels its chance is next to nothing.
    """
    is_at_level = not args.json and request.objective <= solver_pb2.OBJECTIVE_WIN
    for flag, field in _FIELD_BY_FLAG.items():
        is_told = request.levels.HasField(field) or getattr(request, f"estimate_{flag}")
        if (text := getattr(args, flag)) is not None:
            setattr(request, f"estimate_{flag}", text == ESTIMATED)
        elif is_at_level and not is_told and (level := usual_level()) is not None:
            setattr(request.levels, field, level)
    _apply(args, request.levels)
    unasked = request.count_medals or not args.json
    request.count_medals = unasked if args.count_medals is None else args.count_medals


def usual_level() -> float | None:
    """The one that the user has set once."""
    return parse_level(os.environ.get(LEVEL_VARIABLE) or USUAL_LEVEL, LEVEL_VARIABLE)


def level_of(text: str | None) -> float | None:
    """Of a flag."""
    return None if text in (None, ESTIMATED) else parse_level(str(text))


def _apply(args: argparse.Namespace, levels: game_pb2.Levels) -> None:
    for flag, field in _FIELD_BY_FLAG.items():
        if (level := level_of(getattr(args, flag))) is not None:
            setattr(levels, field, level)
        elif getattr(args, flag) is not None:
            levels.ClearField(field)


def level_text(*other_words: str) -> Callable[[str], str]:
    def checked(text: str) -> str:
        if (word := text.strip().lower()) not in other_words:
            try:
                parse_level(text)
            except InputError as error:
                raise argparse.ArgumentTypeError(error.reason) from None
        return word

    return checked
