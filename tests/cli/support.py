"""Running the `regicide` command, in this process or in one of its own."""

import io
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from regicide_cli.main import main

COMMAND = [sys.executable, "-m", "regicide_cli"]
OPENING = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH"
REPEATABLE = "--simulations 50 --seed 1"


class Result(NamedTuple):
    code: int
    out: str
    err: str


def regicide(line, *arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        mock.patch("logging.basicConfig"),
    ):
        try:
            code = main([*shlex.split(line), *map(str, arguments)])
        except SystemExit as exit:
            code = exit.code
    return Result(code, out.getvalue(), err.getvalue())


def answer(line, *arguments, **options):
    result = regicide(line, *arguments, **options)
    assert result.code == 0, result.err
    return result.out


def complaint(line, *arguments, **options):
    """The message for bad input, which must be one short, printable line."""
    result = regicide(line, *arguments, **options)
    assert (result.code, result.out) == (2, ""), result.err
    message, *rest = result.err.removesuffix("\n").split("\n")
    assert all(line.startswith("See `regicide") for line in rest)
    assert message.isprintable()
    assert len(message) < 600
    return message.removeprefix("regicide: ")


def start(line, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *shlex.split(line)], text=True, **pipes | options)


def loaded_by(line):
    command = [sys.executable, "-X", "importtime", "-m", "regicide_cli", *line.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {entry.rpartition("|")[2].strip().partition(".")[0] for entry in log.splitlines()}
