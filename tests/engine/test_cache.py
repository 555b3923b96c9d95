import importlib
import os
import sys
from unittest import mock

import pytest

from regicide_engine.kernel import cache


@pytest.fixture(autouse=True)
def _forget_folders():
    cache._writable_root.cache_clear()
    yield
    cache._writable_root.cache_clear()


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


def folder_of(project, edited=None):
    for name, source in SOURCES.items():
        file = project / "regicide_demo" / f"{name}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source + "\nMORE = 1" * (name == edited))
    for remembered in (cache._digest, cache._imports, cache._source):
        remembered.cache_clear()
    with mock.patch.dict(sys.modules), mock.patch("sys.path", [str(project)]):
        importlib.import_module("regicide_demo.neighbour")
        importlib.import_module("regicide_demo.kernel.caller")
        return cache.cache_folder("regicide_demo.kernel.caller")


@pytest.mark.parametrize(
    "edited", ["kernel/caller", "kernel/plain", "kernel/deep/callee", "limits"]
)
def test_a_change_to_anything_imported_changes_the_folder(tmp_path, edited):
    assert folder_of(tmp_path / "old") != folder_of(tmp_path / "new", edited)


def test_a_change_to_a_neighbour_keeps_the_folder(tmp_path):
    assert folder_of(tmp_path / "old") == folder_of(tmp_path / "new", "neighbour")


def test_without_a_home_the_cache_is_a_private_temporary_folder(no_home):
    assert cache.cache_folder(cache.__name__).parent == no_home


def test_a_temporary_folder_that_others_can_write_is_not_used(no_home):
    no_home.mkdir()
    no_home.chmod(0o777)
    assert cache.cache_folder(cache.__name__) is None
