"""The limits of a deal file, and its notes."""

import json
from unittest import mock

import pytest

from regicide_cli.files import deal_source
from regicide_engine.dealfile import entry
from tests.cli.support import complaint, regicide

UNANALYSED = "analyze - --nodes 0 --fair-games 0"
MEGABYTES = 3_000_000


def filled(piece, first=""):
    return (first + piece * (MEGABYTES // len(piece))).encode()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"[" + filled('{"seed": 7}, ') * 2, "line 1: is too long: the limit is 4 MiB"),
        (filled("2C x "), "line 1: is too long: but for JSON, a line has at most 20,000"),
        (filled("2C x ", "seed,tavern\n1,"), "line 2: is too long: but for JSON"),
        (filled("2C 3C 4C xx\n", "tavern:\n"), "100,000 characters with no good deal end here"),
        (filled("x,y\n", "seed,label\n"), "1,000 bad deals in a row; the first fault is at line 2"),
        (filled('{"seed": \n'), "characters with no good deal"),
        (filled('{"sed": 7},', "["), "1,000 bad deals in a row"),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused_with_little_of_it_parsed(text, message):
    with mock.patch.object(entry, "parse_cards", wraps=entry.parse_cards) as parse:
        assert message in complaint(UNANALYSED, stdin=text)
    assert sum(len(call.args[0]) for call in parse.call_args_list) < MEGABYTES / 3


def test_good_deals_count_against_no_limit(tmp_path):
    deals = [{"label": "x" * 150, "seed": seed} for seed in range(1500)]
    for text in (json.dumps(deals), json.dumps(deals, indent=1)):
        (tmp_path / "deals.json").write_text(text)
        with deal_source.opened(str(tmp_path / "deals.json")) as file:
            assert len(file) == len(deals)


@pytest.mark.parametrize(
    ("seed", "is_noted"),
    [(12345678901234500000, True), (12345678901234567890, False), (10**14, False)],
)
def test_a_seed_that_looks_rounded_is_noted_once(seed, is_noted):
    for line, text in (
        (UNANALYSED, f"{seed}"),
        (f"{UNANALYSED} --workers 1", f"label,seed\na,{seed}\nb,{seed}"),
        (f"analyze --nodes 0 --fair-games 0 --seed {seed}", ""),
    ):
        result = regicide(line, stdin=text.encode())
        assert (result.code, result.err.count("spreadsheet has probably rounded")) == (0, is_noted)
