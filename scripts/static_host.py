"""A plain file host for an exported site, for the tests and the benchmarks."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

SUB_PATH = "/some/where"


class Host(ThreadingHTTPServer):
    """Serves `folder` under a sub-path, on loopback. It compresses nothing."""

    request_queue_size = 64

    def __init__(self, folder: Path, port: int, caching: str) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.folder, self.caching = folder, caching
        self.asked: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent: list[Path] = []
        """The files that were sent whole."""
        self.bytes_left = math.inf
        """After so many, every download breaks off."""

    def handle_error(self, *_: Any) -> None:
        """Browsers hang up."""


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def translate_path(self, path: str) -> str:
        self.server.asked.append(path)
        self.directory = str(self.server.folder)
        is_ours = path.startswith(f"{SUB_PATH}/")
        return super().translate_path(path.removeprefix(SUB_PATH) if is_ours else "/absent")

    def end_headers(self) -> None:
        self.send_header("Cache-Control", self.server.caching)
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        content, allowed = source.read(), max(self.server.bytes_left, 0)
        self.server.bytes_left -= len(content)
        outputfile.write(content[: int(min(allowed, len(content)))])
        if allowed >= len(content):
            with suppress(AttributeError):  # A folder's listing has no name.
                self.server.sent.append(Path(source.name))

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path, port: int = 0, caching: str = "max-age=600") -> Iterator[Host]:
    """By default it lets browsers cache as GitHub Pages does."""
    with Host(folder, port, caching) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,)).start()
        try:
            yield host
        finally:
            host.shutdown()
