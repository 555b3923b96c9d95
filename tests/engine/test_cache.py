import os
import sys
import types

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


def test_a_change_to_a_callee_changes_the_folder(monkeypatch, tmp_path):
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path / "cache"))
    (tmp_path / "kernel").mkdir()
    for name, file in (("plugin", "__init__.py"), ("plugin.kernel.caller", "kernel/caller.py")):
        monkeypatch.setitem(sys.modules, name, types.SimpleNamespace(__file__=tmp_path / file))
    folders = set()
    for source in ("LIMIT = 8", "LIMIT = 7"):
        (tmp_path / "kernel" / "callee.py").write_text(source)
        cache._digest.cache_clear()
        folders.add(cache.cache_folder("plugin.kernel.caller"))
    assert [folder.parent for folder in folders] == [tmp_path / "cache"] * 2


def test_without_a_home_the_cache_is_a_private_temporary_folder(no_home):
    assert cache.cache_folder(cache.__name__).parent == no_home


def test_a_temporary_folder_that_others_can_write_is_not_used(no_home):
    no_home.mkdir()
    no_home.chmod(0o777)
    assert cache.cache_folder(cache.__name__) is None
