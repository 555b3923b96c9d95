"""Hosts a dealt game for people in separate browsers. It holds no rule of the game.

    python host.py Ann Bo bot Cy --server 127.0.0.1:50051

Only this program knows the deal. Each person gets a secret link, and through it their seat's view.
"""

import argparse
import secrets
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import grpc
from google.protobuf import json_format

from regicide_api.v1 import analysis_pb2, game_pb2, referee_pb2, referee_pb2_grpc

PAGE = Path(__file__).with_suffix(".html")
TIMEOUT_SECONDS = 30
LONGEST_MOVE = 1000


class Table:
    def __init__(self, channel: grpc.Channel, seats: list[str], seed: int) -> None:
        self._referee = referee_pb2_grpc.GameServiceStub(channel)
        self._changed = threading.Condition()
        people = [seat for seat, name in enumerate(seats) if name != "bot"]
        self.seat_by_secret = {secrets.token_urlsafe(): seat for seat in people}
        self._game = referee_pb2.PlayGameRequest(
            deal=analysis_pb2.Deal(seed=seed),
            players=len(seats),
            people=people,
            names=[
                name if seat in people else f"Bot {seat + 1}" for seat, name in enumerate(seats)
            ],
        )
        self._game.moves.extend(self._ask(0).moves)  # A bot may have the first seat.

    def view(self, seat: int, seen: int | None) -> str:
        """Waits a while for the game to go beyond the moves that were seen."""
        with self._changed:
            self._changed.wait_for(lambda: len(self._game.moves) != seen, TIMEOUT_SECONDS)
            return json_format.MessageToJson(self._ask(seat), indent=None)

    def move(self, seat: int, seen: int | None, move: game_pb2.Move) -> bool:
        """The referee would take any seat's move, so the host must check whose turn it is."""
        with self._changed:
            if seen != len(self._game.moves) or self._ask(seat).status.seat != 0:
                return False
            self._game.moves.extend(self._ask(seat, move).moves[seen:])
            self._changed.notify_all()
            return True

    def _ask(self, viewer: int, *more: game_pb2.Move) -> referee_pb2.PlayGameResponse:
        request = referee_pb2.PlayGameRequest()
        request.CopyFrom(self._game)
        request.viewer = viewer
        request.moves.extend(more)
        return self._referee.PlayGame(request, timeout=TIMEOUT_SECONDS)


class Handler(BaseHTTPRequestHandler):
    """`/SECRET` is the page. `/SECRET/N` gives the view, or takes a move, after N moves."""

    table: Table

    def do_GET(self) -> None:
        secret, is_call, number = self.path[1:].partition("/")
        if (seat := self.table.seat_by_secret.get(secret)) is None:
            return self._send(HTTPStatus.NOT_FOUND, "Ask the host for your link.")
        if not is_call:
            return self._send(HTTPStatus.OK, PAGE.read_text("utf-8"), "text/html")
        try:
            self._answer(seat, int(number) if number else None)
        except (ValueError, json_format.ParseError):
            self._send(HTTPStatus.BAD_REQUEST, "That is not a move.")
        except grpc.RpcError as error:
            is_illegal = error.code() is grpc.StatusCode.INVALID_ARGUMENT
            reason = error.details() if is_illegal else "The referee does not answer."
            self._send(
                HTTPStatus.BAD_REQUEST if is_illegal else HTTPStatus.BAD_GATEWAY, reason or ""
            )

    do_POST = do_GET  # noqa: N815 - http.server's name

    def _answer(self, seat: int, seen: int | None) -> None:
        if self.command == "GET":
            return self._send(HTTPStatus.OK, self.table.view(seat, seen), "application/json")
        length = min(abs(int(self.headers.get("Content-Length", 0))), LONGEST_MOVE)
        if self.table.move(seat, seen, json_format.Parse(self.rfile.read(length), game_pb2.Move())):
            return self._send(HTTPStatus.OK, "")
        return self._send(HTTPStatus.CONFLICT, "It is not your turn.")

    def _send(self, status: HTTPStatus, text: str, kind: str = "text/plain") -> None:
        with suppress(ConnectionError):  # A browser that was waiting has gone.
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_: object) -> None:
        """The paths are secret."""


def main() -> None:
    parser = argparse.ArgumentParser(description="Host a game of Regicide for several browsers.")
    parser.add_argument("seats", nargs="+", metavar="NAME", help="in turn order; 'bot' is a bot")
    parser.add_argument("--server", default="127.0.0.1:50051", help="the referee's HOST:PORT")
    parser.add_argument("--host", default="127.0.0.1", help="the address that the players reach")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--seed", type=int, help="the deal (default: one that nobody can guess)")
    args = parser.parse_args()
    if set(args.seats) == {"bot"}:
        parser.error("name at least one person")
    seed = secrets.randbits(64) if args.seed is None else args.seed
    try:
        Handler.table = table = Table(grpc.insecure_channel(args.server), args.seats, seed)
        server = ThreadingHTTPServer((args.host, args.port), Handler)
    except grpc.RpcError as error:
        sys.exit(f"{error.code().name}: {error.details()}")
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(str(error))
    for secret, seat in table.seat_by_secret.items():
        print(f"{args.seats[seat]}: http://{args.host}:{server.server_port}/{secret}", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
