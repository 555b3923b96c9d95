"""Finding the library, and what is said when there is none that fits."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import regicide_engine
from regicide_engine.errors import LibraryError
from regicide_engine.kernel import library
from tests.cli.support import COMMAND, OPENING

COMMAND_NAMED = "run `python3 scripts/run.py compiler`"


@pytest.fixture
def engine(tmp_path):
    """A copy of the package, which `hint` imports in place of the real one."""
    return shutil.copytree(Path(regicide_engine.__file__).parent, tmp_path / "regicide_engine")


def hint(engine):
    line = [*COMMAND, "hint", OPENING, "--simulations", "0"]
    return subprocess.run(line, cwd=engine.parent, capture_output=True, text=True)


def test_a_library_that_is_older_than_its_sources_is_refused(engine):
    with (engine / "kernel/rules.py").open("a") as source:
        source.write("CHANGED = True\n")
    result = hint(engine)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"is older than regicide_engine/kernel; {COMMAND_NAMED}" in result.stderr


def test_a_checkout_with_windows_line_ends_is_not_stale(engine):
    for source in engine.glob("kernel/*.py"):
        source.write_bytes(source.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    assert hint(engine).returncode == 0


@pytest.mark.parametrize("damaged", [library.library_name(), library.MANIFEST.name])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("<<<<<<<")])
def test_a_missing_or_damaged_file_names_the_command(engine, damaged, damage):
    damage(engine / "kernel/lib" / damaged)
    result = hint(engine)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert COMMAND_NAMED in result.stderr


def chosen(monkeypatch, system, machine, level=None):
    monkeypatch.delenv(library.LIBRARY_VARIABLE, raising=False)
    monkeypatch.setattr(library, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(library, "sysconfig", SimpleNamespace(get_platform=lambda: machine))
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(machine=machine), raising=False)
    monkeypatch.setattr(library, "_opened", lambda _: SimpleNamespace(x86_level=lambda: level))
    return library.library_name.__wrapped__()


def test_each_library_serves_its_own_platform(monkeypatch):
    x86 = [("linux", "x86_64"), ("win32", "win-amd64")]
    others = [("linux", "aarch64"), ("darwin", "arm64"), ("emscripten", "wasm32")]
    names = [chosen(monkeypatch, *each, level) for each in x86 for level in (2, 3, 4)]
    names += [chosen(monkeypatch, *each) for each in others]
    assert names[:3] == [f"linux-x86-64-v{level}.so" for level in (2, 3, 4)]
    assert {*names, library.MANIFEST.name} == {path.name for path in library.FOLDER.iterdir()}


def test_a_platform_without_a_library_names_the_command(monkeypatch):
    with pytest.raises(LibraryError, match=f"no library for linux on riscv64.*{COMMAND_NAMED}"):
        chosen(monkeypatch, "linux", "riscv64")


def test_a_processor_that_is_too_old_is_told_so(monkeypatch):
    with pytest.raises(LibraryError, match=r"lacks SSE4\.2"):
        chosen(monkeypatch, "linux", "x86_64", level=1)


@pytest.mark.skipif(sys.platform != "linux" or os.uname().machine != "x86_64", reason="not x86-64")
def test_the_level_is_the_one_that_linux_reports(monkeypatch):
    monkeypatch.delenv(library.LIBRARY_VARIABLE, raising=False)
    flags = set(Path("/proc/cpuinfo").read_text().split())
    level = 2 + ({"avx2", "bmi2", "fma"} <= flags) + ({"avx512bw", "avx512vl"} <= flags)
    assert library.library_name.__wrapped__() == f"linux-x86-64-v{level}.so"
