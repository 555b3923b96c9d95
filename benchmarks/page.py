"""Measures the page in Chromium, with its processor slowed: the first load, and each tap.

A tap's time runs from its event to the end of the first frame that is drawn after the page changed.
"""

import argparse
import statistics
import time
from collections.abc import Callable

from playwright.sync_api import Browser, Locator

from regicide_engine import Deal, Game, Recorder
from scripts.browser import served_page
from scripts.page_driver import Visitor, visit

_TIME_TAPS = """() => {
  window.tapMillis = [];
  let tapped;
  addEventListener("click", (event) => { tapped = event.timeStamp; }, true);
  new MutationObserver(() => {
    const from = tapped;
    tapped = undefined;
    if (from === undefined) return;
    requestAnimationFrame(() => setTimeout(() => tapMillis.push(performance.now() - from)));
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
_LOADED_BYTES = """() => {
  const files = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
  const sum = (name) => files.reduce((total, file) => total + file[name], 0);
  return [sum("transferSize"), sum("decodedBodySize")];
}"""

PAUSE_SECONDS = 0.6


class Thumb(Visitor):
    """Touches the screen, then waits. Playwright's click would run scripts in the slowed page."""

    def tap(self, target: Locator) -> None:
        self.taps += 1
        time.sleep(PAUSE_SECONDS)  # The page ignores a repeated tap on what has only just appeared.
        button = target.and_(self.page.locator(':not([aria-disabled="true"])')).first
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        assert box is not None
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(PAUSE_SECONDS)


def follow(visitor: Visitor, seed: int) -> str:
    """A solo game with real cards, taking each hint."""
    visitor.open("table")
    visitor.start("Start")
    recorder = Recorder(Game(Deal(seed)))
    visitor.taps = 0
    visitor.enter_opening(recorder.game)
    while not recorder.game.is_over:
        visitor.follow_turn(recorder)
    start, turns = recorder.record.start, recorder.record.turns
    cards = len(start.hand) + 1 + sum(len(t.drawn) + (t.revealed is not None) for t in turns)
    return f"{visitor.taps} taps for {len(turns)} moves and {cards} cards"


def play(visitor: Visitor, seed: int) -> str:
    """A dealt game with two bots."""
    visitor.open(f"play?deal={seed}&players=3")
    visitor.start("Deal")
    visitor.taps = 0
    visitor.play_on_hints()
    return f"{visitor.taps} taps"


def measure(
    browser: Browser, url: str, game: Callable[[Visitor, int], str], args: argparse.Namespace
) -> None:
    visitor = Thumb(visit(browser, url).page, url)
    visitor.open("settings")
    visitor.choose("Hints", "Always")
    visitor.choose("Show the bots' moves", "At once")
    visitor.page.evaluate(_TIME_TAPS)
    session = visitor.page.context.new_cdp_session(visitor.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": args.slowdown})
    summary = game(visitor, args.seed)
    millis = visitor.page.evaluate("tapMillis")
    median, tail = statistics.median(millis), statistics.quantiles(millis, n=20)[-1]
    print(f"{game.__name__}: {summary}")
    print(f"  median {median:.0f} ms, 95th percentile {tail:.0f} ms, slowest {max(millis):.0f} ms")
    visitor.page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="the deal (default: %(default)s)")
    args = parser.parse_args()
    with served_page() as (browser, url):
        first = visit(browser, url)
        first.open()
        sent, unpacked = first.page.evaluate(_LOADED_BYTES)
        print(f"first load: {sent / 1000:.0f} KB sent, {unpacked / 1000:.0f} KB unpacked")
        for game in (follow, play):
            measure(browser, url, game, args)


if __name__ == "__main__":
    main()
