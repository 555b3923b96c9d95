"""Puts the same seeded requests to a server and to `regicide.js`, over all methods."""

import json
import math
import random
import struct
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from google.protobuf.json_format import MessageToDict
from playwright.sync_api import Page

from regicide_engine import Deal, Game, Recorder
from regicide_service.methods import METHODS, Method
from regicide_service.wire.game import write_state
from regicide_service.wire.record import write_record
from regicide_solver.models import model_players

_ENVELOPE = struct.Struct(">BI")
_THE_SERVERS_OWN = ("workers", "maxCalls")
_BAD_SHARE = 0.1
_ASK = """async ([method, request]) => {
  const replies = [];
  try {
    for await (const reply of regicide.stream(method, request)) replies.push(reply);
  } catch ({ code, message }) {
    replies.push({ code, message });
  }
  return JSON.stringify(replies);
}"""


def name_of(method: Method) -> str:
    return method.path.rpartition(".")[2]


def seeded_requests(count: int, seed: int) -> Iterator[tuple[Method, dict[str, Any]]]:
    """Each method takes the fields that it knows, so a new one is covered too. A few are bad."""
    dice = random.Random(seed)
    for method in islice(cycle(METHODS.values()), count):
        known = [field.json_name for field in method.request.DESCRIPTOR.fields]
        request = {name: value for name, value in _fields(dice).items() if name in known}
        if method.name == "PlanDrills":
            request["players"] = [request["players"]]
        if "state" in request:
            del request[dice.choice(("state", "record"))]
        if dice.random() < _BAD_SHARE:
            request[dice.choice(known or ["unknown"])] = dice.choice((-1, "1Z", {"hand": ["1Z"]}))
        yield method, request


def _fields(dice: random.Random) -> dict[str, Any]:
    """From a game of model players, stopped at a turn of the first seat."""
    players, seed = dice.choice((1, 1, 2, 3, 4)), dice.getrandbits(32)
    recorder, player = (
        Recorder(game := Game(Deal(seed), players=players)),
        model_players(0.75, seed),
    )
    record, position, turns = recorder.record, game.position(), dice.randrange(50)
    while not game.is_over and len(record.turns) < turns:
        recorder.play(player(game.position(), game.seat))
        if not game.is_over and not game.seat:
            record, position = recorder.record, game.position()
    state, written = MessageToDict(write_state(position)), MessageToDict(write_record(record))
    answer, tried = ({"text": str(move)} for move in dice.choices(position.legal_moves(), k=2))
    puzzle = {"state": state, "answers": [answer]}
    if dice.random() < 0.5:  # The rest is then guessed.
        state = {name: state[name] for name in ("players", "hand", "enemy") if name in state}
    return {
        "deal": {"seed": seed},
        "players": players,
        "partnerLevel": dice.choice((None, 0.2)),
        "people": [players - 1] if dice.random() < 0.5 else None,
        "state": state,
        "record": written,
        "records": [written],
        "text": str(record),
        "hand": state.get("hand"),
        "attack": dice.randint(1, 20),
        "limit": {"simulations": dice.randint(0, 30)},
        "seed": seed,
        "threads": dice.choice((1, 1, 2)),
        "explain": True,
        "levels": dice.choice((None, None, {"own": 0.45})),
        "unaidedLevels": dice.choice((None, {"own": 0.2})),
        "nodeLimit": 100_000,
        "fairGames": 10,
        "puzzle": puzzle,
        "move": tried,
    }


def from_server(url: str, method: Method, request: dict[str, Any]) -> list[Any]:
    """The replies, and the error if there is one."""
    body = json.dumps(request).encode()
    body = _ENVELOPE.pack(0, len(body)) + body if method.streams else body
    kind = {"Content-Type": "application/connect+json" if method.streams else "application/json"}
    try:
        with build_opener(ProxyHandler({})).open(
            Request(url + method.path, body, kind)
        ) as response:
            content = response.read()
    except HTTPError as error:
        return [_error(json.load(error))]
    if not method.streams:
        return [json.loads(content)]
    parts = []
    while content:
        end = _ENVELOPE.size + _ENVELOPE.unpack_from(content)[1]
        parts.append(json.loads(content[_ENVELOPE.size : end]))
        content = content[end:]
    *replies, last = parts
    return [*replies, _error(last["error"])] if "error" in last else replies


def _error(error: dict[str, Any]) -> dict[str, Any]:
    return {name: error[name] for name in ("code", "message")}


def load_module(page: Page, url: str) -> None:
    """Gives the page a `regicide`."""
    page.goto(f"{url}/icon.svg")
    page.evaluate("async () => { self.regicide = await (await import('./regicide.js')).load(); }")


def from_device(page: Page, method: Method, request: dict[str, Any]) -> list[Any]:
    return list(json.loads(page.evaluate(_ASK, [name_of(method), request])))


def final(replies: list[Any]) -> list[Any]:
    """Without the reports of progress, whose number depends on the clock."""
    *earlier, last = replies
    return [*(e for e in earlier if "progress" not in e and "NOT_STOPPED" not in str(e)), last]


def is_same(one: Any, other: Any) -> bool:
    """Numbers may differ in their last digits, as NumPy's logarithms do between processors."""
    if isinstance(one, dict) and isinstance(other, dict):
        names = {*one, *other}.difference(_THE_SERVERS_OWN)
        return all(is_same(one.get(name), other.get(name)) for name in names)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same, one, other))
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-12, abs_tol=1e-14)
    return bool(one == other)
