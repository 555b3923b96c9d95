"""Who plays in the arena. This module is quick to import."""

from dataclasses import dataclass
from enum import Enum

from regicide_solver.advice import Limit, Objective

PEER_CAVEAT = (
    "It plays its own deals in its own engine, whose solo Jesters cannot rescue an unpayable "
    "attack, and its sampler loses a damaged enemy."
)


class Method(Enum):
    """How moves are chosen."""

    SEARCH = "search"
    NETWORK = "network"
    FLAT = "flat"
    PLAIN_MCTS = "plain-mcts"
    RANDOM = "random"
    PEER = "peer"
    GUIDE = "guide"
    BOT = "bot"
    """A function that `Side.bot` names."""

    @property
    def takes_budget(self) -> bool:
        return self not in (Method.NETWORK, Method.RANDOM, Method.GUIDE, Method.BOT)

    @property
    def uses_network(self) -> bool:
        return self in (Method.SEARCH, Method.NETWORK, Method.FLAT)

    @property
    def knows_levels(self) -> bool:
        return self in (Method.SEARCH, Method.NETWORK)


_GUIDE = "regicide_solver.guide.player:choose"
_LONG_NAMES = {
    Method.FLAT: "flat paired rollouts",
    Method.PLAIN_MCTS: "MCTS with random rollouts",
    Method.PEER: "regicide 0.1.5",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Side:
    """One setting to measure."""

    method: Method = Method.SEARCH
    limit: Limit
    objective: Objective = Objective.WIN
    weights: str | None = None
    """A folder, in place of the shipped weights."""
    is_told_levels: bool = True
    bot: str | None = None
    """As `module:function`."""

    @property
    def function(self) -> str | None:
        """The one that chooses the moves, if the side is a bot."""
        return _GUIDE if self.method is Method.GUIDE else self.bot

    @property
    def name(self) -> str:
        """The method and its budget."""
        bounds = ((self.limit.millis, "ms"), (self.limit.simulations, "simulations"))
        if self.method is Method.SEARCH and any(bound == 0 for bound, _ in bounds):
            return Method.NETWORK.value
        name = self.bot or _LONG_NAMES.get(self.method, self.method.value)
        if not self.method.takes_budget:
            return name
        budget = " or ".join(f"{bound} {unit}" for bound, unit in bounds if bound is not None)
        return f"{name}, {budget}"
