"""SOAP, as in `regicide_solver.training.optimiser`."""

import torch

from regicide_solver.kernel.training.weights import MAX_WEIGHT, WEIGHT_DECAY
from scripts.gpu.device import Tensor
from scripts.gpu.model import Layers

_MOMENTUM, _SQUARE_MOMENTUM, _SCATTER_MOMENTUM = 0.9, 0.995, 0.997
_EPSILON = 1e-3
_PLAIN = ("second_bias", "tower_biases", "screen_first", "screen_last")
_SCREEN_PACE = 6
_FIRST_TURNS, _STEPS_BETWEEN_TURNS = (30, 200), 600


class _Moments:
    """Of one layer. `bases` has the axes of its rows and of its columns, where those are turned."""

    def __init__(self, layer: Tensor, sides: tuple[int, ...]) -> None:
        self.mean, self.square, self.steps = torch.zeros_like(layer), torch.zeros_like(layer), 0
        self.bases = {
            side: torch.eye(layer.shape[side]).repeat(*layer.shape[:-2], 1, 1) for side in sides
        }
        self._between = _STEPS_BETWEEN_TURNS + max(layer.shape) // 2
        self.scatters = {side: torch.zeros_like(basis) for side, basis in self.bases.items()}

    def direction(self, slope: Tensor) -> Tensor:
        self.steps += 1
        for side, scatter in self.scatters.items():
            rows = slope if side == -2 else slope.mT
            scatter.lerp_(rows @ rows.mT, 1 - _SCATTER_MOMENTUM)
        if self.steps in _FIRST_TURNS or self.steps % self._between == 0:
            self._turn()
        for side, basis in self.bases.items():
            slope = basis.mT @ slope if side == -2 else slope @ basis
        self.mean.lerp_(slope, 1 - _MOMENTUM)
        self.square.lerp_(slope * slope, max(1 - _SQUARE_MOMENTUM, 1 / self.steps))
        change = self.mean / torch.maximum(self.square.sqrt(), self.mean.abs()).add_(_EPSILON)
        for side, basis in self.bases.items():
            change = basis @ change if side == -2 else change @ basis.mT
        return change

    def _turn(self) -> None:
        for side, scatter in self.scatters.items():
            basis = torch.linalg.eigh(
                scatter / scatter.amax((-2, -1), keepdim=True).clamp(min=1e-20)
            ).eigenvectors
            change, self.bases[side] = basis.mT @ self.bases[side], basis
            if side == -2:
                self.mean, self.square = change @ self.mean, change**2 @ self.square
            else:
                self.mean, self.square = self.mean @ change.mT, self.square @ change.mT**2


class Optimiser:
    """Steps the layers that have a gradient, and clears it."""

    def __init__(self, layers: Layers) -> None:
        self._layers = {name: layer for name, layer in layers.items() if layer.numel()}
        self._moments = {
            name: _Moments(
                layer,
                () if name in _PLAIN else (-1,) if name == "first" else (-2, -1),
            )
            for name, layer in self._layers.items()
        }
        self.is_used = torch.zeros((len(layers["first"]), 1), dtype=torch.bool)
        """For each input, whether it has been on."""

    def step(self, rate: float) -> None:
        with torch.no_grad():
            self.is_used |= self._layers["first"].grad.any(dim=1, keepdim=True)
            for name, layer in self._layers.items():
                if layer.grad is not None:
                    change, layer.grad = self._moments[name].direction(layer.grad), None
                    change = change * self.is_used if name == "first" else change
                    pace = _SCREEN_PACE if name.startswith("screen") else 1
                    layer.mul_(1 - rate * WEIGHT_DECAY).sub_(change, alpha=pace * rate)
                    layer.clamp_(-MAX_WEIGHT, MAX_WEIGHT)
