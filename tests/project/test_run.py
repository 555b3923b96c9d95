"""The set-up script. Other systems, and pip, are mocks."""

import os
import subprocess
from unittest import mock

import pytest

from scripts import run
from tests import ROOT

LINUX = {
    "platform.python_implementation": "CPython",
    "platform.python_version": "3.11.0",
    "platform.system": "Linux",
    "platform.machine": "x86_64",
    "platform.libc_ver": ("glibc", "2.28"),
    "sysconfig.get_config_var": None,
}
MAC = {"platform.system": "Darwin", "platform.machine": "arm64", "platform.mac_ver": ("12.0",)}
WINDOWS = {"platform.system": "Windows", "sysconfig.get_platform": "win-amd64"}


def pretend(monkeypatch, changes):
    for name, value in (LINUX | changes).items():
        monkeypatch.setattr(name, mock.Mock(return_value=value))


@pytest.mark.parametrize(
    "system",
    [
        {},
        {"platform.python_version": "3.14.2", "platform.machine": "aarch64"},
        MAC,
        WINDOWS,
        WINDOWS | {"platform.machine": "ARM64"},
    ],
)
def test_a_system_with_wheels_is_accepted(monkeypatch, system):
    pretend(monkeypatch, system)
    assert run.unsupported() is None


@pytest.mark.parametrize(
    ("system", "named"),
    [
        ({"platform.python_version": "3.9.18"}, "Python 3.9.18"),
        ({"platform.python_version": "3.15.0rc1"}, "Python 3.15.0rc1"),
        ({"platform.python_implementation": "PyPy"}, "PyPy"),
        ({"sysconfig.get_config_var": 1}, "a free-threaded Python"),
        ({"platform.libc_ver": ("", "")}, "Linux without glibc"),
        ({"platform.libc_ver": ("glibc", "2.27")}, "Linux with glibc 2.27"),
        ({"platform.machine": "riscv64"}, "Linux on riscv64"),
        ({"platform.system": "FreeBSD"}, "FreeBSD on x86_64"),
        (MAC | {"platform.machine": "x86_64"}, "macOS 12.0 on x86_64"),
        (MAC | {"platform.mac_ver": ("11.7",)}, "macOS 11.7 on arm64"),
        (WINDOWS | {"sysconfig.get_platform": "win-arm64"}, "Python for win-arm64"),
    ],
)
def test_a_system_without_wheels_is_named_before_pip_runs(monkeypatch, system, named):
    pretend(monkeypatch, system)
    monkeypatch.setattr(run, "prepare", mock.Mock(side_effect=AssertionError))
    with pytest.raises(SystemExit) as stop:
        run.main()
    assert stop.value.code == f"regicide-solver needs {run.SUPPORTED}.\nThis is {named}."


def test_the_readme_names_the_same_systems():
    assert run.SUPPORTED in " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())


def pip_ending_with(*codes):
    return mock.patch("subprocess.Popen", return_value=mock.Mock(**{"wait.side_effect": codes}))


@pytest.mark.parametrize(("command", "dev"), [("regicide", False), ("compiler", True)])
def test_a_player_gets_no_development_tools(tmp_path, monkeypatch, command, dev):
    monkeypatch.setenv("REGICIDE_VENV", str(tmp_path))
    monkeypatch.setattr("sys.argv", ["run.py", command])
    with pip_ending_with(0, 0) as pip, mock.patch("os.execv"):
        run.main()
    asked = " ".join(word for call in pip.call_args_list for word in call.args[0])
    assert (".[dev]" in asked, "numpy" in asked, "numba" in asked) == (dev, not dev, False)


@pytest.mark.parametrize("codes", [(0, 1), (1, 0)])
def test_an_installation_that_failed_in_part_is_tried_again(tmp_path, codes):
    with pip_ending_with(*codes), pytest.raises(SystemExit, match="failed"):
        run.prepare(tmp_path, dev=False)
    with pip_ending_with(0, 0) as pip:
        run.prepare(tmp_path, dev=False)
    assert pip.called


@pytest.mark.parametrize(("forbidden", "kept_in"), [("", "code"), ("1", "env")])
def test_a_module_is_compiled_on_first_import_and_kept(tmp_path, forbidden, kept_in):
    with pip_ending_with(0, 0) as pip:
        python = run.prepare(tmp_path / "env", dev=False)
        run.prepare(tmp_path / "env", dev=False)
    assert ["--no-compile" in call.args[0] for call in pip.call_args_list] == [True, True]
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "sample.py").touch()
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": forbidden, "PYTHONPYCACHEPREFIX": ""}
    command = [python, "-c", "import sample"]
    subprocess.run(command, cwd=tmp_path / "code", env=variables, check=True)
    (kept,) = tmp_path.rglob("sample*.pyc")
    assert kept.is_relative_to(tmp_path / kept_in)
