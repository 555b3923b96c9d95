"""What an operator chooses."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

PAGE_PORT = 7344
"""Fixed, because a browser keeps its games for one host and port."""
LOOPBACK = "127.0.0.1"
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    """The cores that this process may run on, or fewer if its container has a CPU quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        quota, period = map(int, CPU_QUOTA.read_text().split())
    except (OSError, ValueError):  # With no quota, the first word is "max".
        return cores or 1
    return min(cores or 1, math.ceil(quota / period))


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """docs/operations.md describes each one."""

    host: str = LOOPBACK
    port: int | None = 50051
    http_port: int | None = None
    allow_origin: Sequence[str] = ()
    allow_host: Sequence[str] = ()
    workers: int = field(default_factory=usable_cores)
    max_calls: int = 256
    drain_seconds: int = 8
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    token: str | None = field(default=None, repr=False)
    metrics_host: str = LOOPBACK
    metrics_port: int | None = None
    health_port: int | None = None
