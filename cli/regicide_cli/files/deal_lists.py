"""Writing deal files. Each deal has its cards too, so that real ones can be stacked."""

import csv
import functools
import io
import json
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from regicide_cli.flags.deal_flags import house_rules
from regicide_engine import Deal, Rules
from regicide_server.ops.settings import LOOPBACK, PAGE_PORT
from regicide_solver.analysis import Conditions

FORMAT_VERSION = 1


class Listed(NamedTuple):
    label: str
    seed: int


def link_to(seed: int, rules: Rules) -> str:
    """Opens the deal in the page, where `regicide web` runs with its usual port."""
    query = {name: json.dumps(value) for name, value in house_rules(rules).items()}
    return f"http://{LOOPBACK}:{PAGE_PORT}/#/play?{urlencode({'deal': seed, **query})}"


def text_of(deals: Sequence[Listed], conditions: Conditions, suffix: str) -> str:
    """The form follows the file's suffix. Only named fields have room for comments."""
    if suffix in (".jsonl", ".ndjson"):
        return "".join(json.dumps(_fields(deal)) + "\n" for deal in deals)
    if suffix == ".json":
        return json.dumps(list(map(_fields, deals)), indent=1) + "\n"
    if suffix == ".csv":
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([_fields(deals[0]), *map(_cells, deals)])
        return text.getvalue()
    return "".join(_named(deal, conditions) for deal in deals)


def _named(deal: Listed, conditions: Conditions) -> str:
    lines = [f"{name}: {cell}" for name, cell in zip(_fields(deal), _cells(deal), strict=True)]
    return "\n".join([*lines, f"# {link_to(deal.seed, conditions.rules)}", "---", ""])


def _cells(deal: Listed) -> list[object]:
    return [" ".join(each) if isinstance(each, list) else each for each in _fields(deal).values()]


@functools.cache
def _fields(deal: Listed) -> dict[str, Any]:
    from regicide_engine import Game  # Both load Numba.
    from regicide_engine.game import spelt_out

    whole = spelt_out(Game(Deal(deal.seed)))
    piles = {name: list(map(str, getattr(whole, name))) for name in ("tavern", "castle")}
    return {"version": FORMAT_VERSION, "label": deal.label, "seed": deal.seed, **piles}
