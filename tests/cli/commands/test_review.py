"""`regicide review`: its table, its JSON and its page."""

import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from regicide_cli.terminal.render import WIDTH
from regicide_engine import Record
from regicide_service.wire import json_form
from regicide_service.wire.record import write_record
from tests import ROOT
from tests.cli.support import answer, complaint, loaded_by

REVIEW = "review --simulations 20 --seed 1"
EXAMPLES = ROOT / "examples" / "records"
THROWN = "hand=2H,10C enemy=KS damage=20 defeated=KC,KD,KH jesters_left=0\nplay 2H\n"
MARKUP = '</title><script src="//x">"&amp; é \x1b[2J'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_text(THROWN)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


def test_the_table_names_the_worst_move_and_says_why():
    out = answer(f"{REVIEW} game.txt")
    assert re.search(r"^1 +KS +play 2H +0% +play 10C +100 +blunder \?\?$", out, re.M)
    assert "Playing 10C wins the game" in out
    assert "The game was lost at move 1: playing 2H cut the chance from 100% to 0%." in out
    assert "Skill -100:" in out


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_server_gives_the_same_review_which_fits_the_terminal(example, address):
    out = answer(REVIEW, example)
    assert answer(f"{REVIEW} --server {address}", example) == out
    assert all(line.isascii() and len(line) <= WIDTH for line in out.splitlines())


def test_brief_leaves_out_the_unmarked_moves():
    text = THROWN.replace("play 2H", "play 10C").encode()
    assert "play 10C" in answer(f"{REVIEW} -", stdin=text)
    assert answer(f"{REVIEW} - --brief", stdin=text).startswith("Won with Bronze.")


def test_json_is_one_document_for_any_form_of_the_record():
    out = answer(f"{REVIEW} game.txt --json")
    ((decision,), summary) = json.loads(out).values()
    assert (decision["turn"], decision["loss"], decision["best"]["cards"]) == (0, 1, ["10C"])
    assert (summary["worst_turn"], summary["luck"], summary["cut_short"]) == (0, 0, False)
    record = json_form.dump(write_record(Record.parse(THROWN)))
    for text in (record, f'{{"record": {record}, "seed": 5}}'):
        assert answer(f"{REVIEW} - --json", stdin=text.encode("utf-16")) == out


def test_the_page_loads_nothing_and_a_title_stays_text():
    text = (EXAMPLES / "solo.txt").read_text().replace("Two Kings short", MARKUP)
    out = answer(f"{REVIEW} - --html page.html", stdin=text.encode())
    source = Path("page.html").read_text(encoding="ascii")
    page, shown = Page(source), MARKUP.replace("\x1b", "\\x1b")
    assert (page.texts.count(shown), out.partition("\n")[0]) == (2, shown)
    assert not {"script", "img", "iframe", "object"} & set(page.tags)
    assert {"svg", "polyline", "article", "details"} <= set(page.tags)
    ids = {f"#{value}" for name, value in page.attributes if name == "id"}
    assert {value for name, value in page.attributes if name in ("href", "src")} == {"data:,", *ids}
    assert not re.search(r"url\(|@import|@font-face", source)


@pytest.mark.parametrize("text", ["hand=2C enemy=JH", "players=3 hand=X enemy=JH\nplay X next 1"])
def test_a_game_that_has_hardly_begun_has_a_page_too(text):
    page = Page(answer(f"{REVIEW} - --html -", stdin=text.encode()))
    assert "Unfinished, with 0 of 12 enemies defeated. " in page.texts


def test_the_chart_falls_from_top_to_foot_at_a_move_that_throws_a_won_game():
    source = answer(f"{REVIEW} game.txt --html -")
    (line,) = re.findall(r'<polyline[^>]* points="([^"]*)"', source)
    points = [tuple(map(float, point.split(","))) for point in line.split()]
    assert points == [(0, 0), (0, 0), (0, 100), (100, 100)]
    assert "Move 1, play 2H: blunder" in Page(source).texts


def test_no_file_is_replaced_unasked():
    Path("page.html").write_text("mine")
    assert complaint(f"{REVIEW} game.txt --html page.html").startswith("--html: page.html exists")
    assert complaint(f"{REVIEW} game.txt --html game.txt --force").startswith("--html: ")
    assert (Path("page.html").read_text(), Path("game.txt").read_text()) == ("mine", THROWN)
    answer(f"{REVIEW} game.txt --html page.html --force")
    assert Path("page.html").read_text().startswith("<!DOCTYPE html>")


@pytest.mark.parametrize(
    ("flags", "text", "message"),
    [
        ("", THROWN.replace("play 2H", "\n2H 10C"), "line 3: cannot play 2H 10C: these differ"),
        ("", '{"strat": {}}', "record: unknown field 'strat'; did you mean start?"),
        ("", "[]", "record: expected an object"),
        ("--millis -1", THROWN, "--millis: must be from 0"),
        ("--html - --json", THROWN, "--html: cannot share stdout"),
        ("--html .", THROWN, "--html: . is not a plain file"),
    ],
)
def test_bad_input_is_named(flags, text, message):
    assert complaint(f"{REVIEW} - {flags}", stdin=text.encode()).startswith(message)


@pytest.mark.parametrize("command", ["hint", "review"])
def test_a_record_sent_to_a_server_loads_no_solver(command, address):
    loaded = loaded_by(f"{command} game.txt --simulations 0 --server {address}")
    assert "grpc" in loaded
    assert not loaded & {"numba", "numpy", "ortools"}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("size", [(24, 80), (0, 0)])
def test_a_terminal_sees_a_progress_bar(tmp_path, address, size):
    from tests.cli.pseudo_terminal import Terminal

    with Terminal(f"{REVIEW} game.txt --server {address}", tmp_path, size) as terminal:
        assert terminal.prompt() is None
    assert re.search(r"choices .*100%.*1 of 1", terminal.shown)
