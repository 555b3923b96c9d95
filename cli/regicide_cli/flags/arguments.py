"""Types for argparse, and naming a flag in place of the request field that it fills."""

import argparse
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from regicide_engine import InputError
from regicide_engine.checks import bounds_text
from regicide_engine.errors import quoted

_HOST = r"[A-Za-z0-9_-]{1,63}(?:\.[A-Za-z0-9_-]{1,63}){0,9}\.?"
_IPV6 = r"[0-9A-Fa-f:.]{2,45}"


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"\s*[+-]?[0-9]+\s*", text):
            raise argparse.ArgumentTypeError(f"expected a whole number, not {quoted(text)}")
        if len(text) > 30 or not least <= int(text) <= most:
            too_low = "-" in text if len(text) > 30 else int(text) < least
            bounds = bounds_text(least, most, too_low=too_low)
            raise argparse.ArgumentTypeError(f"must be {bounds}, not {quoted(text)}")
        return int(text)

    return read


int32 = whole_number(-(2**31), 2**31 - 1)
"""What a request can carry. The service has narrower bounds for each field."""
uint64 = whole_number(0, 2**64 - 1)
port_number = whole_number(0, 65535)


def host_name(text: str) -> str:
    if not re.fullmatch(rf"{_HOST}|{_IPV6}|\[{_IPV6}\]", text):
        raise argparse.ArgumentTypeError(f"expected a host name or address, not {quoted(text)}")
    return text


def server_address(text: str) -> str:
    match = re.fullmatch(rf"(?:{_HOST}|\[{_IPV6}\]):([0-9]+)", text)
    if match is None:
        raise argparse.ArgumentTypeError(
            f"expected HOST:PORT, such as 127.0.0.1:50051, not {quoted(text)}"
        )
    port_number(match[1])
    return text


def file_path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("expected a file's name, but it is empty")
    return Path(text)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


@contextmanager
def naming_flags(flags: Mapping[str, str]) -> Iterator[None]:
    """Make an InputError name the flag that `flags` gives for its field, or for a parent of it."""
    try:
        yield
    except InputError as error:
        for field, flag in flags.items():
            if match := re.fullmatch(rf"{re.escape(field)}(?:\[(\d+)\].*)?", error.field):
                part = f" (part {int(match[1]) + 1})" if match[1] else ""
                raise InputError(flag + part, error.reason) from None
        raise
