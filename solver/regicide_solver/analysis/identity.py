"""A name for the data that an analysis depends on. Finding it loads no Numba."""

import functools
import hashlib
from pathlib import Path

from regicide_solver.analysis.difficulty import TABLE

SOLO_WEIGHTS = Path(__file__).parent.parent / "weights" / "solo.npz"


@functools.cache
def data_digest() -> str:
    """Changes with the solo network and with the difficulty table."""
    return hashlib.sha256(SOLO_WEIGHTS.read_bytes() + TABLE.read_bytes()).hexdigest()[:12]
