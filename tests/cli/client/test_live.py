"""A long search on a terminal."""

import os
import re
from unittest import mock

import pytest

from regicide_cli import main
from tests.cli.support import OPENING, answer

pytestmark = pytest.mark.skipif(os.name != "posix", reason="redraws only on POSIX terminals")
LONG = f"hint {OPENING} --simulations 2000 --seed 1"


@pytest.fixture
def on_terminal(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(
        "regicide_cli.client.live.LONG_SEARCH", {"millis": 500, "simulations": 2000}
    )
    monkeypatch.setattr("regicide_solver.solver._FIRST_REPORT_SECONDS", 0)

    def run(line):
        with mock.patch("sys.stdout.isatty", return_value=True), mock.patch("logging.basicConfig"):
            assert main.main(line.split()) == 0
        return capsys.readouterr().out

    return run


def left_on_screen(output):
    """Plays the control sequences that are used: up a row, and erase the row."""
    rows = [""]
    for piece in re.findall(r"\x1b\[[?\d]*\w|[^\r]", output):
        if piece == "\n":
            rows.append("")
        elif piece == "\x1b[1A":
            assert not rows.pop()
        elif piece == "\x1b[2K":
            rows[-1] = ""
        elif len(piece) == 1:
            rows[-1] += piece
    return "\n".join(rows)


@pytest.mark.parametrize("remote", [False, True])
def test_the_answer_improves_in_place_and_ends_as_a_pipe_gets_it(remote, on_terminal, address):
    line = LONG + f" --server {address}" * remote
    shown, piped = on_terminal(line), answer(line)
    assert "still searching" in shown
    assert "still searching" not in piped
    assert left_on_screen(shown) == piped


def test_a_small_window_gets_frames_that_fit(on_terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("LINES", "4")
    shown = on_terminal(LONG)
    frame = left_on_screen(shown[: shown.index("\r\x1b[2K\x1b[1A")]).splitlines()
    assert (len(frame), max(map(len, frame))) == (4, 20)
    assert left_on_screen(shown) == answer(LONG)


@pytest.mark.parametrize("line", [f"{LONG} --json", f"{LONG} --millis 20", f"hint {OPENING}"])
def test_json_and_short_searches_print_one_answer(line, on_terminal):
    assert "\x1b" not in on_terminal(line)
