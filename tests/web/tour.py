"""Leads a visitor to every screen of the page."""

from regicide_engine import Deal, Game, Recorder
from tests import ROOT

MISTAKES = ROOT / "examples/records/solo.txt"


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


def screens(visitor):
    """Yields each one's name while it is shown."""
    page = visitor.page
    for path in ("", "history", "rules", "settings", "game/none", "table"):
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
    visitor.open("")
    yield "home-continue"


def _at_the_table(visitor):
    visitor.open("table")
    visitor.start("Join mid-game")
    game = Game(Deal(7))
    visitor.tap_cards([game.position().enemy, *game.position().hand])
    visitor.page.get_by_label("Health left", exact=True).wait_for()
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
    yield "share"
