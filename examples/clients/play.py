"""Plays a whole dealt game on the solver's hints. It holds no rule of the game.

python play.py 127.0.0.1:50051 --seed 7 --players 3
"""

import argparse
import sys

import grpc

from regicide_api.v1 import (
    analysis_pb2,
    referee_pb2,
    referee_pb2_grpc,
    review_pb2,
    solver_pb2,
    solver_pb2_grpc,
)

TIMEOUT_SECONDS = 30


def play(channel: grpc.Channel, game: referee_pb2.PlayGameRequest, millis: int) -> None:
    referee = referee_pb2_grpc.GameServiceStub(channel)
    solver = solver_pb2_grpc.SolverServiceStub(channel)
    told = 0
    while True:
        played = referee.PlayGame(game, timeout=TIMEOUT_SECONDS)
        for turn in played.turns[told:]:
            print(turn.sentence)
        told = len(played.turns)
        if played.status.outcome != review_pb2.GAME_OUTCOME_UNFINISHED:
            print(played.status.result)
            return
        limit = solver_pb2.Limit(millis=millis)
        question = solver_pb2.RecommendRequest(state=played.status.state, limit=limit)
        hint = solver.Recommend(question, timeout=TIMEOUT_SECONDS)
        del game.moves[:]
        game.moves.extend([*played.moves, hint.recommendations[0].move])


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a game of Regicide on a solver's hints.")
    parser.add_argument("target", nargs="?", default="127.0.0.1:50051", help="HOST:PORT")
    parser.add_argument("--seed", type=int, default=0, help="the deal")
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--millis", type=int, default=20, help="for each hint")
    args = parser.parse_args()
    try:
        game = referee_pb2.PlayGameRequest(
            deal=analysis_pb2.Deal(seed=args.seed), players=args.players
        )
        with grpc.insecure_channel(args.target) as channel:
            play(channel, game, args.millis)
    except grpc.RpcError as error:
        sys.exit(f"{error.code().name}: {error.details()}")
    except ValueError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
