"""Many games side by side, a move of each at a time."""

from collections.abc import Iterator

import numpy as np
import torch

from regicide_engine.kernel.records import bytes_of, new
from regicide_solver.network.skills import all_skills
from scripts.gpu import kernels
from scripts.gpu.device import Device, Tensor, field
from scripts.gpu.kernels import GAME_OVER, Row
from scripts.gpu.lines import WINDOW, Run, Slot
from scripts.gpu.model import Batch, Model

_SCREEN_SHARE, _STEPS_BETWEEN_SCREEN_LESSONS = 8, 4
"""One game in so many teaches the screen, at one step in so many."""


class SelfPlay:
    """`judgement` is the network that model players consult."""

    def __init__(
        self, device: Device, run: Run, games: int, model: Model, judgement: Model | None
    ) -> None:
        self._device, self._games, self._model, self._judgement = device, games, model, judgement
        self._is_deep, self.steps = run.is_deep, 0
        run = new(Run, run)
        np.asarray(run.skills)[...] = all_skills()
        self._run = torch.tensor(np.frombuffer(bytes_of(run), np.uint8))
        self._slots, self._bases = device.records(Slot, games), device.records(Row, 2 * games)
        self._made = device.records(Row, 1 if run.is_trial else WINDOW, games)
        field(self._made, Row, "rank")[...] = GAME_OVER

    def move(self) -> bool:
        """Makes a move in each game. False once a trial has none left."""
        run, games, step = self._device.run, self._games, self.steps + WINDOW
        state, counts = (self._run, self._slots), torch.empty(games, dtype=torch.int64)
        run(kernels.prepare, games, step, *state, counts, self._bases)
        ends = counts.cumsum(0)
        total, self._screened = ends[[-1, games // _SCREEN_SHARE - 1]].tolist()
        if not total:
            return False
        self._owners, self._firsts = (
            torch.repeat_interleave(counts, output_size=total),
            ends - counts,
        )
        self._rows = rows = torch.empty((total, self._bases.shape[1]), dtype=torch.uint8)
        run(kernels.describe, total, *state, self._owners, self._firsts, rows)
        if not (batch := Batch.of(rows)).order.numel():
            batch = Batch(rows, torch.zeros(1, dtype=torch.int64), [1, 0, 0])
        values = self._model.values(batch, self._bases)
        judged = self._judgement.values(batch, self._bases) if self._judgement else values
        made, self._ripe = (self._made[at % len(self._made)] for at in (step, step + 1))
        run(kernels.act, games, step, *state, self._firsts, rows, values, judged, made, self._ripe)
        self.steps += 1
        return True

    def learn(self) -> bool:
        """Sets the model's gradient from the moves that have just got their targets, if any."""
        if not (batch := Batch.of(self._ripe)).order.numel():
            return False
        self._model.learn(batch)
        if self._is_deep and self.steps % _STEPS_BETWEEN_SCREEN_LESSONS == 0:
            rows, owners = self._rows[: self._screened], self._owners[: self._screened]
            self._device.run(kernels.glance, len(rows), self._slots, owners, self._firsts, rows)
            self._model.teach_screen(rows, self._bases[: 2 * self._games // _SCREEN_SHARE], owners)
        return True

    @property
    def games_begun(self) -> int:
        return int(field(self._slots, Slot, "games").sum())

    def results(self) -> Iterator[tuple[str, Tensor]]:
        """Of a trial, by the kind of game: each one's promise at the first move, and its result."""
        pairs = torch.stack([self._column(name, torch.float64) for name in ("promise", "won")], 1)
        is_usual, blurred = (
            self._column("lesson.is_usual", torch.bool),
            self._column("world.blurred", torch.bool),
        )
        for players in range(1, 5):
            for jesters in range(3):
                fits = self._column("world.board.players") == players
                fits &= (self._column("jesters") == jesters) & ~blurred & (pairs[:, 0] >= 0)
                if fits.any():
                    yield f"{players} players, {jesters} to flip", pairs[fits & is_usual]
                    yield f"{players} players, {jesters} to flip, unusual", pairs[fits & ~is_usual]

    def _column(self, name: str, dtype: Tensor = torch.int64) -> Tensor:
        return field(self._slots, Slot, name, dtype)
