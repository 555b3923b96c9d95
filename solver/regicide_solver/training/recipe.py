"""The settings of a training run. This module is quick to import."""

from dataclasses import dataclass

from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_solver.network.shape import Size


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    """Everything that decides a run's result, given the weights that it starts from."""

    players: int = 1
    """1 to 4, or 0 for one network that learns every table with partners."""
    games: int = 1_000_000
    seed: int = 1
    learning_rate: float = 0.0005
    """At the start; it falls in a straight line to 0."""
    trace_decay: float = 0.35
    batch_games: int = 32
    levels: bool = False
    """Learn the chances of model players and of those who sit with them."""
    width: int | None = None
    """Of the first layer. With None, this and `depth` stay as in the starting weights."""
    depth: int | None = None

    def __post_init__(self) -> None:
        for name, least, most in (
            ("players", 0, MAX_PLAYERS),
            ("games", 1, 10**12),
            ("seed", 0, 2**64 - 1),
            ("learning_rate", 0, 0.1),
            ("trace_decay", 0, 1),
            ("batch_games", 1, 10_000),
        ):
            if not least <= getattr(self, name) <= most:
                raise InputError(name, f"must be from {least} to {most:,}")
        self.size(Size())

    def size(self, start: Size) -> Size:
        """Of the network to train, given that of the one it starts from."""
        width = start.width if self.width is None else self.width
        size = Size(width, start.depth if self.depth is None else self.depth)
        for name in ("width", "depth"):
            if getattr(size, name) < (least := getattr(start, name)):
                raise InputError(name, f"must be at least {least}, as in the starting weights")
        return size
