"""Run a command in the project's own environment, which is set up on first use.

    python3 scripts/run.py regicide hint examples/opening.json
    python3 scripts/run.py pytest

The command is `regicide` or the name of a Python module. The environment is `.venv`, or the folder
that REGICIDE_VENV names.
"""

# This file keeps to syntax that an old Python 3 can read, so that it can say that it is too old.

import hashlib
import importlib.util
import os
import platform
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
SUPPORTED = (
    "CPython 3.11 to 3.14 on Linux (x86-64 or Arm64, glibc 2.28 or newer), "
    "macOS 12 or newer on Apple silicon, or Windows on x86-64"
)
KEEP_BYTECODE = (
    "import sys; sys.pycache_prefix = sys.pycache_prefix or "
    "(sys.prefix + '/bytecode' if sys.dont_write_bytecode else None); "
    "sys.dont_write_bytecode = False\n"
)
"""Modules are compiled on first import, since most are never imported. Under
PYTHONDONTWRITEBYTECODE that would repeat on every run, so then it is kept in the environment."""
ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "constraints.txt"


def version_of(text: str) -> "tuple[int, ...]":
    return tuple(map(int, re.findall(r"\d+", text)[:2]))


def unsupported() -> "str | None":
    """What this Python or system is, if some pinned package has no wheel for it."""
    python, machine = platform.python_version(), platform.machine()
    if platform.python_implementation() != "CPython":
        return platform.python_implementation()
    if not OLDEST_PYTHON <= version_of(python) <= NEWEST_PYTHON:
        return "Python " + python
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "a free-threaded Python"
    if sys.maxsize < 2**32:
        return "a 32-bit Python"
    system = platform.system()
    if system == "Windows":  # Python for x86-64 also runs on Arm, so ask it, not the machine.
        build = sysconfig.get_platform()
        return None if build == "win-amd64" else "Python for " + build
    if system == "Darwin":
        release = platform.mac_ver()[0]
        fits = machine == "arm64" and version_of(release) >= (12,)
        return None if fits else "macOS " + release + " on " + machine
    if system != "Linux" or machine not in ("x86_64", "aarch64"):
        return system + " on " + machine
    library, release = platform.libc_ver()
    if library != "glibc":
        return "Linux without glibc"
    return None if version_of(release) >= (2, 28) else "Linux with glibc " + release


def fingerprint() -> str:
    """Changes whenever the environment needs installing again."""
    parts = [os.fsencode(ROOT), PINS.read_bytes(), (ROOT / "pyproject.toml").read_bytes()]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def pip_for(python: Path) -> "list[str]":
    """This Python's pip aimed at the environment, which is quicker than setting up another."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", str(python)]
    subprocess.run([str(python), "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    return [str(python), "-m", "pip"]


def parts(*, dev: bool) -> "list[list[str]]":
    """What to install. The parts share no package, so they are installed side by side."""
    if dev:
        return [["pip", "--editable", ".[dev]"]]
    import tomllib  # Not in an old Python.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [
        ["--no-deps", "pip", "--editable", "."],
        ["--no-warn-conflicts", *project["dependencies"]],
    ]


def prepare(folder: Path, *, dev: bool) -> Path:
    """Bring the environment up to date, with the development tools if `dev`. Returns its Python."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "regicide-installed"
    wanted = fingerprint() + ("+dev" if dev else "")
    if python.exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return python

    print(f"Installing into {folder}. This happens once.", file=sys.stderr)
    if not python.exists():
        venv.create(folder, symlinks=os.name != "nt")
    pip = [*pip_for(python), "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    pip += ["--constraint", PINS.name]
    jobs = [subprocess.Popen(pip + part, cwd=ROOT, stdout=sys.stderr) for part in parts(dev=dev)]
    if {job.wait() for job in jobs} != {0}:
        sys.exit("The installation failed; pip's messages above say why.")
    # The environment may be of another Python than this one.
    for packages in (*folder.glob("lib/*/site-packages"), *folder.glob("Lib/site-packages")):
        (packages / "regicide-bytecode.pth").write_text(KEEP_BYTECODE)
    stamp.write_text(wanted)
    return python


def main() -> None:
    found = unsupported()
    if found:
        sys.exit(f"regicide-solver needs {SUPPORTED}.\nThis is {found}.")
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__)
        sys.exit(0 if sys.argv[1:] in (["-h"], ["--help"]) else 2)
    name, *arguments = sys.argv[1:]
    folder = Path(os.environ.get("REGICIDE_VENV") or ROOT / ".venv").absolute()
    try:
        python = prepare(folder, dev=name != "regicide")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot set up {folder}: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish the installation.")
    command = [str(python), "-m", "regicide_cli" if name == "regicide" else name, *arguments]
    if os.name == "nt":  # There, exec returns to the shell while the command still runs.
        sys.exit(subprocess.call(command))
    os.execv(python, command)


if __name__ == "__main__":
    main()
