"""Finding Chromium, for the pictures, the browser tests and the page's benchmark."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from regicide_server.ops.settings import Settings
from regicide_server.server import Server
from regicide_service.handlers import Service
from regicide_web.site import site

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
"""The browser reaches nothing but this machine."""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def served_page() -> Iterator[tuple[Browser, str]]:
    """A browser, and the address of a server of the page."""
    program = find_chromium() or sys.exit(f"none of {', '.join(NAMES)} is on PATH")
    server = Server(Service(), Settings(port=None, http_port=0, drain_seconds=0), site())
    try:
        server.warm_up()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
            yield browser, str(server.http_url)
    finally:
        server.stop()
