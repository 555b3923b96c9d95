"""Writing to a full disk, which must cost no answer and leave no litter, and to a pipe."""

import errno
import io
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from regicide_cli.main import main
from tests import ROOT
from tests.cli.support import answer, regicide

FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
FULL_DEVICE = Path("/dev/full")
BATCH = "analyze --nodes 300000 --fair-games 0 --workers 1 --seeds 1-9 --out deals.csv"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@contextmanager
def files_of_at_most(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    ("line", "name", "shown"),
    [
        ("analyze --seed 7 --fair-games 0 --record", "line.txt", "Winnable with Gold"),
        ("analyze --seeds 1-2 --fair-games 0 --workers 1 --plot", "deals.svg", "2,,winnable"),
        (f"review '{ROOT}/examples/records/solo.txt' --simulations 0 --html", "a.html", "choices"),
        ("play --seed 7 --simulations 0 --out", "game.txt", "enemy=JD"),
    ],
)
def test_the_answer_outlives_its_file(folder, line, name, shown):
    with mock.patch("os.fsync", side_effect=FULL):
        result = regicide(f"{line} {name}", stdin=b"9C\n")
    assert (result.code, result.err.splitlines()[-1]) == (
        1,
        f"regicide: {name} cannot be saved: {FULL.strerror}",
    )
    assert shown in result.out
    assert not list(folder.iterdir())


def test_a_batch_that_fills_the_disk_says_where_and_resumes(folder):
    answer(BATCH)
    whole = (folder / "deals.csv").read_bytes()
    with files_of_at_most(len(whole) // 2):
        result = regicide(f"{BATCH} --force")
    assert result.code == 1
    assert result.err.startswith("regicide: deals.csv cannot be saved")
    answer(BATCH)
    assert (folder / "deals.csv").read_bytes() == whole


def test_a_pipe_that_cannot_be_copied_says_where_to():
    with files_of_at_most(100):
        result = regicide("analyze -", stdin=b"7\n" * 100)
    assert "stdin: cannot be copied to " in result.err


@pytest.mark.skipif(not FULL_DEVICE.exists(), reason="needs Linux")
def test_a_full_stdout_is_named(capsys):
    with FULL_DEVICE.open("w") as full, mock.patch.object(sys, "stdout", full):
        assert main(["analyze", "--seed", "7", "--nodes", "0", "--fair-games", "0"]) == 1
    assert capsys.readouterr().err == f"regicide: stdout: {FULL.strerror}\n"


def test_rows_on_stdout_are_utf_8_whatever_the_code_page(folder, monkeypatch):
    (folder / "in.csv").write_text("label,seed\nŁódź é,1\n", encoding="utf-8")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with mock.patch.object(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252")) as out:
        assert main(["analyze", "in.csv", "--format=csv", "--nodes=0", "--fair-games=0"]) == 0
    assert "\n1,Łódź é," in out.buffer.getvalue().decode("utf-8")
