"""One HTTP connection, with the time limits that uvicorn lacks."""

import asyncio
import json
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from regicide_server import limits

_PING_SECONDS = limits.KEEPALIVE_MILLIS // 1000
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,  # Otherwise a response's body waits 40 ms for its headers to be acknowledged.
    "TCP_KEEPIDLE": _PING_SECONDS,
    "TCP_KEEPALIVE": _PING_SECONDS,  # The same, as macOS names it.
    "TCP_KEEPINTVL": _PING_SECONDS,
    "TCP_KEEPCNT": 1,
    "TCP_USER_TIMEOUT": 2 * limits.KEEPALIVE_MILLIS,
}
"""Each is set where the system has it. They find a client that has vanished during a call."""


class Connection(H11Protocol):
    """A client has `SENDING_SECONDS` for each request, from its first byte to its last."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        with suppress(OSError):  # The client may have left already.
            tcp = transport.get_extra_info("socket")
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name, value in _TCP_OPTIONS.items():
                if hasattr(socket, name):
                    tcp.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
        self._time_the_sender()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_the_sender()

    def on_response_complete(self) -> None:
        self._stop_timer()
        super().on_response_complete()
        self._time_the_sender()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        """The inherited one raises if a response has begun, and has no JSON."""
        self._drop(HTTPStatus.BAD_REQUEST, "invalid_argument", "the request is not valid HTTP/1.1")

    def _time_the_sender(self) -> None:
        if self.conn.their_state not in (h11.IDLE, h11.SEND_BODY):
            self._stop_timer()
        elif self._timer is None:
            self._timer = self.loop.call_later(limits.SENDING_SECONDS, self._time_out)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _time_out(self) -> None:
        reason = f"the request was not sent within {limits.SENDING_SECONDS} s"
        self._drop(HTTPStatus.REQUEST_TIMEOUT, "deadline_exceeded", reason)

    def _drop(self, status: HTTPStatus, code: str, message: str) -> None:
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            body = json.dumps({"code": code, "message": message})
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}".encode()
            )
        self.transport.abort()
