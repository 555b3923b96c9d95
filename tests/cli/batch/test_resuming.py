"""A batch that another program saved again, or that another release began."""

import csv
import io
import json

import pytest

from tests.cli.support import answer, regicide

BATCH = "analyze --workers 1 --out deals.csv"
BUDGET = "--nodes 300000 --fair-games 2"


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer(f"{BATCH} {BUDGET} --seeds 1-3")
    return tmp_path / "deals.csv"


def rewritten(text, change=lambda cells: cells, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(map(change, csv.reader(text.splitlines())))
    return saved.getvalue()


def decimal_commas(cells):
    return [cell.replace(".", ",").replace("true", "TRUE") for cell in cells]


SAVED = {
    "CR": (lambda text: text.replace("\n", "\r"), "utf-8", ","),
    "CR and no last line end": (lambda text: text.replace("\n", "\r")[:-1], "utf-8", ","),
    "no last line end": (lambda text: text[:-1], "utf-8", ","),
    "CRLF and a mark": (lambda text: "\ufeff" + rewritten(text), "utf-8", ","),
    "all quoted": (lambda text: rewritten(text, quoting=csv.QUOTE_ALL).rstrip(), "utf-8", ","),
    "semicolons": (lambda text: rewritten(text, decimal_commas, delimiter=";"), "utf-8", ";"),
    "Unicode text": (lambda text: "\ufeff" + rewritten(text, delimiter="\t"), "utf-16-le", "\t"),
    "big-endian": (lambda text: "\ufeff" + text, "utf-16-be", ","),
    "columns reversed": (lambda text: rewritten(text, reversed).rstrip(), "utf-8", ","),
    "a column added": (lambda text: rewritten(text, lambda c: [*c, "mine"]).rstrip(), "utf-8", ","),
    "empty rows": (lambda text: text.replace("\n", "\n,,,\n"), "utf-8", ","),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_that_was_saved_again_keeps_its_bytes_and_goes_on_in_its_style(path, way):
    change, encoding, separator = SAVED[way]
    saved = change(path.read_text()).encode(encoding)
    path.write_bytes(saved)
    result = regicide(f"{BATCH} --seeds 1-5")
    assert (result.code, result.err) == (0, "regicide: resuming: 3 of 5 deals are done\n")
    assert path.read_bytes().startswith(saved)
    text = path.read_bytes().decode(encoding).removeprefix("\ufeff")
    rows = [row for row in csv.DictReader(text.splitlines(), delimiter=separator) if row["seed"]]
    assert [(row["seed"], row["verdict"]) for row in rows] == [(n, "winnable") for n in "12345"]
    assert len(set(text) & {"\r", "\n"}) == len(set(saved.decode(encoding)) & {"\r", "\n"})
    assert "5 of 5" in regicide(f"{BATCH} --seeds 1-5").err


def test_a_last_row_that_ends_in_its_moves_with_no_line_end_is_made_again(path):
    end = path.read_text().partition("\n")[0].split(",").index("line") + 1
    whole = rewritten(path.read_text(), lambda cells: cells[:end], lineterminator="\n")
    for text, done in ((whole, 3), (whole[: whole.rindex(" / ")], 2), (whole[:-2], 2)):
        path.write_text(text)
        assert f"resuming: {done} of 3" in regicide(f"{BATCH} --seeds 1-3").err
        assert path.read_text() == whole


def test_omitted_flags_take_the_stored_settings(path):
    budget = json.loads(answer(f"{BATCH} --seeds 1-4 --json"))["budget"]
    assert (budget["node_limit"], budget["time_limit_millis"]) == (300000, None)
    assert {row["fair_games"] for row in csv.DictReader(path.read_text().splitlines())} == {"2"}


def test_each_release_is_named_with_the_rows_that_it_made(path):
    beside = path.with_name("deals.csv.settings.json")
    today = json.loads(beside.read_text())["release"]
    header, first, _, third = path.read_text().splitlines(keepends=True)
    path.write_text(header + first + third)
    for release, last in (("first", 5), ("second", 6)):
        beside.write_text(json.dumps(json.loads(beside.read_text()) | {"release": release}))
        summary = json.loads(answer(f"{BATCH} --seeds 1-{last} --json"))
    made = {"first": [[1, 1], [3, 3]], "second": [[2, 2], [4, 5]]}
    for told in (summary, json.loads(beside.read_text())):
        assert (told["release"], told["earlier_releases"]) == (today, made)
