"""The settings that are measured."""

from dataclasses import dataclass

from regicide_solver import Limit, Objective
from regicide_solver.arena.sides import Method, Side


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One series of games, which `regicide arena` could play too."""

    players: int = 1
    objective: Objective = Objective.WIN
    blurred: bool = False
    method: Method = Method.SEARCH
    millis: int = 0

    @property
    def side(self) -> Side:
        return Side(method=self.method, limit=Limit(millis=self.millis), objective=self.objective)

    @property
    def key(self) -> str:
        table = f"{self.players}p-blurred" if self.blurred else f"{self.players}p"
        return f"{table}-{self.objective.value}-{self.method.value}-{self.millis}ms"


TABLES = {
    "Solo": Line(),
    "Solo, blurred view": Line(blurred=True),
    "Solo, Silver": Line(objective=Objective.SILVER),
    "Solo, Gold": Line(objective=Objective.GOLD),
    "2 players": Line(players=2),
    "3 players": Line(players=3),
    "4 players": Line(players=4),
}
GOLD = TABLES["Solo, Gold"]
MEDAL_OBJECTIVES = (Objective.GOLD, Objective.BEST_MEDAL, Objective.WIN)
BASELINES = (Method.RANDOM, Method.PLAIN_MCTS, Method.PEER)
