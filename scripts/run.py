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
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "constraints.txt"


def require_recent_python() -> None:
    if sys.version_info < OLDEST_PYTHON:
        found = ".".join(map(str, sys.version_info[:3]))
        needed = ".".join(map(str, OLDEST_PYTHON))
        sys.exit(
            f"regicide-solver needs Python {needed} or newer, and this is Python {found}.\n"
            "Run the same command with a newer Python: https://www.python.org/downloads/"
        )


def fingerprint() -> str:
    """Changes whenever the environment needs installing again."""
    parts = [os.fsencode(ROOT), PINS.read_bytes(), (ROOT / "pyproject.toml").read_bytes()]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def pip_for(python: Path) -> "list[str]":
    """The environment's own pip or, where it has none, this Python's pip aimed at it."""
    own = [str(python), "-m", "pip"]
    if subprocess.run([*own, "--version"], capture_output=True).returncode == 0:
        return own
    return [sys.executable, "-m", "pip", "--python", str(python)]


def prepare(folder: Path, *, dev: bool) -> Path:
    """Bring the environment up to date, with the development tools if `dev`. Returns its Python."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "regicide-installed"
    wanted = fingerprint() + ("+dev" if dev else "")
    if python.exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return python

    print(f"Installing into {folder}. This happens once and takes a minute.", file=sys.stderr)
    if not python.exists():
        # Debian and Ubuntu ship Python without ensurepip.
        has_ensurepip = importlib.util.find_spec("ensurepip") is not None
        venv.create(folder, with_pip=has_ensurepip, symlinks=os.name != "nt")
    install = ["install", "--quiet", "--disable-pip-version-check", "--constraint", PINS.name]
    install += ["--editable", ".[dev]" if dev else "."]
    if subprocess.run(pip_for(python) + install, cwd=ROOT, stdout=sys.stderr).returncode != 0:
        sys.exit("The installation failed; pip's messages above say why.")
    stamp.write_text(wanted)
    return python


def main() -> None:
    require_recent_python()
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
