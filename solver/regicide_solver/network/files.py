"""Weights files: `.npz` archives of the layers and a JSON header, read without pickle."""

import io
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from regicide_engine.errors import WeightsError, quoted
from regicide_engine.kernel.records import new
from regicide_engine.saving import save
from regicide_solver.kernel.net.inputs import INPUTS
from regicide_solver.kernel.net.layers import Network
from regicide_solver.network.calibration import TERMS, Calibration, Kind

FORMAT_VERSION = 2
_INPUTS_OF_VERSION_1 = 3407
"""It lacks the inputs for levels, which come last."""
LAYERS = ("first", "second", "second_bias", "third", "last")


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
    copy_layers(path, arrays, "", network)
    return Weights(network, tuple(header["recipes"]), _calibration(path, header))


def _calibration(path: Path, header: Mapping[str, Any]) -> Calibration:
    try:
        fits = {Kind(name): tuple(fit) for name, fit in header.get("calibration", {}).items()}
        if all(len(fit) == TERMS and all(map(math.isfinite, fit)) for fit in fits.values()):
            return Calibration(fits)
    except (AttributeError, TypeError, ValueError, OverflowError):
        pass
    raise WeightsError(str(path), f"its calibration must give {TERMS} finite numbers for each kind")


def save_weights(path: Path, weights: Weights) -> None:
    """Writes a weights file."""
    fits = {kind.value: fit for kind, fit in weights.calibration.coefficients.items()}
    header = {"recipes": weights.recipes, "calibration": fits}
    arrays = {name: getattr(weights.network, name) for name in LAYERS}
    write_archive(path, header, arrays)


def copy_layers(path: Path, arrays: Mapping[str, Any], prefix: str, record: object) -> None:
    """Checks the layers whose names begin with `prefix`, and copies them into a record."""
    for name in LAYERS:
        layer, stored = getattr(record, name), arrays.get(prefix + name)
        if (
            not isinstance(stored, np.ndarray)
            or stored.shape != layer.shape
            or stored.dtype != layer.dtype
        ):
            raise WeightsError(str(path), f"needs {prefix}{name} as {layer.dtype} {layer.shape}")
        if not np.isfinite(stored).all():
            raise WeightsError(str(path), f"{prefix}{name} holds a number that is not finite")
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
    if version not in (1, FORMAT_VERSION):
        reason = f"has format {quoted(version)}; this release reads up to {FORMAT_VERSION}"
        raise WeightsError(str(path), reason)
    return header, _with_level_inputs(arrays) if version == 1 else arrays


def _with_level_inputs(arrays: dict[str, Any]) -> dict[str, Any]:
    """Rows of zeros leave every result as it was."""
    added = ((0, INPUTS - _INPUTS_OF_VERSION_1), (0, 0))
    return {
        name: np.pad(array, added) if name.endswith("first") and np.ndim(array) == 2 else array
        for name, array in arrays.items()
    }


def write_archive(path: Path, header: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    """Replaces the file in one step, so that a killed run leaves the old one whole."""
    archive, text = io.BytesIO(), np.array(json.dumps({"version": FORMAT_VERSION, **header}))
    np.savez_compressed(archive, header=text, **arrays)
    save(path, archive.getvalue())
