"""The arena's games as records, one file each."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from regicide_cli.batch.matches import Games, Match
from regicide_cli.files import saving
from regicide_cli.files.record_files import RecordFile
from regicide_engine import Deal, Game, InputError, Recorder

_ENDINGS = ("", "-against")


def recorded(
    folder: Path, match: Match, play: Callable[[range], Games], seeds: range, *, force: bool
) -> Games:
    """Passes the games on, without their moves. A resumed run may replace its own records."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        present = sorted(folder.glob("game-*.txt"))
    except OSError as error:
        raise InputError("--records", f"{folder} cannot be a folder: {error.strerror}") from None
    may_exist = force or seeds.start > match.first_seed
    for path in [*present[:1], folder / f"game-{seeds.start}.txt"]:
        saving.check_target(path, "--records", may_exist=may_exist)
    with closing(play(seeds)) as games:
        for seed, results in zip(seeds, games, strict=True):
            for side, result, ending in zip(match.sides, results, _ENDINGS, strict=False):
                recorder = Recorder(Game(Deal(seed), players=match.players, rules=match.rules))
                for move in result.moves:
                    recorder.play(move)
                record = replace(recorder.record, title=f"Deal {seed}, played by {side.name}")
                RecordFile(folder / f"game-{seed}{ending}.txt").save(record)
            yield [replace(result, moves=()) for result in results]
