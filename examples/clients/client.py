"""Asks for a hint, then watches a longer search improve.

    python client.py 127.0.0.1:50051
    python client.py ipv4:127.0.0.1:50051,127.0.0.1:50052    # round robin over two replicas

It sends REGICIDE_TOKEN if that is set, and uses TLS if it is given an authority's PEM file.
"""

import argparse
import os
import sys
from pathlib import Path

import grpc

from regicide_api.v1 import game_pb2, solver_pb2, solver_pb2_grpc

SERVICE_CONFIG = Path(__file__).with_name("service-config.json")
STATE = game_pb2.GameState(hand=["AS", "4C", "4S", "6D", "7H", "8C", "9D", "10S"], enemy="JH")
TIMEOUT_SECONDS = 10


def connect(target: str, authority: bytes | None) -> grpc.Channel:
    options = [("grpc.service_config", SERVICE_CONFIG.read_text())]
    if authority is None:
        # Without TLS, a proxy that the environment names would see the token.
        return grpc.insecure_channel(target, [*options, ("grpc.enable_http_proxy", 0)])
    return grpc.secure_channel(target, grpc.ssl_channel_credentials(authority), options)


def percent(chance: float) -> str:
    """Only 0 and 1 are certain, so nothing else is rounded to either."""
    text = f"{chance:.1%}"
    return text if chance in (0, 1) else {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def describe(advised: solver_pb2.Recommendation) -> str:
    kind = game_pb2.MoveKind.Name(advised.move.kind)
    return f"{kind} {' '.join(advised.move.cards)} {percent(advised.win_probability)}"


def ask(solver: solver_pb2_grpc.SolverServiceStub, token: str | None) -> None:
    metadata = (("authorization", f"Bearer {token}"),) if token else ()

    request = solver_pb2.RecommendRequest(state=STATE)
    response = solver.Recommend(request, timeout=TIMEOUT_SECONDS, metadata=metadata)
    for advised in response.recommendations:
        print(describe(advised))

    longer = solver_pb2.StreamRecommendRequest(state=STATE, limit=solver_pb2.Limit(millis=500))
    for update in solver.StreamRecommend(longer, timeout=TIMEOUT_SECONDS, metadata=metadata):
        label = "final" if update.final else "so far"
        best = describe(update.recommendations[0])
        print(f"{label}: {best} after {update.stats.simulations} simulations")


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Ask a Regicide solver for a hint.",
        epilog="If REGICIDE_TOKEN is set, it is sent as the bearer token.",
    )
    parser.add_argument("target", nargs="?", default="127.0.0.1:50051", help="HOST:PORT")
    parser.add_argument("authority", nargs="?", type=Path, help="use TLS, and trust this PEM file")
    args = parser.parse_args()
    try:
        with connect(args.target, args.authority and args.authority.read_bytes()) as channel:
            ask(solver_pb2_grpc.SolverServiceStub(channel), os.environ.get("REGICIDE_TOKEN"))
    except grpc.RpcError as error:
        sys.exit(f"{error.code().name}: {error.details()}")
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
