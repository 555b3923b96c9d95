import shutil
import signal
import sys

import pytest
from filelock import FileLock

from regicide_service.wire import analysis
from tests.browser import missing
from tests.cli.support import answer

# A shell starts a background job with SIGINT ignored, and the commands under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def analyst():
    return analysis.analyst()


@pytest.fixture(scope="session")
def exported_site(tmp_path_factory, worker_id):
    """One export for all the processes of a run. Do not change its files."""
    if not shutil.which("npm"):
        missing("Node.js is not on PATH")
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "exported site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            assert "The site is in" in answer("web --export", folder)
    return folder


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    """The current folder, from which the arena may import a bot that is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)
