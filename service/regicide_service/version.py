"""The version that is installed."""

import functools


@functools.cache
def version() -> str:
    from importlib import metadata  # Slow to import, and a hint does not need it.

    try:
        return metadata.version("regicide-solver")
    except metadata.PackageNotFoundError:
        return "unknown"
