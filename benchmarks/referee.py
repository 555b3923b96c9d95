"""Measures GameService on whole games, against a default hint in the same run.

Each call's time is this process's CPU time, from the request's bytes to the response's.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from regicide_api.v1 import analysis_pb2, referee_pb2, solver_pb2
from regicide_service.handlers import Service

REPEATS = 5


def millis_of(handler: Callable[[Any], Message], request: Message) -> float:
    sent, started = request.SerializeToString(), time.process_time()
    handler(type(request).FromString(sent)).SerializeToString()
    return 1000 * (time.process_time() - started)


def whole_game(service: Service, players: int, seed: int) -> referee_pb2.PlayGameRequest:
    """With the network's moves for the owner, which make long games."""
    game = referee_pb2.PlayGameRequest(deal=analysis_pb2.Deal(seed=seed), players=players)
    while True:
        played = service.play_game(game)
        game.moves.extend(played.moves[len(game.moves) :])
        if played.status.result:
            return game
        no_search = solver_pb2.Limit(simulations=0)
        question = solver_pb2.RecommendRequest(state=played.status.state, limit=no_search)
        game.moves.append(service.recommend(question).recommendations[0].move)


def measure(service: Service, players: int, seed: int) -> tuple[float, ...]:
    """A game's turns, then the milliseconds of a hint and of the two methods."""
    game = whole_game(service, players, seed)
    record = service.play_game(game).record
    hint = solver_pb2.RecommendRequest(state=record.start)
    started = time.perf_counter()  # A hint's limit is in wall time.
    service.recommend(hint)
    hint_millis = 1000 * (time.perf_counter() - started)
    calls = (
        (service.follow_game, referee_pb2.FollowGameRequest(record=record)),
        (service.play_game, game),
    )
    medians = (statistics.median(millis_of(*call) for _ in range(REPEATS)) for call in calls)
    return len(record.turns), hint_millis, *medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="at each table size, from seed 0")
    games, service = parser.parse_args().games, Service()
    print("players  turns  hint ms  FollowGame ms  of a hint  at worst  PlayGame ms")
    for players in range(1, 5):
        rows = [measure(service, players, seed) for seed in range(games)]
        turns, hint, follow, play = map(statistics.median, zip(*rows, strict=True))
        worst = max(row[2] for row in rows)
        print(
            f"{players:7}  {turns:5.0f}  {hint:7.1f}  {follow:13.1f}  {follow / hint:9.2f}  "
            f"{worst / hint:8.2f}  {play:11.1f}"
        )


if __name__ == "__main__":
    main()
