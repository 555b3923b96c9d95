"""What the coach keeps in the user's folders: each game's notes, and each puzzle's progress."""

import hashlib
from dataclasses import replace
from pathlib import Path

import platformdirs

from regicide_api.v1 import coach_pb2
from regicide_cli.files import sources
from regicide_cli.terminal import progress
from regicide_engine import InputError, Record
from regicide_engine.saving import save
from regicide_service.wire import json_form

_APP = "regicide"
_PROGRESS_VERSION, _LARGEST_PROGRESS = 1, 16 << 20


class NotesCache:
    """A file for each game. One that is lost or damaged costs only another review."""

    def __init__(self) -> None:
        self._folder = platformdirs.user_cache_path(_APP, appauthor=False) / "coach"
        self._has_failed = False

    def get(self, record: Record) -> coach_pb2.GameNotes | None:
        notes = coach_pb2.GameNotes()
        try:
            json_form.parse(notes, sources.read_text(str(self._path(record))))
        except InputError:
            return None
        return notes

    def put(self, record: Record, notes: coach_pb2.GameNotes) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            save(self._path(record), json_form.compact(notes).encode())
        except OSError as error:
            if not self._has_failed:
                progress.say(f"the reviews cannot be kept for next time: {error}")
            self._has_failed = True

    def _path(self, record: Record) -> Path:
        text = str(replace(record, title="", names=()))
        return self._folder / f"{hashlib.sha256(text.encode()).hexdigest()[:32]}.json"


class ProgressFile:
    """In the form that the page's backups have it. Each name has its own."""

    def __init__(self, name: str | None) -> None:
        whose = (
            f"-{hashlib.sha256(ascii(name.casefold()).encode()).hexdigest()[:8]}" if name else ""
        )
        self._path = platformdirs.user_data_path(_APP, appauthor=False) / f"drills{whose}.json"

    def read(self) -> dict[str, coach_pb2.DrillProgress]:
        if not self._path.exists():
            return {}
        text, holder = (
            sources.read_text(str(self._path), _LARGEST_PROGRESS),
            coach_pb2.PlanDrillsRequest(),
        )
        try:
            stored = json_form.load(text)
            if not isinstance(stored, dict) or stored.get("version") != _PROGRESS_VERSION:
                raise InputError("", "is not a list of drills that this release reads")
            json_form.fill(holder, {"progress": stored.get("drills")})
        except InputError as error:
            raise InputError(str(self._path), f"{error}; mend it, or move it away") from None
        return {each.id: each for each in holder.progress}

    def keep(self, tried: coach_pb2.DrillProgress) -> None:
        """Beside whatever another run has saved meanwhile."""
        drills = ",\n".join(map(json_form.compact, (self.read() | {tried.id: tried}).values()))
        self._path.parent.mkdir(parents=True, exist_ok=True)
        save(self._path, f'{{"version": {_PROGRESS_VERSION}, "drills": [\n{drills}\n]}}\n'.encode())
