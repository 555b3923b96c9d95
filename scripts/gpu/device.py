"""Runs the compiled kernels on PyTorch's memory: on a GPU, or for a test on the processor."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

from regicide_engine.kernel.library import symbol_of
from regicide_engine.kernel.native import signature_of
from regicide_engine.kernel.records import layout
from regicide_solver.kernel.net.inputs import INPUTS, MAX_ACTIVE
from scripts.gpu.kernels import Row

Tensor = Any
_THREADS = 64
_ROW_KERNELS = r"""
#include <cuda_fp16.h>
struct Row { long long count; short active[ACTIVE]; long long base; char rest[REST]; };

// A block for each row in `order`, and a thread for each eight units.
extern "C" __global__ void sums(const Row *rows, const long long *order, const uint4 *weights,
                                const uint4 *bases, uint4 *out, long long relu) {
  const Row &row = rows[order[blockIdx.x]];
  const int count = row.count, unit = threadIdx.x, width = blockDim.x;
  float2 total[4] = {};
  auto add = [&](uint4 eight) {
    for (int i = 0; i < 4; i++) {
      float2 pair = __half22float2(((__half2 *)&eight)[i]);
      total[i].x += pair.x; total[i].y += pair.y;
    }
  };
  if (bases) add(bases[row.base * width + unit]);
  #pragma unroll 8
  for (int i = 0; i < count; i++) add(__ldg(weights + row.active[i] * width + unit));
  const float least = relu ? 0.f : -1e4f;
  uint4 result;
  for (int i = 0; i < 4; i++)
    ((__half2 *)&result)[i] = __floats2half2_rn(fmaxf(total[i].x, least), fmaxf(total[i].y, least));
  out[(long long)blockIdx.x * width + unit] = result;
}

// How often each input is on. A block for each row in `order`.
extern "C" __global__ void tally(const Row *rows, const long long *order, __half *out) {
  const Row &row = rows[order[blockIdx.x]];
  for (int i = threadIdx.x; i < row.count; i += blockDim.x)
    atomicAdd(out + (long long)blockIdx.x * PADDED + row.active[i], __float2half(1.f));
}
"""
PADDED = -(-INPUTS // 64) * 64
"""The inputs, rounded up to suit the GPU's matrix units."""


def field(records: Tensor, kind: Any, name: str, dtype: Any = torch.int64) -> Tensor:
    """A view of one field of each record. A dot leads into a nested one."""
    start, shape = 0, layout(kind)
    for part in name.split("."):
        start, shape = start + getattr(shape, part).offset, dict(shape._fields_)[part]
    return records[..., start : start + ctypes.sizeof(shape)].view(dtype).squeeze(-1)


class Device:
    """`kernels` is what the compiler made of `kernels.py`: PTX, or a library."""

    def __init__(self, kernels: Path) -> None:
        self.is_gpu = kernels.suffix in (".ptx", ".cubin")
        self.half = torch.float16 if self.is_gpu else torch.float32
        if not self.is_gpu:
            self._library = ctypes.CDLL(str(kernels.absolute()))
            return
        import cupy

        torch.set_default_device("cuda")
        torch.backends.cuda.matmul.allow_tf32 = True
        torch.zeros(1)
        rest = ctypes.sizeof(layout(Row)) - layout(Row).rank.offset
        sizes = f"-DACTIVE={MAX_ACTIVE}", f"-DREST={rest}", f"-DPADDED={PADDED}"
        self._module = cupy.RawModule(path=str(kernels))
        self._rows = cupy.RawModule(code=_ROW_KERNELS, options=sizes)

    def records(self, kind: Any, *shape: int) -> Tensor:
        return torch.zeros((*shape, ctypes.sizeof(layout(kind))), dtype=torch.uint8)

    def run(self, kernel: Callable[..., None], threads: int, *arguments: Any) -> None:
        """Calls the kernel with each thread's number, and the arguments."""
        kinds = zip(signature_of(kernel)[0][1:], arguments, strict=True)
        lengths = [len(given) for kind, given in kinds if issubclass(kind, ctypes.Array)]
        words = _words(*arguments, *lengths)
        if self.is_gpu:
            launch = self._module.get_function(f"{symbol_of(kernel)}_threads")
            launch((-(-threads // _THREADS),), (_THREADS,), (np.int64(threads), *words))
            return
        native, given = self._library[symbol_of(kernel)], [*map(ctypes.c_int64, words)]
        for thread in range(threads):
            native(ctypes.c_int64(thread), *given)

    def sums(
        self, rows: Tensor, order: Tensor, weights: Tensor, bases: Tensor = None, relu: bool = False
    ) -> Tensor:
        """Of the weights of each row's inputs, and of its base."""
        if not self.is_gpu:
            sums = self.tally(rows, order) @ weights
            sums += 0 if bases is None else bases[field(rows, Row, "base")[order]]
            return sums.relu() if relu else sums
        out = torch.empty((len(order), weights.shape[1]), dtype=self.half)
        words = _words(rows, order, weights, 0 if bases is None else bases, out, relu)
        self._rows.get_function("sums")((len(order),), (weights.shape[1] // 8,), words)
        return out

    def tally(self, rows: Tensor, order: Tensor) -> Tensor:
        """For each row, how often each input is on."""
        out = torch.zeros((len(order), PADDED), dtype=self.half)
        if self.is_gpu:
            self._rows.get_function("tally")((len(order),), (_THREADS,), _words(rows, order, out))
            return out
        active = field(rows[order], Row, "features.active", torch.int16).long()
        is_on = torch.arange(MAX_ACTIVE) < field(rows[order], Row, "features.count")[:, None]
        return out.scatter_add_(1, active * is_on, is_on.float())


def _words(*arguments: Any) -> tuple[Any, ...]:
    return tuple(np.int64(each.data_ptr() if torch.is_tensor(each) else each) for each in arguments)
