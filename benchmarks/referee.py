"""Measures GameService as a game goes on, against a call at the first move in the same run.

Each call's time is this process's CPU time, from the request's JSON to the response's. For the
protobuf that a browser has, set PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION=python.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from typing import Any

from regicide_engine import Deal, Game, Record, Recorder
from regicide_service import calls
from regicide_service.handlers import Service
from regicide_service.wire import json_form
from regicide_service.wire.record import write_record
from regicide_solver import Limit

EARLY, LATE = range(5), range(55, 65)
METHODS = ("PlayGame", "FollowGame")


def long_games(service: Service, players: int, first_seed: int) -> Iterator[tuple[int, Record]]:
    """Games that the network plays, with their seeds."""
    for seed in range(first_seed, first_seed + 1000):
        recorder = Recorder(game := Game(Deal(seed), players=players))
        while not game.is_over:
            advice = service.solver.recommend(game.position(), limit=Limit(simulations=0), top=1)
            recorder.play(advice.recommendations[0].move)
        if len(recorder.record.turns) > LATE.stop:
            yield seed, recorder.record


def requests(method: str, seed: int, record: Record) -> Iterator[dict[str, Any]]:
    """One after each move. People have every seat, so that no bot thinks."""
    sent, players = json.loads(json_form.compact(write_record(record))), record.start.players
    table = {"deal": {"seed": seed}, "players": players, "people": list(range(players))}
    for made in range(1, LATE.stop + 1):
        turns = sent["turns"][:made]
        if method == "PlayGame":
            yield table | {"moves": [turn["move"] for turn in turns]}
        else:
            yield {"record": {"start": sent["start"], "turns": turns}}


def millis_of(service: Service, method: str, request: dict[str, Any]) -> float:
    sent, started = json.dumps(request), time.process_time()
    (answer,) = calls.call(service, f"GameService/{method}", sent)
    millis = 1000 * (time.process_time() - started)
    if "error" in (reply := json.loads(answer)):
        raise RuntimeError(reply["error"])
    return millis


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="for each row")
    count, service = parser.parse_args().games, Service()
    print("players  method      known_turns  move 1 ms  move 60 ms  ratio")
    for players in (1, 3):
        games = long_games(service, players, 0)  # Each is used once, so nothing is remembered.
        for method in METHODS:
            for is_short in (False, True):
                times = [
                    [
                        millis_of(
                            service,
                            method,
                            request | {"knownTurns": known} if is_short else request,
                        )
                        for known, request in enumerate(requests(method, *next(games)))
                    ]
                    for _ in range(count)
                ]
                early, late = (
                    statistics.median(game[move] for game in times for move in moves)
                    for moves in (EARLY, LATE)
                )
                row = f"{players:7}  {method:10}  {'given' if is_short else 'absent':11}"
                print(f"{row}  {early:9.1f}  {late:10.1f}  {late / early:5.1f}")


if __name__ == "__main__":
    main()
