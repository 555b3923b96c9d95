"""The flags that `analyze` and `deals` share: which deals, at what table, and who does the work."""

import argparse
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from regicide_cli.flags import level_flags, state_flags
from regicide_cli.flags.arguments import naming_flags, server_address, uint64, whole_number
from regicide_engine import InputError, Rules
from regicide_engine.errors import quoted
from regicide_engine.house_rules import OFFICIAL, checked_rules
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_solver.analysis import Conditions

MAX_SEEDS = 100_000_000
MAX_WORKERS = 1024
CONDITIONS = tuple(field.name for field in fields(Conditions))
_SEED = r"[0-9]+|[0-9]{1,3}(?:[,_][0-9]{3})+"


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players", type=whole_number(1, MAX_PLAYERS), metavar="N", help="1 to 4 (default: 1)"
    )
    parser.add_argument("--blurred", action="store_true", help="players know pile sizes only")
    state_flags.add_rule_arguments(parser)


def add_level_argument(parser: argparse.ArgumentParser, summary: str) -> None:
    level = level_flags.level_text()
    parser.add_argument("--own-level", "--level", type=level, metavar="LEVEL", help=summary)


def add_worker_arguments(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--workers", type=whole_number(1, MAX_WORKERS), metavar="N", help="(default: every core)"
    )
    add_scheduler_argument(group)


def add_scheduler_argument(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--scheduler", type=_scheduler, metavar="ADDRESS", help="run on this Dask cluster"
    )


def asked_conditions(args: argparse.Namespace) -> dict[str, Any]:
    """Those that flags give, in the form that a batch's settings keep them."""
    asked: dict[str, Any] = {"blurred": True} if args.blurred else {}
    if args.players is not None:
        asked["players"] = args.players
    if any(getattr(args, flag.field) is not None for flag in state_flags.RULE_FLAGS):
        with naming_flags(state_flags.FLAG_BY_FIELD):
            rules = checked_rules(args.players or 1, state_flags.read_rules(args))
        asked["rules"] = house_rules(rules)
    if getattr(args, "own_level", None) is not None:
        asked["own_level"] = level_flags.level_of(args.own_level)
    return asked


def conditions_of(options: dict[str, Any]) -> Conditions:
    """From such a form."""
    given = {name: options[name] for name in CONDITIONS if name in options}
    return Conditions(rules=Rules(**given.pop("rules", {})), **given)


def house_rules(rules: Rules) -> dict[str, Any]:
    """Those that depart from the official ones."""
    values = ((rule.name, getattr(rules, rule.name)) for rule in fields(Rules))
    return {name: value for name, value in values if value != getattr(OFFICIAL, name)}


def table_flags(conditions: Conditions) -> str:
    """The flags that ask for these players, these rules and this view."""
    flags = [f"--players {conditions.players}"] * (conditions.players > 1)
    flags += rule_flags(house_rules(conditions.rules))
    return " ".join(flags + ["--blurred"] * conditions.blurred)


def table_field(conditions: Conditions) -> dict[str, str]:
    """Those flags as a deal file's field, if there are any. A dash would start a formula."""
    flags = table_flags(conditions)
    return {"house_rules": flags.replace("--", "")} if flags else {}


def fill_from_field(args: argparse.Namespace, words: Sequence[str]) -> None:
    """Sets the flags that such a field names, except those that were typed."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    add_table_arguments(parser)
    try:
        stored, unknown = parser.parse_known_args(["--" * w[0].isalpha() + w for w in words])
    except argparse.ArgumentError as error:
        raise InputError("", str(error)) from None
    if unknown:
        raise InputError("", f"{quoted(unknown[0].lstrip('-'))} is no house rule")
    asked_conditions(stored)
    vars(args).update({name: v for name, v in vars(stored).items() if not vars(args).get(name)})


def rule_flags(rules: dict[str, Any]) -> list[str]:
    """The flag, with its value, for each of these house rules."""
    return [
        state_flags.FLAG_BY_FIELD[f"rules.{name}"] + f" {value}" * (value is not True)
        for name, value in rules.items()
    ]


def seed_range(text: str) -> range:
    match = re.fullmatch(rf"\s*(?:({_SEED})\s*(?:-|\u2013|\.\.)\s*({_SEED})|([0-9]+))\s*", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"expected a range such as 1-1000, not {quoted(text)}")
    first, last = (uint64(re.sub("[,_]", "", match[end] or match[3])) for end in (1, 2))
    if first > last:
        raise argparse.ArgumentTypeError(f"the first seed, {first}, is past the last, {last}")
    if last - first >= MAX_SEEDS:
        raise argparse.ArgumentTypeError(f"a batch has at most {MAX_SEEDS:,} seeds")
    return range(first, last + 1)


def _scheduler(text: str) -> str:
    with suppress(argparse.ArgumentTypeError):
        server_address(re.sub("^(tcp|tls|ws|wss)://", "", text))
        return text
    reason = f"expected an address such as tcp://127.0.0.1:8786, not {quoted(text)}"
    raise argparse.ArgumentTypeError(reason)
