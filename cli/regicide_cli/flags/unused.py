"""Notes on flags that were given but change nothing. One script may serve every table size."""

import argparse
import sys

from regicide_cli.flags.arguments import flag_of

_FOR_PARTNERS = ("partner_level", "rules.never_yield", "rules.yield_after_play")
_FOR_SOLO = ("rules.solo_yield",)


def note(flag: str, where: str) -> None:
    print(f"regicide: {flag} has no effect {where}", file=sys.stderr)


def note_for_table(args: argparse.Namespace, players: int) -> None:
    for name in _FOR_SOLO if players > 1 else _FOR_PARTNERS:
        if getattr(args, name, None) is not None:
            where = "with partners" if players > 1 else "in a solo game"
            note(flag_of(name.removeprefix("rules.")), where)
