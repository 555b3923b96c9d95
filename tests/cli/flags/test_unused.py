"""A flag that changes nothing gets a note."""

import pytest

from tests import ROOT
from tests.cli.support import OPENING, regicide

SOLO = "--partner-level has no effect in a solo game"
ARENA = "arena --games 1"
LEVEL = "--simulations 0 --partner-level casual"


def notes(line):
    result = regicide(line)
    assert result.code == 0, result.err
    return [each.removeprefix("regicide: ") for each in result.err.splitlines()]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (f"hint {OPENING} {LEVEL}", SOLO),
        (f"review '{ROOT}/examples/records/solo.txt' {LEVEL}", SOLO),
        (f"play {LEVEL}", SOLO),
        (f"assist --players 1 --hand 'AS 4C 4S 6D 7H 8C 9D 10S' --enemy JH {LEVEL}", SOLO),
        (f"{ARENA} {LEVEL}", SOLO),
        ("play --players 2 --solo-yield", "--solo-yield has no effect with partners"),
        (
            "analyze --seed 1 --fair-games 0 --never-yield",
            "--never-yield has no effect in a solo game",
        ),
        (
            f"{ARENA} --simulations 0 --against random:5ms",
            "the budget in --against has no effect on the method random",
        ),
        (f"{ARENA} --method network --millis 5", "--millis has no effect on the method network"),
        (f"{ARENA} --method random --weights .", "--weights has no effect on the method random"),
        (
            f"{ARENA} {LEVEL} --players 2 --against random --against-untold",
            "--against-untold has no effect on the method random",
        ),
    ],
)
def test_it_is_named(line, note, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert notes(line) == [note]


@pytest.mark.parametrize(
    "line",
    [
        f"hint players=2 hand=AS,4C enemy=JH {LEVEL}",
        f"hint '{ROOT}/examples/records/three-players.txt' {LEVEL}",
        f"{ARENA} --method random --simulations 2 --against search",
    ],
)
def test_one_that_counts_is_not(line):
    assert notes(line) == []
