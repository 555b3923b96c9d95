"""Finding Chromium, for the pictures, the browser tests and the page's benchmark."""

import shutil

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
