"""The file beside a batch's rows that says how they were made, so that the batch can resume."""

import hashlib
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regicide_engine.saving import save

FORMAT_VERSION = 1
_FORMAT_NAME = "regicide analyze"
_RUN = re.compile(b"\1+")


@dataclass(slots=True)
class Settings:
    options: dict[str, Any]
    """All that must be the same for every row: their form, the budget and the conditions."""
    release: str
    """That of the latest run."""
    earlier_releases: dict[str, list[list[int]]] = field(default_factory=dict)
    """The first and last number of each run of deals that another release analysed."""
    plots: list[str] = field(default_factory=list)
    """Digests of those that the batch drew."""
    version: int = FORMAT_VERSION

    @staticmethod
    def beside(rows: Path) -> "Settings | None":
        """None if there are none that this command wrote."""
        try:
            stored = json.loads(path_beside(rows).read_bytes())
            if stored.pop("format") != _FORMAT_NAME:
                return None
            earlier = {
                release: [[int(first), int(last)] for first, last in runs]
                for release, runs in stored.pop("earlier_releases", {}).items()
            }
            release, plots = str(stored.pop("release")), list(map(str, stored.pop("plots", ())))
            return Settings(stored, release, earlier, plots, stored.pop("version"))
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return None

    def save_beside(self, rows: Path) -> None:
        stored = {"format": _FORMAT_NAME, "version": self.version, "release": self.release}
        history = {"earlier_releases": self.earlier_releases, "plots": self.plots}
        stored |= self.options | {name: value for name, value in history.items() if value}
        save(path_beside(rows), f"{json.dumps(stored, indent=2)}\n".encode())

    def hand_over(self, release: str, done: bytearray) -> None:
        """Lets `release` go on. `done` marks the numbers of the rows that are there."""
        unclaimed, earlier = bytearray(done), {}
        for name, runs in [*self.earlier_releases.items(), (self.release, [[1, len(done)]])]:
            spans = ((min(first, len(done)), min(last + 1, len(done))) for first, last in runs)
            found = (run for span in spans for run in _RUN.finditer(unclaimed, *span))
            own = [[run.start(), run.end() - 1] for run in found]
            for first, last in own:
                unclaimed[first : last + 1] = bytes(last + 1 - first)
            if own and name != release:
                earlier[name] = own
        self.release, self.earlier_releases = release, earlier

    def note_plot(self, picture: bytes) -> None:
        self.plots = sorted({hashlib.sha256(picture).hexdigest(), *self.plots})

    def drew(self, plot: Path) -> bool:
        is_readable = os.access(plot, os.R_OK) and plot.is_file()
        return is_readable and hashlib.sha256(plot.read_bytes()).hexdigest() in self.plots


def path_beside(rows: Path) -> Path:
    return rows.with_name(rows.name + ".settings.json")
