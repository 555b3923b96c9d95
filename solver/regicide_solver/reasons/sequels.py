"""What probably follows a move, and what may go wrong, from games played on for two turns."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from regicide_engine import Move, MoveKind, Position
from regicide_engine.kernel.records import Array, new, new_array
from regicide_engine.move import pack_move, unpack_move
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from regicide_solver.advice import Objective, Recommendation
from regicide_solver.explanation import Reason, ReasonKind
from regicide_solver.kernel.net.goal import TIE_BREAK
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.players.sequel import NO_MOVE, Opening, Sequel, play_sequels
from regicide_solver.levels import Levels
from regicide_solver.models import table_at
from regicide_solver.network.skills import judgement

GAMES = 100
_LIKELY = 0.5
_NOTABLE_RISK, _NOTABLE_GAP = 0.015, 0.15
"""The first is a chance times its gravity. The second is between two moves' chances."""


class _Risk(NamedTuple):
    field: str  # of a `Sequel`
    gravity: float
    words: str


_RISKS = (
    _Risk("cannot_pay", 1.0, "you cannot pay an attack within two turns"),
    _Risk("runs_out", 1.0, "you run out of cards within two turns"),
    _Risk("partner_stuck", 1.0, "a partner is left with no move within two turns"),
    _Risk("flips", 0.4, "you flip a Jester within two turns"),
    _Risk("no_diamond", 0.12, "you begin your next turn with no Diamond"),
    _Risk("empty_tavern", 0.1, "you begin your next turn with the tavern empty"),
)


@dataclass(frozen=True, slots=True)
class Table:
    """A position, and who plays on from it."""

    position: Position
    network: Network
    levels: Levels
    objective: Objective
    seed: int


class Sequels:
    """Of one move. Those of any two moves of a table are played in the same worlds."""

    def __init__(self, table: Table, advised: Recommendation) -> None:
        self._table, self.advised = table, advised
        self.is_over = advised.effects.wins_game or advised.effects.loses_game

    @cached_property
    def _games(self) -> Array[Sequel]:
        table, advised, view = self._table, self.advised, view_of(self._table.position)[0]
        opening: Opening = new(Opening)
        opening.seat_view, opening.seed = pack_view(view), table.seed
        opening.move, opening.payment = pack_move(advised.move), NO_MOVE
        if advised.planned_discard:
            opening.payment = pack_move(Move(MoveKind.DISCARD, advised.planned_discard))
        worth = TIE_BREAK if table.objective is Objective.WIN else 1.0
        opening.jester_worth = worth if view.jesters_left else 0.0
        consulted = table.network if table.levels == Levels() else judgement(view.players)
        games = new_array(Sequel, GAMES)
        play_sequels(opening, table_at(view.players, table.levels), table.network, consulted, games)
        return games

    def _chance(self, field: str) -> float:
        return sum(map(attrgetter(field), self._games)) / GAMES

    def likeliest(self) -> Reason | None:
        """The next play if it is likely, or else the enemy's fall if that is."""
        plays = Counter(game.next_play for game in self._games if game.next_play != NO_MOVE)
        found = [
            (count / GAMES, f"your next move is to {unpack_move(play)}")
            for play, count in plays.most_common(1)
        ]
        if not self.advised.effects.defeats_enemy:
            falls = f"{self._table.position.enemy} falls"
            found.append((self._chance("falls_next_turn"), f"{falls} by the end of your next turn"))
            found.append((self._chance("falls"), f"{falls} within two turns"))
        likely = [each for each in found if each[0] >= _LIKELY]
        chance, words = likely[0] if likely else max(found, default=(0.0, ""))
        sentence = f"After {_doing(self)}, {_times(chance)} {words}."
        return Reason(ReasonKind.SEQUEL, sentence, chance) if chance else None

    def main_risk(self) -> Reason:
        risk = max(_RISKS, key=lambda risk: risk.gravity * self._chance(risk.field))
        if risk.gravity * (chance := self._chance(risk.field)) < _NOTABLE_RISK:
            return Reason(ReasonKind.RISK, "It runs little risk in the next two turns.", chance)
        return Reason(ReasonKind.RISK, f"Its main risk: {_times(chance)} {risk.words}.", chance)

    def risk_avoided(self, other: "Sequels") -> Reason | None:
        """The gravest one that the other move runs far more often."""
        gaps = {risk: other._chance(risk.field) - self._chance(risk.field) for risk in _RISKS}
        notable = [risk for risk in _RISKS if gaps[risk] >= _NOTABLE_GAP]
        if not notable:
            return None
        risk = max(notable, key=lambda risk: risk.gravity * gaps[risk])
        chance = self._chance(risk.field)
        theirs = f"After {_doing(other)}, {_times(other._chance(risk.field))} {risk.words}"
        ours = f"after {_doing(self)}, {_times(chance)}"
        return Reason(ReasonKind.CONTRAST, f"{theirs}; {ours}.", chance)


def _doing(sequels: Sequels) -> str:
    if (move := sequels.advised.move).kind is MoveKind.FLIP_JESTER:
        return "flipping a Jester"
    verb, space, cards = str(move).partition(" ")
    return f"{verb}ing{space}{cards}"


def _times(chance: float) -> str:
    """Sampled games prove nothing, so it never says always or never."""
    if chance in (0, 1):
        return "nearly always" if chance else "hardly ever"
    scale = 10 if 0.1 <= chance < 0.95 else 100
    count = round(chance * scale)
    return f"{count} time{'s' * (count != 1)} in {scale}"
