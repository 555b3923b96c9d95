"""No import, second tab or damaged item loses a move, a name or another game."""

import json
import re

import pytest
from playwright.sync_api import expect

from scripts.page_driver import Visitor
from tests.web.tour import STORED, backup, bring_in, dealt, menu, play, saved, seated, stored

pytestmark = pytest.mark.any_transport

WON = "hand=10C enemy=KS damage=20 defeated=KC,KD,KH"


def imported(visitor, path):
    """What the page says of it."""
    visitor.open()
    bring_in(visitor, path)
    return visitor.page.locator(".toast, .callout").first.inner_text()


def courses(visitor):
    turns = (game["record"].get("turns", []) for game in stored(visitor))
    return sorted(" ".join(c for turn in each for c in turn["move"]["cards"]) for each in turns)


def rename(visitor, title):
    visitor.press("Game menu")
    visitor.page.get_by_label("Title").fill(title)
    visitor.press("Close")


@pytest.fixture
def twins(arrive, tmp_path):
    """Two browsers at the same game, after its first move."""
    first, second = arrive(), arrive()
    play(dealt(first), "5S")
    address = first.page.url.partition("#/")[2]
    bring_in(second, backup(first, tmp_path / "first.json"))
    for visitor in (first, second):
        visitor.open(address)
    return first, second


def test_a_shorter_copy_that_was_touched_later_brings_only_its_name(twins, tmp_path):
    first, second = twins
    play(first, "6H")
    second.press("Game menu")
    second.choose("Hints", "Off")
    second.press("Close")
    rename(second, "Friday")
    assert imported(first, backup(second, tmp_path / "short.json")) == "1 game renamed."
    assert imported(second, backup(first, tmp_path / "long.json")) == "1 game brought up to date."
    assert imported(first, tmp_path / "first.json") == "1 game already here."
    for visitor in twins:
        assert (courses(visitor), stored(visitor)[0]["title"]) == (["5S 6H"], "Friday")


def test_copies_that_differ_are_both_kept_once(twins, tmp_path):
    first, second = twins
    play(first, "6H")
    play(second, "6S")
    path = backup(second, tmp_path / "b.json")
    assert "both copies are kept" in imported(first, path)
    assert imported(first, path) == "1 game already here."
    imported(second, backup(first, path))
    assert courses(first) == courses(second) == ["5S 6H", "5S 6S"]


def test_a_record_counts_once_however_it_comes(arrive, tmp_path):
    first, second = arrive(), arrive()
    (path := tmp_path / "won.txt").write_text(WON)
    bring_in(first, path)
    path.write_text(f"{WON}\nplay 10C")
    assert imported(first, path) == "1 game brought up to date."
    assert imported(first, path) == "1 game already here."
    path.write_text(f"title: At last\n{WON}\nplay 10C")
    bring_in(second, path)
    assert imported(first, backup(second, tmp_path / "b.json")) == "1 game renamed."
    assert first.page.locator(".figures dd").all_inner_texts()[1:] == ["1", "0", "0"]


@pytest.mark.parametrize(("begin", "card"), [(dealt, "5S"), (seated, "8C")])
def test_a_game_knows_its_own_export(arrive, tmp_path, begin, card):
    play(begin(visitor := arrive()), card)
    path = saved(visitor, tmp_path / "game.txt", lambda: menu(visitor, "Export the record"))
    assert imported(visitor, path) == "1 game already here."


def test_a_tab_whose_move_was_overwritten_stores_it_again(arrive):
    play(first := dealt(arrive()), "5S")
    second = Visitor(first.page.context.new_page(), first.url)
    second.open("rules")
    (game,) = stored(first)
    game["deal"]["moves"][0]["cards"] = ["6S"]
    game["record"]["turns"][0]["move"]["cards"] = ["6S"]
    game["updated"] += 1
    write = "([id, text]) => { localStorage[`regicide.game.${id}`] = text; }"
    second.page.evaluate(write, [game["id"], json.dumps(game)])
    expect(first.page.locator(".prompt")).to_have_text("Discard to pay 4")
    assert courses(first) == ["5S", "6S"]


def test_a_move_that_a_full_store_refused_is_kept_beside_another_tabs(arrive):
    first = dealt(arrive())
    second = Visitor(first.page.context.new_page(), first.url)
    second.open(first.page.url.partition("#/")[2])
    first.page.evaluate("""() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
      window.makeRoom = () => { Storage.prototype.setItem = setItem; };
    }""")
    play(first, "5S")
    first.page.evaluate("() => makeRoom()")
    play(second, "6S")
    expect(first.page.locator(".prompt")).to_have_text("Discard to pay 4")
    assert courses(first) == ["5S", "6S"]


def test_every_kind_of_game_that_version_1_stored_opens_unchanged(arrive):
    games = json.loads(STORED.with_name("storage.json").read_text())
    (visitor := arrive()).open()
    items = {f"regicide.game.{game['id']}": json.dumps(game) for game in games}
    visitor.page.evaluate("(items) => { Object.assign(localStorage, items); }", items)
    prompts = []
    for game in games:
        visitor.open(f"game/{game['id']}")
        prompts.append(visitor.prompt)
    assert prompts == [
        "The 8 cards you were dealt",
        "Set the table as it stands",
        "Partner 1 plays",
        "Your play",
        "Won with Gold",
    ]
    assert sorted(stored(visitor), key=lambda game: game["started"]) == games


def test_damaged_games_are_named_and_the_sound_ones_taken(arrive, tmp_path):
    sound, other = json.loads(STORED.read_text())["games"]
    medal = {**other, "id": "medal", "standing": {"outcome": "GAME_OUTCOME_WON", "medal": 1}}
    games = [medal, sound, {**other, "record": 5}, None, {**other, "version": 2}]
    (path := tmp_path / "b.json").write_text(json.dumps({"version": 1, "games": games}))
    bring_in(visitor := arrive(), path)
    assert visitor.page.get_by_role("alert").locator("p").all_inner_texts() == [
        "b.json: Game 1, “Friday”, is damaged in standing.medal. It was left out.",
        "b.json: Game 3, “Friday”, is damaged in record. It was left out.",
        "b.json: Game 4 is damaged. It was left out.",
        "b.json: Game 5, “Friday”, is from a later version of this page. It was left out.",
    ]
    items = {"regicide.game.medal": json.dumps(medal), "regicide.settings": '{"lastTable": 5}'}
    visitor.page.evaluate("(items) => { Object.assign(localStorage, items); }", items)
    visitor.page.reload()
    expect(visitor.page.locator(".callout")).to_contain_text("“Friday”, is damaged in standing")
    expect(visitor.page.locator("a.entry")).to_have_count(1)
    assert medal in json.loads(backup(visitor, path).read_text())["games"]
    seated(visitor)


def test_a_file_that_is_no_game_is_refused_with_its_cause(arrive, tmp_path):
    turns = [{"move": {"kind": "MOVE_KIND_PLAY", "cards": ["9C"]}}]
    record = {"start": {"hand": ["2C"], "enemy": "JH"}, "turns": turns}
    files = {
        "photo.jpg": (bytes(range(256)) * 1084, "it is not text"),
        "novel.txt": (b"a" * 300_000, ".* is over 256 KiB"),
        "empty.json": (b"{}", "it has neither the “start” of a record nor"),
        "move.json": (json.dumps(record).encode(), "move 1: cannot play"),
        "enemy.json": (b'{"start": {"hand": ["2C"]}}', "enemy: is required"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    bring_in(visitor := arrive(), *(tmp_path / name for name in files))
    causes = [re.compile(f"{name} was not imported: {cause}") for name, (_, cause) in files.items()]
    expect(visitor.page.get_by_role("alert").locator("p")).to_contain_text(causes)


def test_set_ups_do_not_push_a_game_off_home(arrive):
    play(dealt(visitor := arrive()), "5S")
    for _ in range(2):
        dealt(visitor, "deal=8")
        visitor.open("table")
        visitor.start("Start")
    visitor.open()
    assert visitor.page.locator("a.entry .lines b").all_inner_texts() == ["Deal 8", "Deal 7"]
