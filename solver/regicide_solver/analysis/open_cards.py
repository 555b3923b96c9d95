"""The open-card solver: many short dives, shared out among the medals still in question.

A wrong move early in a game is seldom undone by backing out from its end, so a stalled dive is
dropped, and the next one sees the tavern to another depth and strays a little differently.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass

from regicide_engine.kernel.constants import FLIP_JESTER, KIND_SHIFT
from regicide_engine.kernel.records import new, new_array
from regicide_engine.kernel.state import World
from regicide_solver.kernel.analysis.dive import (
    LOST,
    NOT_BEGUN,
    OPEN,
    WON,
    Dive,
    Frame,
    advance_dive,
)
from regicide_solver.kernel.analysis.losses import LAST_STAMP, SLOTS, Loss
from regicide_solver.kernel.analysis.open_state import longest_line
from regicide_solver.kernel.net.layers import Network

_SLICE_NODES = 30_000
"""Two or three milliseconds. Compiled code cannot see the clock or a stop flag."""
_NO_LIMIT = 1 << 62
_PEEKS = (5, 8, 3, 12, 2, 6, 4)
_NOISES = (0.02, 0.04, 0.08, 0.04, 0.3)
"""Successive dives go round both lists, whose lengths share no factor."""
_LEAST_STAMINA = 3_000
"""Every second dive has twice as much, every fourth four times, and so on, as proofs need."""
_FIRST_AIM_SHARE = 4
"""The best open aim gets this many times the nodes of each other one."""
_ENTRY_NODES = 20_000
"""Counted as spent on each aim from the start, so that an easy deal never gets to the second."""
_TIDYING_NODES = 2_000_000
"""Once the medal is settled, the most to have spent on winning it with no over-payment."""


@dataclass(eq=False, slots=True)
class _Aim:
    """A win with no more than so many Jesters. One with no over-payment is preferred (A1)."""

    jesters: int
    over_pays: bool
    dives: int = 0
    nodes: int = _ENTRY_NODES

    @property
    def rank(self) -> tuple[int, bool]:
        return self.jesters, self.over_pays


class OpenSearch:
    """The memory of one search at a time; about 20 MB. Not for sharing between threads."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._dive: Dive = new(Dive)
        self._guide = self._dive.guide
        self._frames = new_array(Frame, 1)
        self._losses = new_array(Loss, SLOTS)

    def begin(self, world: World) -> None:
        """Sets up a search from any point of a solo game that is not won."""
        self._world = world
        if len(self._frames) <= (most := longest_line(world.board)):
            self._frames = new_array(Frame, most + 1)
        self.line: tuple[int, ...] = ()
        """The packed moves of the best win so far."""
        self.least_jesters = 0
        """No win flips fewer, by proof."""
        self._jesters_left = world.board.jesters_left
        allowances = range(self._jesters_left + 1)
        self._aims = [_Aim(jesters, over) for jesters in allowances for over in (False, True)]
        if self._dive.stamp == LAST_STAMP:
            self._losses, self._dive.stamp = new_array(Loss, SLOTS), 0
        self._dive.stamp += 1
        self._dive.nodes = self._guide.dice = 0

    @property
    def nodes(self) -> int:
        """So far in this search."""
        return self._dive.nodes

    @property
    def is_lost(self) -> bool:
        """Whether it is proved that no line wins."""
        return self.least_jesters > self._jesters_left

    @property
    def jesters(self) -> int:
        """How many the line flips."""
        return self.line.count(FLIP_JESTER << KIND_SHIFT)

    def run(self, millis: int | None, nodes: int | None) -> Iterator[None]:
        """Searches until all is settled or a limit is reached, and pauses before each slice.

        Pauses take none of the time, and do not change the result.
        """
        seconds = math.inf if millis is None else millis / 1000
        most = _NO_LIMIT if nodes is None else nodes
        while aim := self._next_aim():
            self._start_dive(aim)
            status, first_node = OPEN, self.nodes
            while status == OPEN:
                if seconds <= 0 or self.nodes >= most:
                    return
                yield
                began, pause_at = time.perf_counter(), min(self.nodes + _SLICE_NODES, most)
                status = self._advance(pause_at)
                seconds -= time.perf_counter() - began
            aim.nodes += self.nodes - first_node
            if status == WON:
                self._note_win(aim)
            elif status == LOST:
                self._note_loss(aim)

    def _advance(self, pause_at: int) -> int:
        dive, frames = self._dive, self._frames
        return advance_dive(dive, frames, self._losses, self._network, self._world, pause_at)

    def _next_aim(self) -> _Aim | None:
        if not self._aims:
            return None
        first = self._aims[0]
        if self.line and self.jesters == self.least_jesters and first.nodes > _TIDYING_NODES:
            return None
        return min(self._aims, key=lambda a: a.nodes * (1 if a is first else _FIRST_AIM_SHARE))

    def _start_dive(self, aim: _Aim) -> None:
        dive, guide = self._dive, self._guide
        guide.peek = _PEEKS[aim.dives % len(_PEEKS)]
        guide.noise = _NOISES[aim.dives % len(_NOISES)]
        aim.dives += 1
        dive.stamina = _LEAST_STAMINA * (aim.dives & -aim.dives)
        dive.jesters, dive.over_pays, dive.depth = aim.jesters, aim.over_pays, NOT_BEGUN

    def _note_win(self, aim: _Aim) -> None:
        frames = self._frames[: self._dive.depth + 1]
        self.line = tuple(frame.moves[frame.tried - 1] for frame in frames)
        reached = (self.jesters, aim.over_pays)
        self._aims = [other for other in self._aims if other.rank < reached]

    def _note_loss(self, aim: _Aim) -> None:
        if aim.over_pays:
            self.least_jesters = aim.jesters + 1
        self._aims = [
            other
            for other in self._aims
            if other.jesters > aim.jesters or other.over_pays > aim.over_pays
        ]
