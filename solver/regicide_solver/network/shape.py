"""A network's size. This module is quick to import."""

from dataclasses import dataclass
from typing import Any

from regicide_engine.errors import InputError
from regicide_solver.kernel.net.sizes import MAX_DEPTH, MAX_WIDTH, WIDE

WIDTHS = range(WIDE, MAX_WIDTH + 1, WIDE)


@dataclass(frozen=True, slots=True)
class Size:
    """The units of the first layer, and the layers of each tower."""

    width: int = WIDE
    depth: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.width, int) or self.width not in WIDTHS:
            raise InputError("width", f"must be one of {', '.join(map(str, WIDTHS))}")
        if not isinstance(self.depth, int) or not 0 <= self.depth <= MAX_DEPTH:
            raise InputError("depth", f"must be from 0 to {MAX_DEPTH}")

    @property
    def blocks(self) -> int:
        """Of the first layer."""
        return self.width // WIDE


def size_of(network: Any) -> Size:
    """That of a `Network`."""
    return Size(network.blocks * WIDE, network.depth)
