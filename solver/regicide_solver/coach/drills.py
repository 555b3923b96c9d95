"""Which puzzles to ask today, and when each comes back."""

import random
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from regicide_solver.coach.bank import Entry, load_bank
from regicide_solver.theme import Theme

WAITS = (1, 3, 7, 21, 60, 180)
"""In days, by how many times in a row the puzzle was solved at the first try."""
_FRESH_SHARE = 1 / 3
"""Of a sitting, however many puzzles are due."""


class Progress(NamedTuple):
    id: str
    streak: int = 0
    due: int = 0


class Sitting(NamedTuple):
    due: list[str]
    fresh: list[str]


def after_try(progress: Progress, today: int, *, solved: bool) -> Progress:
    """A try before the puzzle is due, such as a second one, changes nothing."""
    if progress.due > today:
        return progress
    streak = min(progress.streak + 1, len(WAITS) - 1) * solved
    return Progress(progress.id, streak, today + WAITS[streak])


def plan_sitting(
    own: Sequence[str],
    progress: Iterable[Progress],
    today: int,
    *,
    themes: Sequence[Theme],
    players: Collection[int],
    count: int,
) -> Sitting:
    """The ids of puzzles that are due, then of own errors that are new, then of fresh puzzles."""
    bank, tried = load_bank(), {each.id: each.due for each in progress}
    known = {*own, *bank}
    due = sorted(
        (key for key in tried if key in known and tried[key] <= today), key=tried.__getitem__
    )
    due += [key for key in dict.fromkeys(own) if key and key not in tried]
    untried = [entry for key, entry in bank.items() if key not in tried and key not in due]
    fresh = _in_turn(untried, themes or list(Theme), players, today)
    due = due[: count - min(len(fresh), int(count * _FRESH_SHARE))]
    return Sitting(due, fresh[: count - len(due)])


def _in_turn(
    entries: list[Entry], themes: Sequence[Theme], players: Collection[int], today: int
) -> list[str]:
    """A puzzle of each theme in turn, at the sizes of table asked for while those last."""
    random.Random(today).shuffle(entries)
    entries.sort(key=lambda entry: entry.players not in players)
    piles = ([each for each in entries if each.theme is theme] for theme in dict.fromkeys(themes))
    mixed = [entry for entry in chain.from_iterable(zip_longest(*piles)) if entry]
    return [entry.id for entry in sorted(mixed, key=lambda entry: entry.players not in players)]
