"""The card game Regicide: cards, moves, positions, games and records.

Importing this package loads no Numba. `Game` loads it when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from regicide_engine.cards import Card, parse_cards
from regicide_engine.errors import IllegalMoveError, InputError, NotationError
from regicide_engine.move import Effects, Move, MoveKind
from regicide_engine.position.fields import Layer, Partner, Phase, Position, Rules
from regicide_engine.record.fields import Record, Turn

if TYPE_CHECKING:
    from regicide_engine.deal import Deal
    from regicide_engine.game import Game
    from regicide_engine.record.follower import Follower
    from regicide_engine.record.recorder import Recorder
else:
    # Hidden from type checkers, which would otherwise accept any name from this package.
    def __getattr__(name: str) -> type:
        modules = {
            "Deal": "deal",
            "Game": "game",
            "Follower": "record.follower",
            "Recorder": "record.recorder",
        }
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)


__all__ = [
    "Card",
    "Deal",
    "Effects",
    "Follower",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Layer",
    "Move",
    "MoveKind",
    "NotationError",
    "Partner",
    "Phase",
    "Position",
    "Record",
    "Recorder",
    "Rules",
    "Turn",
    "parse_cards",
]
