"""What `coach` and `drill` share: the notes of the player's games, pooled."""

import argparse
from typing import NamedTuple

from regicide_api.v1 import coach_pb2
from regicide_cli.client.backend import Backend
from regicide_cli.client.played_games import GameFinder, PlayedGame
from regicide_cli.files import record_files
from regicide_cli.files.coach_files import NotesCache
from regicide_cli.terminal import progress
from regicide_engine import InputError
from regicide_service.limits import GAMES_WITH_EXAMPLES, MAX_COACHED_GAMES
from regicide_service.wire.record import write_record


class Coaching(NamedTuple):
    notes: list[coach_pb2.GameNotes]
    """Oldest first, each with its file as the title."""
    response: coach_pb2.CoachResponse


def add_arguments(parser: argparse.ArgumentParser, *, nargs: str) -> None:
    parser.add_argument(
        "files",
        nargs=nargs,
        metavar="FILE",
        help="a game record, as text or JSON; a folder of them; or a backup from the page",
    )
    parser.add_argument("--name", help="take only the games that were seen from this player's seat")


def coach(solver: Backend, args: argparse.Namespace) -> Coaching:
    """Only a game that has no notes in the cache is reviewed."""
    games = GameFinder(solver, args.name).games(args.files)
    if args.files and not games:
        raise InputError("", "there is no game to coach in these files")
    if len(games) > MAX_COACHED_GAMES:
        progress.say(f"only the latest {MAX_COACHED_GAMES} of the {len(games):,} games are used")
    games, cache = games[-MAX_COACHED_GAMES:], NotesCache()
    notes = [cache.get(game.record) or coach_pb2.GameNotes() for game in games]
    stale = solver.coach(_request(notes)).stale
    with progress.counter("games", len(stale)) as show:
        for done, at in enumerate(stale, 1):
            notes[at] = _study(solver, games[at], cache)
            show(done)
    for game, each in zip(games, notes, strict=True):
        each.title = game.label.encode(errors="replace").decode()
    return Coaching(notes, solver.coach(_request(notes)))


def _study(solver: Backend, game: PlayedGame, cache: NotesCache) -> coach_pb2.GameNotes:
    """Empty notes, which the coach passes over, for a bad game among others."""
    try:
        with record_files.naming_lines(written := game.written):
            record = record_files.message_of(written) if written else write_record(game.record)
            notes = solver.study_game(coach_pb2.StudyGameRequest(record=record)).notes
    except InputError as error:
        if game.is_named:
            raise InputError(game.label, str(error)) from None
        progress.say(f"left out {game.label}: {error}")
        return coach_pb2.GameNotes()
    cache.put(game.record, notes)
    return notes


def _request(notes: list[coach_pb2.GameNotes]) -> coach_pb2.CoachRequest:
    older = [coach_pb2.GameNotes(digest=each.digest) for each in notes[:-GAMES_WITH_EXAMPLES]]
    return coach_pb2.CoachRequest(games=older + notes[-GAMES_WITH_EXAMPLES:])
