"""Has Firefox and WebKitGTK play two games, the second in flight mode.

On Debian they need `firefox-esr`, `webkit2gtk-driver` and `xvfb`.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from scripts.static_host import Host, hosting

_PATIENCE_SECONDS = 400
_PAGE = '<!doctype html><body><script type="module" src="play.js"></script>'
_NO_INTERNET = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'


def play_in(name: str, site: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folder = shutil.copytree(site, Path(home, "site"))
        shutil.copy(Path(__file__).with_name("play.js"), folder)
        (folder / "play.html").write_text(_PAGE)
        with hosting(folder, caching="no-store") as host:
            command = [*_command(name, Path(home)), f"{host.url}/play.html"]
            environment = {"HOME": home, "PATH": os.environ["PATH"]}
            with subprocess.Popen(
                command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True
            ) as browser:
                try:
                    _follow(name, host)
                finally:
                    os.killpg(browser.pid, signal.SIGTERM)


def _command(name: str, home: Path) -> list[str | Path]:
    if name == "webkit":
        return ["xvfb-run", "-a", *sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))[:1]]
    (profile := home / "profile").mkdir()
    (profile / "user.js").write_text(_NO_INTERNET)
    return ["firefox-esr", "--headless", "--profile", profile]


def _follow(name: str, host: Host) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.1)
        while host.asked:
            report = unquote(host.asked.pop(0).partition("/report?")[2])
            if report == "done":
                return
            if report == "stored":
                host.bytes_left, report = 0, "from here on the host sends nothing"
            if report:
                print(f"{name}: {report}", flush=True)
    raise SystemExit(f"{name} did not finish")
