import importlib
import os
import subprocess
import sys
from unittest import mock

import pytest

from regicide_engine.kernel import cache
from regicide_engine.kernel.jit import compiled, entry_point


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path / "cache"))
    cache._warn.cache_clear()
    cache._folders.cache_clear()
    yield tmp_path / "cache"
    cache._folders.cache_clear()


@pytest.fixture
def no_home(monkeypatch, tmp_path):
    """Every folder but the temporary one lies under a file, so not even root can make it."""
    (tmp_path / "file").touch()
    for name in (cache.CACHE_VARIABLE, "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path / f"regicide-solver-{os.getuid()}"


SOURCES = {
    "__init__": "",
    "limits": "LIMIT = 8",
    "neighbour": "",
    "kernel/__init__": "",
    "kernel/plain": "",
    "kernel/deep/__init__": "",
    "kernel/deep/callee": "from regicide_demo.limits import LIMIT",
    "kernel/caller": (
        "import os, regicide_demo.kernel.plain\n"
        "from regicide_demo.kernel.deep import (\n    callee,\n)"
    ),
}


def hash_of(project, edited=None):
    for name, source in SOURCES.items():
        file = project / "regicide_demo" / f"{name}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source + "\nMORE = 1" * (name == edited))
    for remembered in (cache._digest, cache._imports, cache._source):
        remembered.cache_clear()
    with mock.patch.dict(sys.modules), mock.patch("sys.path", [str(project)]):
        importlib.import_module("regicide_demo.neighbour")
        importlib.import_module("regicide_demo.kernel.caller")
        return cache._digest("regicide_demo.kernel.caller")


@pytest.mark.parametrize(
    "edited", ["kernel/caller", "kernel/plain", "kernel/deep/callee", "limits"]
)
def test_a_change_to_anything_imported_changes_the_hash(tmp_path, edited):
    assert hash_of(tmp_path / "old") != hash_of(tmp_path / "new", edited)


def test_a_change_to_a_neighbour_or_the_path_keeps_the_hash(tmp_path):
    assert hash_of(tmp_path / "old") == hash_of(tmp_path / "new", "neighbour")


@compiled
def doubled(number):
    return 2 * number


def answer(number):
    return doubled(number) + 1


def compiles(number=20):
    """Whether a new run would have to compile. Its answer must be right either way."""
    cache._folders.cache_clear()
    kernel = entry_point(answer)
    assert kernel(number) == 2 * number + 1
    return bool(kernel.stats.cache_misses)


def test_code_is_compiled_once_for_each_type_with_one_notice(caplog):
    assert [compiles(number) for number in (20, 0.25, 20, 0.25)] == [True, True, False, False]
    (notice,) = caplog.messages
    assert notice.endswith("Later runs start at once.")


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-9], lambda data: data[:900] + bytes(500) + data[1400:]],
    ids=["emptied", "truncated", "overwritten"],
)
def test_a_damaged_file_heals(folder, damage):
    compiles()
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_read_only_folder_is_used(monkeypatch, caplog):
    compiles()
    monkeypatch.setattr("tempfile.TemporaryFile", mock.Mock(side_effect=PermissionError))
    assert not compiles()
    assert compiles(0.25)
    assert "No folder is writable" in caplog.text


def test_a_full_disk_costs_only_a_warning(folder, monkeypatch, caplog):
    full = OSError(28, "No space left on device")
    monkeypatch.setattr("os.fsync", mock.Mock(side_effect=full))
    assert compiles()
    assert str(folder) in caplog.messages[-1]
    assert caplog.messages[-1].endswith("No space left on device")
    assert list(folder.iterdir()) == []


def test_runs_that_compile_at_once_leave_code_that_loads_without_the_compiler(folder):
    script = (
        "import sys; from regicide_engine import Deal, Game; Game(Deal(1)).position();"
        "print('numba.np.linalg' in sys.modules)"
    )
    command = [sys.executable, "-c", script]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    later = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (later.stdout, later.stderr) == ("False\n", "")


def test_without_a_home_the_cache_is_a_private_temporary_folder(no_home):
    assert compiles()
    assert len(list(no_home.iterdir())) == 1
    assert no_home.stat().st_mode & 0o077 == 0


def test_a_temporary_folder_that_others_can_write_is_not_used(no_home):
    compiles()
    no_home.chmod(0o777)
    assert compiles()
