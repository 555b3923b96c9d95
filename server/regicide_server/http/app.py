"""Which HTTP requests are let in, and where each goes: to a method, to health or to the site."""

import ipaddress
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from connectrpc.code import Code
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from regicide_engine.errors import quoted
from regicide_server.dispatch import Dispatcher
from regicide_server.http import web_text
from regicide_server.http.calls import Calls
from regicide_server.ops.settings import Settings
from regicide_service.methods import METHODS, Method

HEALTH_PATH = "/healthz"
PREFLIGHT_SECONDS = 7200
"""The longest that Chromium remembers one."""
_JSON = "application/json"
_WEB_TYPES = (*(f"application/grpc-web{end}" for end in ("+proto", "+json", "")), *web_text.TYPES)
_UNARY_TYPES = (_JSON, "application/proto", *_WEB_TYPES)
_STREAM_TYPES = (_JSON, "application/connect+json", "application/connect+proto", *_WEB_TYPES)
_RESPONSE_HEADERS = ("grpc-status", "grpc-message", "grpc-status-details-bin")


class App:
    """`site` gets every path that is not a method's or health's, and needs no token."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        threads: Executor,
        is_serving: Callable[[], bool],
        settings: Settings,
        site: ASGIApp | None,
    ) -> None:
        self._calls: Any = Calls(dispatcher, threads, streams=True)
        self._plain_calls: Any = Calls(dispatcher, threads, streams=False)
        self._is_serving, self._site = is_serving, site
        self._origins = settings.allow_origin
        self._names = {_plain(name) for name in ("localhost", settings.host, *settings.allow_host)}
        self._with_cors = CORSMiddleware(
            self._route,
            allow_origins=self._origins,
            allow_methods=("GET", "POST"),
            allow_headers=("*",),
            allow_private_network=True,
            expose_headers=_RESPONSE_HEADERS,
            max_age=PREFLIGHT_SECONDS,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Connect reads header values as UTF-8, and would fail on other bytes.
        scope["headers"] = [(k, v.decode("ascii", "replace").encode()) for k, v in scope["headers"]]
        refusal = self._refusal_of_stranger(Headers(scope=scope), scope["scheme"])
        await (refusal or self._with_cors)(scope, receive, send)

    def _refusal_of_stranger(self, headers: Headers, scheme: str) -> Response | None:
        """CORS only hides an answer from a page. This also keeps the work from being done."""
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        if not self._is_own(host):
            reason = f"{quoted(host)} is not this server's name; see --allow-host"
        elif origin not in (None, f"{scheme}://{host}", f"https://{host}", *self._origins):
            reason = f"pages from {quoted(origin)} may not call this server; see --allow-origin"
        else:
            return None
        return _refusal(HTTPStatus.FORBIDDEN, Code.PERMISSION_DENIED, reason)

    def _is_own(self, host: str) -> bool:
        """Another site can point a name of its own at this server, but not an address."""
        name, colon, port = host.rpartition(":")
        name = _plain(name if colon and port.isdigit() else host)
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        return name in self._names

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._destination(scope)(scope, receive, send)

    def _destination(self, scope: Scope) -> ASGIApp:
        if method := METHODS.get(scope["path"]):
            return _refusal_of_form(method, scope) or self._calls_for(Headers(scope=scope))
        if scope["path"] == HEALTH_PATH:
            if self._is_serving():
                return PlainTextResponse("SERVING\n")
            return PlainTextResponse("NOT_SERVING\n", HTTPStatus.SERVICE_UNAVAILABLE)
        if self._site is not None and scope["method"] != "POST":
            return self._site
        reason = f"no such method; the paths are {', '.join(METHODS)}"
        return _refusal(HTTPStatus.NOT_FOUND, Code.UNIMPLEMENTED, reason)

    def _calls_for(self, headers: Headers) -> ASGIApp:
        calls = self._plain_calls if headers["content-type"] == _JSON else self._calls
        return (
            partial(web_text.translate, calls)
            if headers["content-type"] in web_text.TYPES
            else calls
        )


def _refusal_of_form(method: Method, scope: Scope) -> Response | None:
    # No GET, although Connect has one: any page can send it, with no Origin to be checked.
    if scope["method"] != "POST":
        reason = "a method is called by POST"
        return _refusal(HTTPStatus.METHOD_NOT_ALLOWED, Code.UNIMPLEMENTED, reason, allow="POST")
    headers = MutableHeaders(scope=scope)
    kind = headers["content-type"] = _plain(headers.get("content-type", "").partition(";")[0])
    if kind in (kinds := _STREAM_TYPES if method.streams else _UNARY_TYPES):
        return None
    reason = f"Content-Type: expected one of {', '.join(kinds)}; not {quoted(kind)}"
    return _refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, Code.INVALID_ARGUMENT, reason)


def _refusal(status: HTTPStatus, code: Code, message: str, **headers: str) -> Response:
    return JSONResponse({"code": code.value, "message": message}, status, headers)


def _plain(name: str) -> str:
    return name.strip("[] \t").lower().removesuffix(".")
