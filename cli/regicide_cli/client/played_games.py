"""One player's games, from records, folders of them, and the page's backups."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from regicide_api.v1 import record_pb2, referee_pb2
from regicide_cli.client.backend import Backend
from regicide_cli.files import sources
from regicide_cli.terminal import progress
from regicide_engine import InputError, Record
from regicide_engine.errors import counted, quoted, within
from regicide_engine.record.names import seat_named
from regicide_engine.record.written import WrittenRecord, parse_record
from regicide_service.wire import json_form
from regicide_service.wire.record import read_record

_LARGEST_BACKUP, _BACKUP_VERSION = 16 << 20, 1
_SUFFIXES = (".txt", ".json")
_LAST_MILLISECOND = 2**45
_SHARED_PHONE = "several people played; choose one with --name"


class PlayedGame(NamedTuple):
    label: str
    time: float
    """When its file was last changed, or when the page began it."""
    record: Record
    written: WrittenRecord | None = None
    is_named: bool = False
    """Its file was given by name, and is not just one of a folder's or a backup's games."""


class GameFinder:
    """With a `name`, it keeps the games that were seen from that player's seat."""

    def __init__(self, solver: Backend, name: str | None) -> None:
        self._solver, self._name = solver, name
        self._left_out = Counter[str]()

    def games(self, paths: Sequence[str]) -> list[PlayedGame]:
        """Oldest first, and each once."""
        found = [game for path in paths for game in self._in_path(path) if self._is_wanted(game)]
        self._check_one_player(found)
        for reason, count in self._left_out.items():
            progress.say(f"left out {counted(count, 'record')}: {reason}")
        # Of a table's unnamed records, the first player's is taken. A solo deal has only one.
        found.sort(key=lambda game: game.record.first_player, reverse=True)
        distinct = {_identity(game.record): game for game in found}
        return sorted(distinct.values(), key=lambda game: (game.time, game.label))

    def _in_path(self, source: str) -> Iterator[PlayedGame]:
        """A folder may hold other files too, and those are only noted."""
        if source == sources.STDIN or not Path(source).is_dir():
            yield from self._in_file(source, is_named=True)
            return
        for path in sorted(Path(source).rglob("*")):
            is_hidden = any(part.startswith(".") for part in path.relative_to(source).parts)
            if path.suffix.lower() in _SUFFIXES and path.is_file() and not is_hidden:
                try:
                    yield from self._in_file(str(path), is_named=False)
                except InputError as error:
                    progress.say(f"left out {error}")

    def _in_file(self, source: str, *, is_named: bool) -> list[PlayedGame]:
        text, label = sources.read_text(source, _LARGEST_BACKUP), sources.name_of(source)
        time = 0 if source == sources.STDIN else Path(source).stat().st_mtime
        try:
            if not json_form.is_json(text):
                written = parse_record(text)
                return [PlayedGame(label, time, written.record, written, is_named)]
            value = json_form.load(text)
            if isinstance(value, dict) and "games" in value:
                return [*self._in_backup(value, label)]
            is_request = isinstance(value, dict) and "record" in value
            record = _record(value["record"] if is_request else value)
            return [PlayedGame(label, time, record, is_named=is_named)]
        except InputError as error:
            raise InputError(label, str(error)) from None

    def _in_backup(self, backup: dict[str, Any], label: str) -> Iterator[PlayedGame]:
        if backup.get("version", _BACKUP_VERSION) != _BACKUP_VERSION:
            raise InputError("version", f"this release reads only version {_BACKUP_VERSION}")
        if not isinstance(backup["games"], list):
            raise InputError("games", "expected a list in brackets")
        for number, saved in enumerate(backup["games"], 1):
            try:
                yield from self._saved_game(saved, f"{label}, game {number}")
            except InputError as error:
                progress.say(f"left out {label}, game {number}: {error}")

    def _saved_game(self, saved: object, label: str) -> Iterator[PlayedGame]:
        """Not one that is deleted, still being set up, or only a lesson or the like."""
        if not isinstance(saved, dict):
            raise InputError("", "is not a game")
        if any(saved.get(key) for key in ("deleted", "opening", "kind")):
            return
        record, deal, started = (
            _record(saved.get("record")),
            saved.get("deal"),
            saved.get("started"),
        )
        time = started / 1000 if type(started) is int and 0 < started < _LAST_MILLISECOND else 0
        known_as = saved.get("title") or (time and date.fromtimestamp(time))
        label += f" ({known_as})" * bool(known_as)
        if not isinstance(deal, dict) or not deal.get("people"):
            yield PlayedGame(label, time, record)
        elif self._name is None:
            self._left_out[_SHARED_PHONE] += 1
        else:
            yield PlayedGame(label, time, self._seen_by_name(self._name, deal, saved["record"]))

    def _seen_by_name(self, name: str, deal: dict[str, Any], record: dict[str, Any]) -> Record:
        """A game on one phone keeps the view of whoever looked last, so it is played again."""
        request = referee_pb2.PlayGameRequest()
        fields = {key: deal.get(key) for key in ("moves", "hinted", "names")}
        fields |= {key: record["start"].get(key) for key in ("players", "rules")}
        fields["deal"] = {key: deal.get(key) for key in ("seed", "tavern", "castle")}
        json_form.fill(request, fields)
        request.people.extend(range(min(request.players, len(request.names))))
        request.viewer = seat_named(name, request.names) or 0
        return read_record(self._solver.play_game(request).record)

    def _is_wanted(self, game: PlayedGame) -> bool:
        if self._name is None or seat_named(self._name, game.record.names) == 0:
            return True
        self._left_out[f"not seen from the seat of {quoted(self._name)}"] += 1
        return False

    def _check_one_player(self, games: Sequence[PlayedGame]) -> None:
        owners: list[str] = []
        for name in (name for game in games for name in game.record.names[:1] if name):
            owners += [name] * (seat_named(name, owners) is None)
        if len(owners) > 1:
            raise InputError("--name", f"is needed, as these are the games of {', '.join(owners)}")


def _record(value: object) -> Record:
    message = record_pb2.GameRecord()
    json_form.fill(message, value, "record")
    with within("record"):
        return read_record(message)


def _identity(record: Record) -> object:
    """The same for every copy of a game, and for every seat's record of it."""
    start = record.start if record.start.players == 1 else record.start.enemy
    return start, tuple(turn.move for turn in record.turns)
