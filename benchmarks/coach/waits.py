"""How the command's processor time grows with the games, beside that of one review."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.cells import Row
from benchmarks.levels.reviews import played
from benchmarks.own_bot import processor_seconds
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players

_FEW, _MANY = 10, 100


def waits(args: argparse.Namespace) -> Iterator[Row]:
    """On Linux, where XDG_CACHE_HOME moves the cache."""
    yield "Command", "CPU seconds", "Ratio"
    with tempfile.TemporaryDirectory() as folder:
        seeds = range(args.first_seed, args.first_seed + _MANY + 1)
        files = [Path(folder, f"{seed}.txt") for seed in seeds]
        for seed, file in zip(seeds, files, strict=True):
            bot = model_players(NAMED_LEVELS["regular"], seed)
            file.write_text(str(played(bot, args.players, seed)), encoding="utf-8")
        few = _seconds(Path(folder, "few"), "coach", *files[:_FEW])
        yield f"Coach {_FEW} new games", f"{few:.1f}", ""
        many = _seconds(cache := Path(folder, "many"), "coach", *files[:_MANY])
        yield f"Coach {_MANY} new games", f"{many:.1f}", f"{many / few:.1f}"
        # By a count, since a limit of time would buy less of a busy processor.
        review = _seconds(cache, "review", files[-1], "--simulations", "600")
        yield "Review one more", f"{review:.1f}", ""
        added = _seconds(cache, "coach", *files)
        yield f"Coach it with the {_MANY}", f"{added:.1f}", f"{added / review:.2f}"


def _seconds(cache: Path, *words: str | Path) -> float:
    return processor_seconds(
        sys.executable, "-m", "regicide_cli", *words, XDG_CACHE_HOME=str(cache)
    )
