"""Weights files: `.npz` archives of the layers and a JSON header, read without pickle."""

import functools
import io
import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from regicide_engine.errors import InputError, WeightsError, quoted
from regicide_engine.kernel.records import new
from regicide_engine.saving import save
from regicide_solver.kernel.net.inputs import INPUTS
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.net.sizes import MAX_BLOCKS
from regicide_solver.network.calibration import TERMS, Calibration, Kind
from regicide_solver.network.folder import SHIPPED
from regicide_solver.network.shape import Size, size_of

_TERMS_OF_FORMAT_3 = 3
FORMAT_VERSION = 4
_INPUTS_BY_OLD_VERSION = {1: 3407, 2: 3527, 3: 4512}
"""Each version added inputs at the end: for levels, for tactics, and for house rules."""


@dataclass(frozen=True, slots=True)
class Weights:
    """A network, the training runs that made it, oldest first, and its calibration."""

    network: Network
    recipes: tuple[Mapping[str, Any], ...]
    calibration: Calibration = field(default_factory=Calibration)

    @property
    def knows_levels(self) -> bool:
        """Whether its latest training was on model players."""
        runs = [recipe for recipe in self.recipes if "calibration" not in recipe]
        return bool(runs and runs[-1].get("levels"))


def load_weights(path: Path) -> Weights:
    """Reads a weights file, or says what is wrong with it."""
    header, arrays = read_archive(path)
    network: Network = new(Network)
    size = size_in(path, header)
    network.blocks, network.depth = size.blocks, size.depth
    copy_arrays(path, arrays, layers_of(network, size))
    return Weights(network, tuple(header["recipes"]), _calibration(path, header))


def shared_weights(path: Path) -> Weights:
    """For those who only read them. A process holds one copy of each shipped network."""
    return _shipped(path) if path.parent == SHIPPED else load_weights(path)


_shipped = functools.cache(load_weights)


def _calibration(path: Path, header: Mapping[str, Any]) -> Calibration:
    try:
        fits = {Kind(name): tuple(fit) for name, fit in header.get("calibration", {}).items()}
        if all(
            len(fit) in (_TERMS_OF_FORMAT_3, TERMS) and all(map(math.isfinite, fit))
            for fit in fits.values()
        ):
            return Calibration(fits)
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    raise WeightsError(str(path), f"its calibration must give {TERMS} finite numbers for each kind")


def save_weights(path: Path, weights: Weights) -> None:
    """Writes a weights file."""
    fits = {kind.value: fit for kind, fit in weights.calibration.coefficients.items()}
    size = size_of(weights.network)
    header = {"size": asdict(size), "recipes": weights.recipes, "calibration": fits}
    write_archive(path, header, layers_of(weights.network, size))


def size_in(path: Path, header: Mapping[str, Any]) -> Size:
    """That of the network in a weights file or checkpoint."""
    try:
        return Size(**header["size"])
    except (KeyError, TypeError, InputError):
        raise WeightsError(str(path), "does not give a width and depth that are allowed") from None


def copy_arrays(path: Path, arrays: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
    """Checks a file's arrays, and copies each into the wanted one of the same name."""
    for name, layer in wanted.items():
        stored = arrays.get(name)
        if (
            not isinstance(stored, np.ndarray)
            or stored.shape != layer.shape
            or stored.dtype != layer.dtype
        ):
            raise WeightsError(str(path), f"needs {name} as {layer.dtype} {layer.shape}")
        if stored.dtype.kind == "f" and not np.isfinite(stored).all():
            raise WeightsError(str(path), f"{name} holds a number that is not finite")
        layer[...] = stored


def read_archive(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The header and the arrays of a weights file or checkpoint."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        header = json.loads(str(arrays.pop("header")))
        version, header["recipes"] = header["version"], [dict(run) for run in header["recipes"]]
    except OSError as error:
        raise WeightsError(str(path), f"cannot be read: {error.strerror or error}") from None
    except Exception:  # Damage makes zipfile, zlib, NumPy and json raise a dozen kinds.
        raise WeightsError(str(path), "is not a weights file, or is damaged") from None
    if version not in (*_INPUTS_BY_OLD_VERSION, FORMAT_VERSION):
        reason = f"has format {quoted(version)}; this release reads up to {FORMAT_VERSION}"
        raise WeightsError(str(path), reason)
    if version == FORMAT_VERSION:
        return header, arrays
    return {"size": asdict(Size())} | header, _migrated(arrays, _INPUTS_BY_OLD_VERSION[version])


def _migrated(arrays: dict[str, Any], inputs: int) -> dict[str, Any]:
    """Rows of zeros leave every result as it was. Before format 3 there was only one block."""
    for name, array in arrays.items():
        if name.endswith("first") and np.ndim(array) >= 2:
            padded = np.pad(array, [*[(0, 0)] * (array.ndim - 2), (0, INPUTS - inputs), (0, 0)])
            arrays[name] = padded[None] if array.ndim == 2 and "screen" not in name else padded
    return arrays


def write_archive(
    path: Path, header: Mapping[str, Any], arrays: Mapping[str, Any], *, compress: bool = True
) -> None:
    """Replaces the file in one step, so that a killed run leaves the old one whole."""
    archive, text = io.BytesIO(), np.array(json.dumps({"version": FORMAT_VERSION, **header}))
    (np.savez_compressed if compress else np.savez)(archive, header=text, **arrays)
    save(path, archive.getvalue())


def layers_of(record: Any, size: Size) -> dict[str, Any]:
    """NumPy views of what this size uses, in a `Network` or in training's `Parameters`."""
    rows = slice(len(record.second) * size.blocks // MAX_BLOCKS)
    used: dict[str, Any] = {"first": np.s_[: size.blocks], "second": rows}
    used |= dict.fromkeys(("second_bias", "third", "last"), ...)
    if size.depth:
        used |= {"tower_entry": np.s_[:, rows], "tower_floors": np.s_[:, : size.depth - 1]}
        used |= {"tower_biases": np.s_[:, : size.depth]}
        used |= dict.fromkeys(("tower_exit", "screen_first", "screen_last"), ...)
    return {name: np.asarray(getattr(record, name))[part] for name, part in used.items()}
