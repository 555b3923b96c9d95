"""A training run: how it begins or resumes, and what it saves."""

import operator
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from regicide_engine.errors import InputError, WeightsError
from regicide_solver.network.files import (
    Weights,
    load_weights,
    read_archive,
    save_weights,
    size_in,
    write_archive,
)
from regicide_solver.network.shape import Size, size_of
from regicide_solver.training.recipe import Recipe
from regicide_solver.training.trainer import Trainer


@dataclass(frozen=True, slots=True)
class Progress:
    """A report, made at each checkpoint."""

    games: int
    games_per_second: float
    win_rates: Mapping[str, float]
    """Of official games since the last report, with their exploring moves."""


class _Beginning(NamedTuple):
    trainer: Trainer
    earlier_recipes: tuple[Mapping[str, Any], ...]
    games_played: int


def checkpoint_of(out: Path) -> Path:
    """Where the run that writes `out` keeps its state."""
    return out.with_name(out.name + ".checkpoint")


def train(
    recipe: Recipe,
    out: Path,
    *,
    start_from: Path | None = None,
    report_seconds: float = 60.0,
    threads: int = 1,
) -> Iterator[Progress]:
    """Trains, or resumes, writing the weights and a checkpoint before each report.

    The number of threads changes only the order of sums, and so their rounding.
    """
    threads = min(threads, recipe.batch_games)
    if checkpoint_of(out).exists():
        trainer, earlier, done = _resume(recipe, checkpoint_of(out), threads)
    else:
        trainer, earlier, done = _begin(recipe, out, start_from, threads)

    def weights() -> Weights:
        return Weights(trainer.network, (*earlier, {**asdict(recipe), "games_played": done}))

    if done >= recipe.games and not out.exists():
        save_weights(out, weights())
    while done < recipe.games:
        started, before = time.monotonic(), done
        with ThreadPoolExecutor(threads, "train") as pool:
            done = trainer.learn_batch(done, pool)
            while done < recipe.games and time.monotonic() - started < report_seconds:
                done = trainer.learn_batch(done, pool)
        header = {"size": asdict(size_of(trainer.network)), "recipes": weights().recipes}
        write_archive(checkpoint_of(out), header, trainer.state(), compress=False)
        save_weights(out, weights())
        speed = (done - before) / (time.monotonic() - started)
        yield Progress(done, speed, trainer.take_win_rates())


def stored_recipe(out: Path) -> Recipe | None:
    """That of the run which writes `out`, if it has begun."""
    path = checkpoint_of(out)
    return _recipe_in(path, read_archive(path)[0])[0] if path.exists() else None


def _recipe_in(path: Path, header: Mapping[str, Any]) -> tuple[Recipe, int]:
    """A checkpoint's own, and the games played so far."""
    try:
        settings = dict(header["recipes"][-1])
        played = operator.index(settings.pop("games_played"))
        return Recipe(**settings), played
    except (LookupError, TypeError, ValueError):
        raise WeightsError(str(path), "does not hold the settings of a training run") from None


def _begin(recipe: Recipe, out: Path, start_from: Path | None, threads: int) -> _Beginning:
    if out.exists():
        raise InputError(str(out), "exists and has no checkpoint beside it; choose another name")
    start = None if start_from is None else load_weights(start_from)
    trainer = Trainer(recipe, recipe.size(size_of(start.network) if start else Size()), threads)
    trainer.start(start.network if start else None)
    out.parent.mkdir(parents=True, exist_ok=True)
    return _Beginning(trainer, start.recipes if start else (), 0)


def _resume(recipe: Recipe, path: Path, threads: int) -> _Beginning:
    header, arrays = read_archive(path)
    stored, played = _recipe_in(path, header)
    for name, value in asdict(recipe).items():
        if (began := getattr(stored, name)) != value:
            how = "without one" if began is None else f"with {began}"
            reason = f"is {value}, but the run in {path} began {how}; a new run needs a new file"
            raise InputError(name, reason)
    trainer = Trainer(recipe, size_in(path, header), threads)
    trainer.restore(path, arrays)
    return _Beginning(trainer, tuple(header["recipes"][:-1]), played)
