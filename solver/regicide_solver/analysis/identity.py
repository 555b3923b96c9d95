"""A name for the data that an analysis depends on. Finding it loads no Numba."""

import functools
import hashlib

from regicide_solver.analysis.difficulty import TABLE
from regicide_solver.network.folder import weights_path

SOLO_WEIGHTS = weights_path(1)


@functools.cache
def data_digest() -> str:
    """Changes with the solo network and with the difficulty table."""
    return hashlib.sha256(SOLO_WEIGHTS.read_bytes() + TABLE.read_bytes()).hexdigest()[:12]
