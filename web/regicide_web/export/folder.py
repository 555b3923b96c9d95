"""Puts the site together, and writes it over an earlier export."""

import hashlib
import json
import tempfile
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from regicide_engine.errors import InputError
from regicide_web.export.api_types import declarations
from regicide_web.export.packs import Files
from regicide_web.export.runtime import Runtime
from regicide_web.export.solver import solver_files
from regicide_web.site import PAGE, POLICY

APP = PAGE.with_name("app")
"""What the site has beside the page's own files."""
LISTING = "exported.json"
"""Names the files of an export, so that the next removes those and no others."""
FORMAT_VERSION = 1

_TEXT = (".css", ".html", ".js", ".json", ".svg", ".ts", ".webmanifest")
_NOT_FOR_FLIGHT_MODE = ("example/", "service-worker.js", "regicide.d.ts", "package.json", ".")
_POLICY = (
    *(rule for rule in POLICY if not rule.startswith(("script-src", "frame-ancestors"))),
    "script-src 'self' 'wasm-unsafe-eval'",
    "manifest-src 'self'",
)
"""A `meta` tag cannot have `frame-ancestors`."""
_CHARSET = b'<meta charset="utf-8">\n'
_HEAD = f"""\
<meta http-equiv="Content-Security-Policy" content="{"; ".join(_POLICY)}">
<meta name="referrer" content="no-referrer">
<link rel="manifest" href="app.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">
"""


def export(folder: Path) -> int:
    """Returns the site's size in bytes. Nothing is touched until all of it is ready."""
    with tempfile.TemporaryDirectory() as scratch:
        (runtime := Runtime(Path(scratch))).fetch()
        files = site_files(solver_files(runtime))
    write_site(folder, files)
    return sum(map(len, files.values()))


def site_files(solver: Mapping[str, bytes]) -> Files:
    files = _files_in(PAGE) | _files_in(APP) | {f"solver/{name}": solver[name] for name in solver}
    files["index.html"] = files["index.html"].replace(_CHARSET, _CHARSET + _HEAD.encode())
    types = Path(__file__).with_name("regicide.d.ts").read_text("utf-8")
    files["regicide.d.ts"] = f"{types}\nexport {declarations()}".encode()
    files["package.json"] = b'{"type": "module"}\n'  # For Node.
    files[".nojekyll"] = b""  # For GitHub Pages.
    return files


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Files that no export wrote, such as `.git` and `CNAME`, stay."""
    earlier, files = earlier_export(folder), _stamped(dict(files))
    folder.mkdir(parents=True, exist_ok=True)
    _note(folder, earlier | set(files))
    for name in sorted(files, key=lambda name: name == "service-worker.js"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in earlier - set(files):
            path.unlink()
    _note(folder, set(files))


def _files_in(folder: Path) -> Files:
    """With plain newlines, since Git may change others on the way to the host."""
    paths = [path for path in sorted(folder.rglob("[!.]*")) if path.is_file()]
    return {
        path.relative_to(folder).as_posix(): (
            path.read_text("utf-8").encode() if path.suffix in _TEXT else path.read_bytes()
        )
        for path in paths
        if not path.name.endswith(".d.ts")
    }


def _stamped(files: Files) -> Files:
    """Tells the service worker each file's hash, and marks `index.html` with the hash of all."""
    hashes = {
        name: f"sha256-{b64encode(hashlib.sha256(files[name]).digest()).decode()}"
        for name in sorted(files)
        if not name.startswith(_NOT_FOR_FLIGHT_MODE)
    }
    version = hashlib.sha256(json.dumps(hashes).encode()).hexdigest()[:16]
    mark = f'<meta name="version" content="{version}">\n'.encode()
    site = f"const SITE = {json.dumps({'version': version, 'hashes': hashes})};\n".encode()
    return files | {
        "index.html": files["index.html"].replace(_CHARSET, _CHARSET + mark),
        "service-worker.js": site + files["service-worker.js"],
    }


def earlier_export(folder: Path) -> set[str]:
    """Its files. A folder with other things in it is refused, but for a host's own files."""
    if folder.exists() and not folder.is_dir():
        raise InputError(str(folder), "is a file; name a folder")
    try:
        return set(map(str, json.loads((folder / LISTING).read_bytes())["files"]))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        hosts = (".", "_", "CNAME", "LICENSE", "README")
        if others := [path.name for path in folder.glob("*") if not path.name.startswith(hosts)]:
            reason = f"holds {min(others)}, and is no earlier export; name a new or empty folder"
            raise InputError(str(folder), reason) from None
        return set()


def _note(folder: Path, names: set[str]) -> None:
    listing = {"version": FORMAT_VERSION, "files": sorted(names)}
    (folder / LISTING).write_text(json.dumps(listing, indent=1), encoding="utf-8")
