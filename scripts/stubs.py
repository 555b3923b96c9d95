"""Generate the Python stubs from the `.proto` files, or check that they are current."""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PROTO_ROOT = Path(__file__).resolve().parent.parent / "proto"
STUB_PATTERNS = ("*_pb2.py", "*_pb2.pyi", "*_pb2_grpc.py", "*_pb2_grpc.pyi")


def read_stubs(root: Path) -> dict[Path, str]:
    """The text of every stub under `root`, by relative path."""
    paths = (path for pattern in STUB_PATTERNS for path in root.rglob(pattern))
    return {path.relative_to(root): path.read_text(encoding="utf-8") for path in paths}


def run_protoc(root: Path, protos: list[Path], plugins: tuple[str, ...], out: str) -> None:
    # protoc looks for mypy-protobuf's plugins on PATH, and the environment may not be activated.
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    command = [sys.executable, "-m", "grpc_tools.protoc", "--proto_path=."]
    for plugin in plugins:
        command.append(f"--{plugin}_out={'quiet:' if plugin.startswith('mypy') else ''}{out}")
    command += [proto.relative_to(root).as_posix() for proto in protos]
    subprocess.run(command, cwd=root, env={**os.environ, "PATH": search_path}, check=True)


def generate(root: Path) -> dict[Path, str]:
    """The stubs that the `.proto` files under `root` call for."""
    protos = sorted(root.rglob("*.proto"))
    services = [proto for proto in protos if "\nservice " in proto.read_text(encoding="utf-8")]
    with tempfile.TemporaryDirectory() as out:
        run_protoc(root, protos, ("python", "mypy"), out)
        run_protoc(root, services, ("grpc_python", "mypy_grpc"), out)
        return read_stubs(Path(out))


def stale_stubs(root: Path) -> list[Path]:
    """The stubs that are missing, out of date or left over."""
    wanted, found = generate(root), read_stubs(root)
    return sorted(path for path in wanted | found if wanted.get(path) != found.get(path))


def write_stubs(root: Path) -> None:
    wanted = generate(root)
    for path in read_stubs(root).keys() - wanted.keys():
        (root / path).unlink()
    for path, text in wanted.items():
        (root / path).write_text(text, encoding="utf-8", newline="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="list stale stubs and write nothing")
    if not parser.parse_args().check:
        write_stubs(PROTO_ROOT)
        return 0
    stale = stale_stubs(PROTO_ROOT)
    for path in stale:
        print(f"stale: proto/{path.as_posix()}")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
