"""Writing to a full disk, which must cost no answer and leave no litter, and to a pipe."""

import errno
import io
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest
from filelock import FileLock

from regicide_cli.files import store
from regicide_cli.main import main
from regicide_engine.saving import save
from tests import ROOT
from tests.cli.support import answer, complaint, regicide

FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
FULL_DEVICE = Path("/dev/full")
BATCH = "analyze --nodes 300000 --fair-games 0 --workers 1 --seeds 1-9 --out deals.csv"
ARENA = "arena --method random --games 3 --out games.jsonl"
DEALS = "deals --count 3 --medal gold --seeds 6-99 --workers 1 --out club"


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


@pytest.mark.parametrize("line", [BATCH, ARENA, f"{DEALS}.json", f"{DEALS}.csv"])
def test_a_run_that_fills_the_disk_says_where_and_keeps_whole_lines(folder, line):
    path = folder / line.split()[-1]
    answer(line)
    whole = path.read_bytes()
    path.unlink()
    with files_of_at_most(len(whole) - 50):
        result = regicide(line)
    assert result.code == 1
    assert result.err.startswith(f"regicide: {path.name} cannot be saved")
    kept = path.read_text()
    assert (kept.count("\n"), kept[-1]) == (whole.count(b"\n") - 1, "\n")
    if line.startswith("deals"):
        assert "2 deals" in regicide(f"analyze {path} --nodes 0 --fair-games 0 --workers 1").err
    else:
        answer(line)
        assert path.read_text().startswith(kept)
        assert path.read_text().count("\n") == whole.count(b"\n")


@pytest.mark.parametrize("line", [BATCH, ARENA, f"{DEALS}.csv", f"{DEALS}.csv --force"])
def test_two_runs_cannot_share_a_file(folder, line):
    with store.opened(folder / line.partition("--out ")[2].split()[0]):
        assert "is being written by another run" in complaint(line)
    assert not list(folder.iterdir())


def test_a_store_locks_another_file_so_that_windows_lets_its_own_be_read(folder):
    with store.opened(folder / "rows.csv") as file, FileLock(folder / "rows.csv", blocking=False):
        file.add("7\n")
        assert (folder / "rows.csv").read_text() == "7\n"


def test_a_file_is_replaced_once_a_scanner_lets_go_of_it(folder):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def held_at_first(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    with mock.patch.object(Path, "replace", held_at_first):
        save(folder / "game.txt", b"7")
    assert [path.read_bytes() for path in folder.iterdir()] == [b"7"]


def test_a_protected_folder_is_tried_once_though_windows_calls_it_writable():
    denied = PermissionError(errno.EACCES, "Access is denied")
    with (
        mock.patch("os.open", side_effect=[denied] * 2) as tries,
        mock.patch.object(tempfile, "_os", wraps=os) as system,
    ):
        system.name, system.path = "nt", os.path
        assert "cannot be written: Access is denied" in complaint(BATCH)
    assert tries.call_count == 1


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
