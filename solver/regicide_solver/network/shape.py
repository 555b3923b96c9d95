"""A network's size, and the parts of its arrays that it uses. This module is quick to import."""

from dataclasses import dataclass
from typing import Any

from regicide_engine.errors import InputError
from regicide_solver.kernel.net.sizes import MAX_BLOCKS, MAX_DEPTH, MAX_WIDTH, WIDE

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
    return Size(int(network.blocks) * WIDE, int(network.depth))


def layers_of(record: Any, size: Size) -> dict[str, Any]:
    """Views of what this size uses, in a `Network` or in training's `Parameters`."""
    rows = len(record.second) * size.blocks // MAX_BLOCKS
    layers = {"first": record.first[: size.blocks], "second": record.second[:rows]}
    layers |= {"second_bias": record.second_bias, "third": record.third, "last": record.last}
    if size.depth:
        layers |= {
            "tower_entry": record.tower_entry[:, :rows],
            "tower_floors": record.tower_floors[:, : size.depth - 1],
            "tower_biases": record.tower_biases[:, : size.depth],
            "tower_exit": record.tower_exit,
            "screen_first": record.screen_first,
            "screen_last": record.screen_last,
        }
    return layers
