"""The value network and its screen in PyTorch, as `kernel/net/layers.py` has them."""

from typing import Any, NamedTuple

import numpy as np
import torch

from regicide_solver.kernel.net.inputs import INPUTS
from regicide_solver.kernel.net.layers import OUTPUTS, TOWERS
from regicide_solver.kernel.net.sizes import WIDE
from regicide_solver.kernel.training.weights import Parameters
from regicide_solver.network.files import layers_of
from regicide_solver.network.shape import Size
from scripts.gpu.device import PADDED, Device, Tensor, field
from scripts.gpu.kernels import GAME_OVER, Row

Layers = dict[str, Tensor]
BY_INPUT = ("first", "screen_first")
_MAX_UNIT, _MAX_LOGIT = 63.0, 15.0
_LOSS_SCALE = 16.0
"""Keeps small errors within the range of 16-bit floats."""


class Batch(NamedTuple):
    """Rows whose game goes on, by the enemy's rank, so that each tower takes one run of them."""

    rows: Tensor
    order: Tensor
    sizes: list[int]

    @staticmethod
    def of(rows: Tensor) -> "Batch":
        ranks, order = field(rows, Row, "rank").to(torch.uint8).sort()
        ends = torch.searchsorted(ranks, torch.arange(GAME_OVER + 1, dtype=torch.uint8)).tolist()
        return Batch(rows, order[: ends[-1]], np.diff(ends).tolist())


class Model:
    """The first layer's blocks lie side by side."""

    def __init__(self, device: Device, weights: Parameters, size: Size) -> None:
        self._device, self._size = device, size
        self.layers: Layers = {}
        for name, layer in layers_of(weights, size).items():
            if name in BY_INPUT:
                layer = np.hstack(layer) if name == "first" else layer
                layer = np.pad(layer, ((0, PADDED - INPUTS), (0, 0)))
            self.layers[name] = torch.tensor(layer, requires_grad=name not in BY_INPUT)
        self.refresh()

    def refresh(self) -> None:
        """Makes the quick copy that plays."""
        self._quick = {
            name: each.detach().to(self._device.half) for name, each in self.layers.items()
        }
        self._quick["last"] = self.layers["last"].detach()

    def store(self, weights: Parameters) -> None:
        for name, layer in layers_of(weights, self._size).items():
            values = self.layers[name].detach().cpu().numpy()
            values = values[:INPUTS] if name in BY_INPUT else values
            layer[...] = np.hsplit(values, values.shape[1] // WIDE) if name == "first" else values

    def values(self, batch: Batch, bases: Tensor) -> Tensor:
        """The outputs for each of the batch's rows, as one run of numbers."""
        first, sums = self._quick["first"], self._device.sums
        shared = sums(bases, torch.arange(len(bases)), first)
        units = sums(batch.rows, batch.order, first, shared, relu=True)
        logits = _logits(self._quick, units, batch.sizes).clamp_(-_MAX_LOGIT, _MAX_LOGIT)
        out = torch.zeros((len(batch.rows), OUTPUTS))
        return out.index_copy_(0, batch.order, logits.sigmoid_()).view(-1)

    def learn(self, batch: Batch) -> None:
        """Sets the gradient of the cross-entropy."""
        sums = self._device.sums(batch.rows, batch.order, self._quick["first"]).float()
        logits = _logits(self.layers, sums.requires_grad_().relu(), batch.sizes)
        known = field(batch.rows, Row, "known")[batch.order, None] >> torch.arange(OUTPUTS) & 1
        targets = field(batch.rows, Row, "target", torch.float32)[batch.order]
        logits.backward((logits.detach().sigmoid() - targets) * known)
        self.layers["first"].grad = self._by_input(batch.rows, batch.order, sums.grad)

    def teach_screen(self, rows: Tensor, bases: Tensor, owners: Tensor) -> None:
        """Likewise, of the moves' chances to be best. `owners` has each row's decision."""
        first, sums = self._quick["screen_first"], self._device.sums
        order, all_bases = torch.arange(len(rows)), torch.arange(len(bases))
        inner = sums(rows, order, first, sums(bases, all_bases, first)).float().requires_grad_()
        scores = inner.relu() @ self.layers["screen_last"]
        due, weight = field(rows, Row, "target", torch.float32).T[:2]
        is_open = field(rows, Row, "rank") != GAME_OVER
        chances = [_shares(each, is_open, owners, len(bases)) for each in (scores.detach(), due)]
        scores.backward(weight * (chances[0] - chances[1]))
        shared = torch.zeros((len(bases), first.shape[1]))
        shared.index_add_(0, field(rows, Row, "base"), inner.grad)
        own = self._by_input(rows, order, inner.grad)
        self.layers["screen_first"].grad = own + self._by_input(bases, all_bases, shared)

    def _by_input(self, rows: Tensor, order: Tensor, errors: Tensor) -> Tensor:
        scaled = (errors * _LOSS_SCALE).to(self._device.half)
        return (self._device.tally(rows, order).T @ scaled).float().nan_to_num_(
            0, 0, 0
        ) / _LOSS_SCALE


def _logits(layers: Layers, units: Tensor, sizes: list[int]) -> Any:
    second = torch.addmm(layers["second_bias"], units, layers["second"])
    if "tower_entry" in layers:
        runs = units.split(sizes)
        second = second + torch.cat([_climb(layers, rank, runs[rank]) for rank in range(TOWERS)])
    third, last = layers["third"], layers["last"]
    units = torch.addmm(third[-1], second.relu(), third[:-1]).relu().float()
    return units @ last[:-1] + last[-1]


def _climb(layers: Layers, rank: int, units: Tensor) -> Tensor:
    first_bias, *biases = layers["tower_biases"][rank]
    sums = torch.addmm(first_bias, units, layers["tower_entry"][rank])
    for floor, bias in zip(layers["tower_floors"][rank], biases, strict=True):
        sums = sums + torch.addmm(bias, sums.clamp(0, _MAX_UNIT), floor)
    return sums.clamp(0, _MAX_UNIT) @ layers["tower_exit"][rank]


def _shares(log_odds: Tensor, is_open: Tensor, owners: Tensor, decisions: int) -> Tensor:
    """A softmax over each decision's open moves."""
    log_odds = log_odds.where(is_open, -1e9)
    tops = torch.full((decisions,), -1e9).scatter_reduce_(0, owners, log_odds, "amax")
    odds = (log_odds - tops[owners]).exp() * is_open
    return odds / torch.full((decisions,), 1e-9).index_add_(0, owners, odds)[owners]
