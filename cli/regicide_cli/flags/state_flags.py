"""A position typed as flags. Each flag takes what its field takes in a position line."""

import argparse
import dataclasses
from dataclasses import replace
from typing import Any, NamedTuple

from regicide_cli.flags.arguments import naming_flags
from regicide_engine import InputError, Position, Rules
from regicide_engine.errors import quoted
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.keyboards import plain
from regicide_engine.position.notation import split_fields
from regicide_engine.position.position import read_fields
from regicide_engine.position.view import view_of


class Flag(NamedTuple):
    name: str
    field: str
    metavar: str
    """CARDS and PILE may repeat, and a flag with none is a switch."""
    help: str


STATE_FLAGS = (
    Flag("--hand", "hand", "CARDS", 'your cards, such as "AS 4C 10H"'),
    Flag("--enemy", "enemy", "CARD", "the face-up royal (required)"),
    Flag("--damage", "damage", "N", "the damage dealt to it so far"),
    Flag("--health", "health", "N", "or the health it has left"),
    Flag("--shield", "shield", "N", "the shields in force"),
    Flag("--phase", "phase", "PHASE", "play (default), or discard while an attack is unpaid"),
    Flag("--table", "table", "CARDS", "the cards played against this enemy"),
    Flag("--discard", "discard", "CARDS", "cards in the discard pile"),
    Flag("--defeated", "defeated", "CARDS", "beaten royals of the enemy's rank"),
    Flag("--tavern", "tavern", "PILE", "its size, or its layers from the top: JH/12/2C,9D"),
    Flag("--jesters", "jesters_left", "N", "solo Jesters not yet flipped"),
    Flag("--players", "players", "N", "1 to 4 (default: 1, or as --partners implies)"),
    Flag("--partners", "partners", "PILE", "their hand sizes in turn order: 5/4:JH/6:yielded"),
    Flag("--yielded", "yielded", "", "you yielded on your last turn"),
    Flag("--immunity-cancelled", "immunity_cancelled", "", "a Jester was played on this enemy"),
    Flag("--pending-shield", "pending_shield", "N", "the shield that a Jester would switch on"),
)
_WOUNDS = ("damage", "health")
"""Either flag replaces both fields of a line."""
_RENAMED_RULES = {"jesters": "total_jesters"}
"""`--jesters` counts those that are left."""
RULE_FLAGS = tuple(
    Flag(
        "--" + _RENAMED_RULES.get(rule.name, rule.name).replace("_", "-"),
        f"rules.{rule.name}",
        "" if rule.type is bool else "N",
        rule.metadata["meaning"],
    )
    for rule in dataclasses.fields(Rules)
)
FLAG_BY_FIELD = {flag.field: flag.name for flag in STATE_FLAGS + RULE_FLAGS}
CARD_FLAGS = {flag.field: flag.name for flag in STATE_FLAGS if flag.metavar.startswith("CARD")}
"""By field. Each takes several words, so that quotes are optional."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    state = parser.add_argument_group("the position, in place of POSITION or to change it")
    for flag in STATE_FLAGS:
        _add_flag(state, flag)
    # Taken only to say what to give instead.
    state.add_argument("--attack", nargs="?", const="", help=argparse.SUPPRESS)
    add_rule_arguments(parser)


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    rules = parser.add_argument_group("house rules")
    for flag in RULE_FLAGS:
        _add_flag(rules, flag)


def read_rules(args: argparse.Namespace) -> Rules:
    """For a command that takes the house rules and no position."""
    with naming_flags(FLAG_BY_FIELD):
        return read_fields(_fields(args, RULE_FLAGS) | {"enemy": "JC"}).rules


def typed(args: argparse.Namespace) -> dict[str, str]:
    """The flags that were given, by field."""
    names = {**FLAG_BY_FIELD, "attack": "--attack"}
    return {field: name for field, name in names.items() if getattr(args, field) is not None}


def read_position(args: argparse.Namespace, line: str) -> Position:
    """The position of `line`, which may be empty, with the flags in place of its fields."""
    if args.attack is not None:
        raise InputError(
            "--attack", "follows from the enemy and --shield; to pay it, give --phase discard"
        )
    fields, flagged = split_fields(line), _fields(args, STATE_FLAGS + RULE_FLAGS)
    if not flagged.keys().isdisjoint(_WOUNDS):
        fields = {key: text for key, text in fields.items() if key not in _WOUNDS}
    fields |= flagged
    if "enemy" not in fields:
        raise InputError("--enemy", "is required: the face-up royal, such as JH")
    with naming_flags(typed(args) if line else FLAG_BY_FIELD):
        position = read_fields(fields)
        if args.partners and "players" not in fields:
            position = replace(position, players=min(len(position.partners) + 1, MAX_PLAYERS))
        view_of(position)
    return position


def _fields(args: argparse.Namespace, flags: tuple[Flag, ...]) -> dict[str, str]:
    words = [
        f"{flag.field}={_text(flag, values)}"
        for flag in flags
        if (values := getattr(args, flag.field)) is not None
    ]
    return split_fields(" ".join(words))


def _add_flag(group: argparse._ArgumentGroup, flag: Flag) -> None:
    options: dict[str, Any] = {"action": "append", "metavar": flag.metavar}
    if not flag.metavar:
        options = {"action": "store_const", "const": ["yes"]}
    elif flag.field in CARD_FLAGS:
        options |= {"action": "extend", "nargs": "+"}
    group.add_argument(flag.name, dest=flag.field, help=flag.help, **options)


def _text(flag: Flag, values: list[str]) -> str:
    """The flag's values as one value of a position line."""
    if len(values) > 1 and flag.metavar in ("N", "PHASE"):
        raise InputError(flag.name, "is given twice")
    text = plain(("/" if flag.metavar == "PILE" else " ").join(values))
    if "=" in text or "#" in text:  # In the line, these would start a field or a comment.
        raise InputError(flag.name, f"cannot read {quoted(text)}")
    return text
