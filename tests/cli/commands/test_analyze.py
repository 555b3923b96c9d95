"""`regicide analyze` for one deal."""

import json
import re

import pytest

from regicide_engine import Record
from tests.cli.support import answer, complaint, regicide
from tests.project.test_project import loaded_by
from tests.server.support import running
from tests.solver.analysis.support import (
    BARREN,
    BARREN_CASTLE,
    CASTLE,
    NODES,
    TAVERN,
    medal_of,
    oracle_at_start,
)

ANALYZE = f"analyze --nodes {NODES} --fair-games 5"
TYPED = f"label: Friday\ntavern: {' '.join(TAVERN)}\ncastle: {' '.join(CASTLE)}\n"


@pytest.fixture(scope="module")
def address():
    with running() as served:
        yield served.server.address


def test_the_walk_through_wins_and_shows_each_enemys_hand():
    out = answer(f"{ANALYZE} --seed 7")
    assert "Winnable with Gold (no Jester), the best possible." in out
    assert "5 games, network alone" in out
    assert "ceiling" in out
    assert max(map(len, out.splitlines())) <= 80
    plain = oracle_at_start(7)
    for block in out.split("\nAgainst ")[1:]:
        enemy, hand = block.partition("\n")[0].split(", with ")
        assert (enemy, sorted(hand.split())) == (plain.enemy, sorted(plain.hand))
        for move in re.findall(r"^ *[0-9]+  (\S+(?: \S+)*)", block, re.M):
            verb, *cards = move.split()
            plain.make((verb, cards, 0))
    assert plain.is_won


def test_json_is_the_last_response():
    analysis = json.loads(answer(f"{ANALYZE} --seed 7 --json"))["analysis"]
    assert (analysis["verdict"], analysis["medal"]) == ("VERDICT_WINNABLE", "MEDAL_GOLD")
    assert (analysis["fair_play"]["games"], analysis["interrupted"]) == (5, False)


def test_a_server_gives_the_same_output_and_the_client_loads_no_solver(address, tmp_path):
    assert answer(f"{ANALYZE} --seed 3 --server {address}") == answer(f"{ANALYZE} --seed 3")
    loaded = loaded_by(f"{ANALYZE} --seed 3 --server {address} --record {tmp_path / 'line.txt'}")
    assert not loaded & {"numba", "ortools", "distributed", "matplotlib"}


def test_the_printed_deal_reads_back():
    out = answer(f"{ANALYZE} --brief --seed 7 -", stdin=TYPED.encode())
    assert "Against" not in out
    assert "typed in" in out
    assert answer(f"{ANALYZE} --brief -", stdin=out.partition("\n\n")[0].encode()) == out


def test_a_pile_that_is_left_to_the_seed_is_noted():
    result = regicide("analyze - --nodes 0 --fair-games 0", stdin=" ".join(TAVERN).encode())
    assert "stdin, line 1: no castle is given, so it follows from the seed" in result.err


def test_a_request_as_json_is_read_and_flags_replace_its_fields():
    request = json.dumps({"deal": {"seed": 7}, "fair_games": 2, "nodeLimit": 0}).encode()
    assert re.search("Unknown: 0 nodes.*2 games", answer("analyze -", stdin=request), re.S)
    assert "Fair play" not in answer("analyze - --fair-games 0", stdin=request)


def test_the_line_is_saved_as_a_record_but_never_over_a_file(tmp_path):
    path = tmp_path / "line.txt"
    answer(f"{ANALYZE} --seed 7 --record", path)
    saved = path.read_text()
    assert medal_of(oracle_at_start(7), [turn.move for turn in Record.parse(saved).turns]) == "gold"
    assert "exists" in complaint(f"{ANALYZE} --seed 8 --record", path)
    assert path.read_text() == saved
    answer(f"{ANALYZE} --seed 8 --force --record", path)
    assert path.read_text() != saved


def test_an_unwinnable_deal_has_no_record(tmp_path):
    deal = " ".join(BARREN + BARREN_CASTLE).encode()
    result = regicide(f"{ANALYZE} - --record", tmp_path / "line.txt", stdin=deal)
    assert "Unwinnable, by proof" in result.out
    assert "not written" in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("stdin", "message"),
    [
        (TYPED.replace("2C ", "").encode(), "stdin, line 2: tavern: lacks 2C"),
        (TYPED.replace("castle", "castel").encode(), "stdin, line 3: unknown field 'castel'; did"),
        (f"{TYPED}oops".encode(), "stdin, line 4: 'oops' is not a seed"),
        (b"", "stdin: is empty"),
        (b"just words", "stdin: holds no deal"),
        (b"PK\x03\x04...", "stdin: is a workbook"),
        (b"\x89PNG\0\0", "stdin: is not a text file"),
        (b"7" * (1 << 22), "stdin, line 1: is too long"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused(stdin, message):
    assert complaint("analyze -", stdin=stdin).startswith(message)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "give a deal"),
        ("no-such-file", "no-such-file: cannot be read"),
        ("--seed -1", "argument --seed: must be at least 0"),
        ("--seed 1 --fair-games 10001", "--fair-games: must be from 0 to 10000"),
        ("--seed 1 --millis -1", "--millis: must be from 0"),
        ("--seed 1 --record no/such/folder", "--record: no/such/folder cannot be written"),
        ("--seeds 1-2 --seed 1", "--seeds: cannot go with"),
        ("--seeds 5-1", "argument --seeds: the first seed, 5, is past"),
        ("--seeds 1,2", "argument --seeds: expected a range"),
        (f"--seeds 1-{2**64}", "argument --seeds: must be at most"),
        (f"--seeds 0-{2**64 - 1}", "argument --seeds: a batch has at most"),
        ("--seeds 1-2 --nodes -1", "--nodes: must be from 0"),
        ("--seeds 1-2 --record r.txt", "--record: is for one deal"),
        ("--seeds 1-2 --out deals.xlsx", "--out: must end in .csv or .jsonl"),
        ("--seeds 1-2 --out no/such/folder.csv", "--out: no/such/folder.csv cannot be written"),
        ("--seeds 1-2 --out . --format csv", "--out: . is not a plain file"),
        ("--seeds 1-2 --plot deals.doc", "--plot: must end in"),
        ("--seeds 1-2 --scheduler nowhere", "argument --scheduler: expected an address"),
        ("--seeds 1-2 --scheduler 127.0.0.1:1 --workers 2", "--workers: cannot go with"),
    ],
)
def test_bad_flags_are_named(flags, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert complaint(f"analyze {flags}").startswith(message)
    assert not list(tmp_path.iterdir())
