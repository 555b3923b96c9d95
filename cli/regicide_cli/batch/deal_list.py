"""Writing a deal file. Each deal has its cards too, so that real ones can be stacked."""

import json
from typing import Any
from urllib.parse import urlencode

from regicide_cli.batch.sheet import csv_line
from regicide_cli.files.store import Store
from regicide_cli.flags.deal_flags import house_rules, table_field
from regicide_cli.terminal import progress
from regicide_engine import Deal
from regicide_engine.dealfile.entry import VERSION
from regicide_engine.game import spelt_out
from regicide_server.ops.settings import LOOPBACK, PAGE_PORT
from regicide_solver.analysis import Conditions
from regicide_solver.levels import SOLVER


def add_deal(out: Store | None, number: int, label: str, seed: int, table: Conditions) -> None:
    """In the form that the file's suffix names. With no file, the deal goes to stdout."""
    fields, link = _fields(label, seed, table), _link(seed, table)
    cells = [" ".join(each) if isinstance(each, list) else each for each in fields.values()]
    named = "".join(f"{name}: {cell}\n" for name, cell in zip(fields, cells, strict=True))
    named += f"# {link}\n---\n"
    if out is None:
        progress.write(named)
        return
    match out.path.suffix.lower():
        case ".jsonl" | ".ndjson":
            out.add(json.dumps(fields) + "\n")
        case ".json":
            out.add(",\n" * (number > 1) + json.dumps(fields), header="[\n", footer="\n]\n")
        case ".csv":
            out.add(csv_line(cells), header=csv_line(fields))
        case _:
            out.add(named)
    progress.write(f"{label}  {link}\n")


def _fields(label: str, seed: int, table: Conditions) -> dict[str, Any]:
    whole = spelt_out(table.game_of(Deal(seed)))
    piles = {name: list(map(str, getattr(whole, name))) for name in ("tavern", "castle")}
    return {"version": VERSION, "label": label, "seed": seed, **piles, **table_field(table)}


def _link(seed: int, table: Conditions) -> str:
    """Opens the deal in the page, where `regicide web` runs with its usual port."""
    query = {name: json.dumps(value) for name, value in house_rules(table.rules).items()}
    if table.players > 1:
        level = SOLVER if table.own_level is None else table.own_level
        query |= {"players": str(table.players), "level": str(level)}
    return f"http://{LOOPBACK}:{PAGE_PORT}/#/play?{urlencode({'deal': seed, **query})}"
