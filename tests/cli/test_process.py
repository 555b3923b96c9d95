"""What shows only in a process of its own: signals, pipes and the terminal's encoding."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from unittest import mock

import pytest

from regicide_cli.main import COMMANDS
from tests.cli.support import OPENING, REPEATABLE, answer, loaded_by, regicide, start
from tests.server.support import PATIENCE

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
DISCARD = "discard --hand 2C --attack 1"

HANGING = """
import sys, time
from regicide_cli.main import main
from regicide_solver import Solver

def hang(*_):
    print("hanging", flush=True)
    time.sleep(600)

Solver.recommend = hang
sys.exit(main(sys.argv[1:]))
"""


@contextmanager
def reaped(process):
    with process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    _, err = process.communicate(timeout=PATIENCE)
    return process.returncode, err


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_serve_prints_its_port_answers_and_stops_cleanly(name):
    with reaped(start("serve --port 0")) as server:
        address = server.stdout.readline().removeprefix("Listening on ").strip()
        assert address.startswith("127.0.0.1:")
        assert server.stdout.readline() == "Ready\n"
        assert "play" in answer(f"hint {OPENING} {REPEATABLE} --server {address}")
        server.send_signal(getattr(signal, name))
        code, err = ending(server)
    assert code == 0
    log = [json.loads(line)["message"] for line in err.splitlines()]
    assert log == ["listening", "ready", "draining", "stopped"]


@posix_only
def test_ctrl_c_does_not_wait_for_slow_work():
    command = [sys.executable, "-c", HANGING, "hint", *OPENING.split()]
    pipe = subprocess.PIPE
    with reaped(subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True)) as process:
        assert "hanging\n" in process.stdout
        process.send_signal(signal.SIGINT)
        assert ending(process) == (1, "regicide: interrupted\n")


def test_ctrl_c_while_a_command_is_imported_is_no_traceback():
    with mock.patch("regicide_cli.main.import_module", side_effect=KeyboardInterrupt):
        assert regicide("serve") == (1, "", "regicide: interrupted\n")


def test_a_port_in_use_is_one_plain_line(address):
    with reaped(start(f"serve --port {address.rpartition(':')[2]}")) as server:
        code, err = ending(server)
    assert code == 1
    assert err.startswith(f"regicide: cannot listen on {address}: ")
    assert err.count("\n") == 1


def test_an_absent_server_is_a_failure_that_names_it():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        result = regicide(f"{DISCARD} --server {address}")
    assert (result.code, result.out) == (1, "")
    assert result.err.startswith(f"regicide: no answer from {address}")


@posix_only
def test_a_closed_pipe_is_no_traceback(address):
    reader, writer = os.pipe()
    os.close(reader)
    with reaped(start(f"{DISCARD} --server {address}", stdout=writer)) as process:
        os.close(writer)
        assert ending(process) == (1, "regicide: the output was closed before it was all written\n")


def test_an_ascii_terminal_can_show_an_error_about_a_suit_symbol():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    with reaped(start("hint --enemy ♠♠", env=environment)) as process:
        code, err = ending(process)
    assert code == 2
    assert err.startswith(r"regicide: --enemy: '\u2660\u2660' is not a card")


def test_a_hint_loads_neither_or_tools_nor_a_transport():
    loaded = loaded_by(f"hint {OPENING} phase=discard {REPEATABLE}")
    assert "numpy" in loaded
    assert not loaded & {"ortools", "grpc", "starlette", "prometheus_client", "jinja2"}
    assert "ortools" in loaded_by(DISCARD)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert answer(f"{command} --help").startswith(f"usage: regicide {command} ")
