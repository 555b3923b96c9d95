"""Leads a visitor to every screen of the page."""

import json

from regicide_engine import Deal, Game, Recorder, parse_cards
from tests import ROOT

MISTAKES = ROOT / "examples/records/solo.txt"
STORED = ROOT / "tests/web/backup.json"
"""Version 1 of the games that a browser stores."""


def hurry(visitor):
    visitor.open("settings")
    visitor.choose("Thinking", "Quick")
    visitor.choose("Hints", "Always")
    visitor.choose("Show the bots' moves", "At once")
    # The least that can be chosen is still more than a test has time for.
    visitor.page.evaluate("""() => {
      const settings = JSON.parse(localStorage["regicide.settings"]);
      localStorage["regicide.settings"] = JSON.stringify({ ...settings, simulations: 30 });
    }""")


def bring_in(visitor, *files):
    visitor.open("history")
    visitor.page.locator("input[type=file]").set_input_files(files)
    visitor.page.locator(".toast, .callout").first.wait_for()


def saved(visitor, path, press):
    with visitor.page.expect_download() as download:
        press()
    download.value.save_as(path)
    return path


def backup(visitor, path):
    visitor.open("history")
    return saved(visitor, path, lambda: visitor.press("Back up all"))


def dealt(visitor, query="deal=7"):
    visitor.open(f"play?{query}")
    visitor.start("Deal")
    return visitor


def name_seats(visitor, names):
    fields = visitor.page.locator(".names input").all()
    for field, name in zip(fields, names, strict=True):
        field.fill(name)


def passed(visitor, names, players=None, deal=7):
    """Begins a game in which these people share the phone."""
    visitor.open("pass")
    visitor.choose("Players", str(players or len(names)))
    visitor.choose("People on this phone", str(len(names)))
    name_seats(visitor, names)
    visitor.page.get_by_label("Deal number").fill(str(deal))
    visitor.start("Deal")
    return visitor


def stored(visitor):
    items = visitor.page.evaluate("() => Object.entries(localStorage)")
    return [json.loads(text) for name, text in items if name.startswith("regicide.game.")]


def play(visitor, cards):
    visitor.tap_cards(parse_cards(cards))
    visitor.confirm()


def followed(visitor, folder, text):
    """Imports a record, and opens its game."""
    (path := folder / "followed.txt").write_text(text)
    bring_in(visitor, path)
    visitor.page.locator("a.entry").first.click()
    visitor.page.locator(".dock").wait_for()
    visitor.settle()
    return visitor


def seated(visitor, cards="AS 4C 4S 6D 7H 8C 9D 10S JH"):
    """Begins a solo game with real cards."""
    visitor.open("table")
    visitor.start("Start")
    visitor.tap_cards(parse_cards(cards))
    return visitor


def menu(visitor, item):
    visitor.press("Game menu")
    visitor.tap(visitor.page.locator("#sheet").get_by_role("button", name=item, exact=True))


def middle(target):
    target.click(trial=True)
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def screens(visitor):
    """Yields each one's name while it is shown."""
    page = visitor.page
    for path in ("", "history", "rules", "guide", "settings", "game/none", "table", "pass"):
        visitor.open(path)
        yield path.replace("/", "-") or "home"
    hurry(visitor)
    yield from _at_the_table(visitor)
    yield from _dealt(visitor)
    bring_in(visitor, MISTAKES)
    yield "history-full"
    visitor.press("More for Two Kings short")
    yield "game-sheet"
    page.get_by_role("button", name="Review").click()
    page.get_by_role("button", name="Retry mistakes").wait_for()
    visitor.settle()
    yield "review"
    visitor.press("Retry mistakes")
    yield "retry"
    visitor.press("Answer")
    yield "verdict"
    visitor.open("coach")
    yield "coach"
    visitor.open("drills?maxim=1")
    yield "puzzle"
    visitor.press("Answer")
    yield "answer"
    visitor.open("")
    yield "home-continue"
    visitor.open("history")
    visitor.press("More for Two Kings short")
    visitor.press("Delete")
    yield "deleted"


def _at_the_table(visitor):
    visitor.open("table")
    visitor.start("Join mid-game")
    game = Game(Deal(7))
    visitor.tap_cards([game.position().enemy, *game.position().hand])
    yield "join-played"
    visitor.confirm()
    yield "join-fallen"
    visitor.page.get_by_label("First").check()
    visitor.confirm()
    yield "join"
    visitor.open("table")
    visitor.choose("Players", "3")
    visitor.start("Start")
    recorder = Recorder(Game(Deal(7), players=3))
    yield "opening"
    visitor.enter_opening(recorder.game)
    yield "hint"
    while recorder.game.seat == 0:
        visitor.follow_turn(recorder)
    yield "partner"
    visitor.press("Rules")
    yield "rules-sheet"
    visitor.press("Close")
    menu(visitor, "Correct a card")
    yield "corrections"
    visitor.page.locator("#sheet button.card").first.click()
    visitor.page.locator("#sheet .picker").wait_for()
    yield "right-card"


def _dealt(visitor):
    visitor.open("play?deal=7")
    visitor.page.locator("summary").click()
    yield "play"
    visitor.start("Deal")
    yield "solo-hint"
    visitor.tap_cards(Game(Deal(7)).position().hand[2:4])
    yield "refused"
    visitor.page.keyboard.press("Escape")
    visitor.open("play?deal=7&enemy_health_bonus=-19")
    visitor.start("Deal")
    visitor.play_on_hints()
    yield "won"
    visitor.press("Share")
    visitor.page.locator("#shared").wait_for()
    yield "share"
    passed(visitor, ("Annabel", "Bo", "Christopher"), players=4)
    yield "cover"
    visitor.confirm()
    yield "passed"
    visitor.open("rules")
    visitor.start("Learn to play", exact=False)
    yield "lesson"
