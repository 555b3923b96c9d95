"""The settings of `regicide serve`. Each has a flag and a variable, and the flag wins."""

import argparse
import os
import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, NamedTuple

from regicide_cli.flags.arguments import file_path, flag_of, host_name, port_number, whole_number
from regicide_engine import InputError
from regicide_engine.errors import quoted
from regicide_server.ops.credentials import TOKEN_VARIABLE

PREFIX = "REGICIDE_SERVE_"
"""Not just REGICIDE_, since Kubernetes sets REGICIDE_PORT for a Service named regicide."""
LOG_LEVELS = ("debug", "info", "warning", "error")
_NEEDED_PORTS = {
    "metrics_host": "metrics_port",
    "allow_origin": "http_port",
    "allow_host": "http_port",
}


class Option(NamedTuple):
    read: Callable[[str], object]
    metavar: str
    help: str
    is_list: bool = False


def _log_level(text: str) -> str:
    if text.lower() not in LOG_LEVELS:
        raise argparse.ArgumentTypeError(f"expected {', '.join(LOG_LEVELS)}; not {quoted(text)}")
    return text.lower()


def _origin(text: str) -> str:
    """In the form in which a browser sends it."""
    match = re.fullmatch(r"([a-z][a-z0-9+.-]*)://(\[.*\]|[^/:*]+)(?::([0-9]+))?/?", text.lower())
    if match is None:
        raise argparse.ArgumentTypeError(
            f"expected SCHEME://HOST[:PORT], such as http://localhost:5173, not {quoted(text)}"
        )
    scheme, host, port = match[1], host_name(match[2]), match[3] and port_number(match[3])
    is_implied = port is None or (scheme, port) in (("http", 80), ("https", 443))
    return f"{scheme}://{host}" if is_implied else f"{scheme}://{host}:{port}"


def _list_of(read: Callable[[str], str]) -> Callable[[str], list[str]]:
    return lambda text: [read(item) for item in text.replace(",", " ").split() or [text]]


OPTIONS = {
    "host": Option(host_name, "HOST", "the address to listen on (default: 127.0.0.1)"),
    "port": Option(port_number, "N", "gRPC's port; 0 picks a free one (default: 50051)"),
    "http_port": Option(port_number, "N", "serve Connect and gRPC-Web here too (default: off)"),
    "allow_origin": Option(
        _list_of(_origin), "ORIGINS", "pages that may call over HTTP (default: none)", is_list=True
    ),
    "allow_host": Option(
        _list_of(host_name), "NAMES", "names by which HTTP clients reach the server", is_list=True
    ),
    "weights": Option(file_path, "FOLDER", "networks from `regicide train` (default: shipped)"),
    "workers": Option(whole_number(1, 1024), "N", "searches at once (default: one per core)"),
    "max_calls": Option(whole_number(1, 10_000), "N", "calls running or waiting (default: 256)"),
    "drain_seconds": Option(
        whole_number(0, 3600), "N", "how long calls may run on after SIGTERM (default: 8)"
    ),
    "tls_cert": Option(file_path, "FILE", "serve TLS with this PEM certificate chain"),
    "tls_key": Option(file_path, "FILE", "its private key"),
    "tls_client_ca": Option(file_path, "FILE", "require client certificates from this authority"),
    "token_file": Option(
        file_path, "FILE", f"require the bearer token in this file (default: ${TOKEN_VARIABLE})"
    ),
    "metrics_port": Option(port_number, "N", "serve Prometheus metrics here (default: off)"),
    "metrics_host": Option(host_name, "HOST", "their address (default: 127.0.0.1)"),
    "health_port": Option(
        whole_number(1, 65535), "N", "serve health alone here, on loopback, without TLS"
    ),
    "log_level": Option(
        _log_level, "LEVEL", "debug, which logs each call, info (default), warning or error"
    ),
}


def variable_of(name: str) -> str:
    return PREFIX + name.upper()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Each flag has a variable, as {variable_of('max_calls')} for --max-calls."
    for name, option in OPTIONS.items():
        action = "extend" if option.is_list else "store"
        parser.add_argument(
            flag_of(name), action=action, type=option.read, metavar=option.metavar, help=option.help
        )


def read(args: argparse.Namespace) -> tuple[dict[str, Any], dict[str, str]]:
    """The settings that were given, and the flag or variable by which to name each setting."""
    _refuse_unknown_variables()
    values, sources = {}, {name: flag_of(name) for name in OPTIONS}
    for name in OPTIONS:
        if getattr(args, name) is not None:
            values[name] = getattr(args, name)
        elif variable_of(name) in os.environ:
            values[name], sources[name] = _read_variable(name), variable_of(name)
    for name, port in _NEEDED_PORTS.items():
        if name in values and port not in values:
            raise InputError(sources[name], f"has no effect without {flag_of(port)}")
    return values, sources


def _read_variable(name: str) -> object:
    try:
        return OPTIONS[name].read(os.environ[variable_of(name)])
    except argparse.ArgumentTypeError as error:
        raise InputError(variable_of(name), str(error)) from None


def _refuse_unknown_variables() -> None:
    """A misspelt variable could otherwise leave a server without its authentication."""
    known = [*map(variable_of, OPTIONS), TOKEN_VARIABLE]
    for variable in os.environ:
        if variable.startswith(PREFIX) and variable not in known:
            (closest,) = get_close_matches(variable[:60], known, n=1, cutoff=0)
            raise InputError(variable[:60], f"is not a setting; did you mean {closest}?")
