"""AdamW, which for the dense layers runs along the principal axes of their gradients.

That is SOAP (Vyas and others, 2024). The units of a layer are far from independent, and plain Adam
would have to keep its steps small enough for the few directions in which they all agree.
"""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np

from regicide_solver.kernel.training.weights import WEIGHT_DECAY, Parameters, adam
from regicide_solver.network.files import layers_of
from regicide_solver.network.shape import Size
from regicide_solver.training.parameters import flat

_DENSE = ("second", "third", "last", "tower_entry", "tower_floors", "tower_exit")
_SCATTER_MOMENTUM = 0.985
_STEPS_BETWEEN_TURNS = 64
_SCREEN_PACE = 10
"""The screen's learning rate, beside the others. Its targets are free of luck."""

Floats = Any
"""A NumPy array of 32-bit floats."""


@dataclass(frozen=True, slots=True)
class _Axes:
    """Of a matrix's rows, or of its columns."""

    scatter: Floats
    """A running sum of the gradient's products with itself."""
    basis: Floats
    """Its eigenvectors, when they were last found."""

    def turn(self, mean: Floats, square: Floats) -> None:
        """Finds the axes again, and carries over the moments, whose rows lie along them."""
        basis = np.linalg.eigh(self.scatter).eigenvectors
        change = basis.T @ self.basis
        mean[...], square[...], self.basis[...] = change @ mean, change**2 @ square, basis


@dataclass(frozen=True, slots=True)
class _Matrix:
    """A piece of a layer that one thread can step."""

    weights: Floats
    slopes: Sequence[Floats]
    """One for each thread."""
    mean: Floats
    square: Floats
    axes: Sequence[_Axes]
    pace: float

    def step(self, rate: float, number: int) -> None:
        slope, *others = self.slopes
        for other in others:
            slope += other
            other.fill(0)
        if self.axes:
            self._step_along_axes(slope, self.pace * rate, number)
        else:
            self._adam(self.weights, slope, self.pace * rate)

    def _adam(self, weights: Floats, slope: Floats, rate: float) -> None:
        adam(flat(weights), flat(slope), flat(self.mean), flat(self.square), len(slope.T), rate)

    def _step_along_axes(self, slope: Floats, rate: float, number: int) -> None:
        rows, columns = self.axes
        rows.scatter[...] = _SCATTER_MOMENTUM * rows.scatter + slope @ slope.T
        columns.scatter[...] = _SCATTER_MOMENTUM * columns.scatter + slope.T @ slope
        if number % _STEPS_BETWEEN_TURNS == 0:
            rows.turn(self.mean, self.square)
            columns.turn(self.mean.T, self.square.T)
        change = np.zeros(slope.shape, np.float32)
        self._adam(change, rows.basis.T @ slope @ columns.basis, rate)
        self.weights[...] *= 1 - rate * WEIGHT_DECAY
        self.weights[...] += rows.basis @ change @ columns.basis.T
        slope.fill(0)


class Optimiser:
    """Steps the weights by the sum of the threads' gradients, which it clears.

    `moments` and `axes` are its whole state, by the names that they have in a checkpoint.
    """

    def __init__(self, weights: Parameters, gradients: Sequence[Parameters], size: Size) -> None:
        self.moments: dict[str, Floats] = {}
        self.axes: dict[str, Floats] = {}
        self._matrices: list[_Matrix] = []
        slopes = [layers_of(gradient, size) for gradient in gradients]
        for name, layer in layers_of(weights, size).items():
            self._add(name, layer, [each[name] for each in slopes])

    def step(self, rate: float, number: int, pool: Executor) -> None:
        """`number` counts the steps so far."""
        list(pool.map(lambda matrix: matrix.step(rate, number), self._matrices))

    def _add(self, name: str, layer: Floats, slopes: Sequence[Floats]) -> None:
        mean, square = np.zeros((2, *layer.shape), np.float32)
        self.moments |= {f"mean_slope.{name}": mean, f"mean_square.{name}": square}
        sides = [self._add_axes(name, layer, side) for side in (0, 1) if name in _DENSE]
        pace = _SCREEN_PACE if name.startswith("screen") else 1
        for at in np.ndindex(layer.shape[:-2]):
            weights, *arrays = (np.atleast_2d(each[at]) for each in (layer, mean, square, *slopes))
            axes = [_Axes(scatter[at], basis[at]) for scatter, basis in sides]
            self._matrices.append(_Matrix(weights, arrays[2:], arrays[0], arrays[1], axes, pace))

    def _add_axes(self, name: str, layer: Floats, side: int) -> tuple[Floats, Floats]:
        length, word = layer.shape[side - 2], ("row", "column")[side]
        scatter, basis = np.zeros((2, *layer.shape[:-2], length, length), np.float32)
        basis[...] = np.eye(length)
        self.axes |= {f"{word}_scatter.{name}": scatter, f"{word}_basis.{name}": basis}
        return scatter, basis
