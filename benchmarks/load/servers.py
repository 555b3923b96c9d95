"""Servers in processes of their own, on loopback, and what they consume."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from regicide_cli.flags.serve_settings import PREFIX
from regicide_server.ops.credentials import TOKEN_VARIABLE

SERVE = ("regicide_cli", "serve", "--host", "127.0.0.1", "--port", "0", "--log-level", "warning")
_SCHEDULER_CLOCK = 2


@dataclass(frozen=True, slots=True)
class Served:
    process: subprocess.Popen[str]
    address: str
    url: str

    def targets(self, transports: Sequence[str]) -> list[str]:
        return [self.url if transport == "http" else self.address for transport in transports]

    def cpu_seconds(self) -> float:
        """Of all its threads, from the clock that clock_getcpuclockid(3) names on Linux."""
        return time.clock_gettime(~self.process.pid << 3 | _SCHEDULER_CLOCK)

    def megabytes(self, *, peak: bool = False) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"Vm{'HWM' if peak else 'RSS'}:\s*([0-9]+) kB", status)[0]) / 1024


@contextmanager
def serving(
    *flags: str, cores: int = 2, first_core: int = 0, module: Sequence[str] = SERVE
) -> Iterator[Served]:
    """A warm server that may use only so many cores."""
    command = (sys.executable, "-m", *module, "--http-port", "0", *flags)
    inherited = {k: v for k, v in os.environ.items() if not k.startswith((PREFIX, TOKEN_VARIABLE))}
    with _confined(first_core, cores):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=inherited)
    with once_ready(process, has_http=True) as served:
        yield served


@contextmanager
def once_ready(
    process: subprocess.Popen[str], *, has_http: bool, name: str = "the server"
) -> Iterator[Served]:
    """Waits for a server that has just been started, and ends it afterwards."""
    with process:
        try:
            assert process.stdout is not None
            address = process.stdout.readline().removeprefix("Listening on ").strip()
            url = process.stdout.readline().removeprefix("HTTP on ").strip() if has_http else ""
            if "Ready\n" not in process.stdout:
                raise SystemExit(f"{name} did not start")
            yield Served(process, address, url)
        finally:
            process.kill()


@contextmanager
def _confined(first: int, cores: int) -> Iterator[None]:
    """A child inherits the cores of the thread that starts it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[first : first + cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
