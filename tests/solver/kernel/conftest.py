import ctypes
import subprocess
import sys

import pytest

from regicide_engine.kernel import library, native
from tests import ROOT
from tests.solver.kernel import probes


@pytest.fixture(scope="module")
def _probes(tmp_path_factory):
    path = tmp_path_factory.mktemp("probes") / library.library_name()
    command = [sys.executable, "-m", "compiler", "--module", probes.__name__, path]
    subprocess.run(command, cwd=ROOT, check=True)
    built = {probes.__name__: ctypes.CDLL(str(path))}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(native, "library", lambda name: built.get(name) or library.library(name))
        yield
