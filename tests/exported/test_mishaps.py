"""Flight mode, updates, broken downloads and killed workers lose nothing."""

import math
import random
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from regicide_engine import Deal, Game, Recorder, parse_cards
from regicide_web.export.folder import site_files, write_site
from scripts.browser import FLAGS, find_chromium
from scripts.page_driver import PATIENCE_MILLIS, SIZES, Visitor
from scripts.static_host import hosting
from tests.web.tour import dealt, hurry, play, seated

STORED = "async () => { await navigator.serviceWorker.ready; }"
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((go) => setTimeout(go, 20));
  return worker.state;
}"""


@contextmanager
def launched(browser, profile, url):
    with browser.browser_type.launch_persistent_context(
        profile, executable_path=find_chromium(), args=FLAGS, viewport=SIZES["phone"]
    ) as context:
        context.set_default_timeout(PATIENCE_MILLIS)
        yield (visitor := Visitor(context.pages[0], url))
    assert visitor.faults == []


def version_of(visitor):
    return visitor.page.locator("meta[name=version]").get_attribute("content")


def test_with_the_host_gone_and_the_browser_restarted_everything_works(
    browser, exported_site, tmp_path
):
    with (
        hosting(exported_site, caching="no-store") as host,
        launched(browser, tmp_path, host.url) as visitor,
    ):
        hurry(visitor)
        dealt(visitor).page.evaluate(STORED)
    with launched(browser, tmp_path, host.url) as visitor:
        visitor.open("table")
        visitor.start("Start")
        visitor.enter_opening((recorder := Recorder(Game(Deal(11)))).game)
        while not recorder.game.is_over:
            visitor.follow_turn(recorder)
        assert visitor.is_over
        for query in ("deal=5&players=3&level=0.2", "deal=5"):
            dealt(visitor, query).play_on_hints()
            visitor.confirm()
            expect(visitor.page.locator(".outcome h2")).to_be_visible()
            visitor.settle()
        expect(visitor.page.get_by_text("Harder than")).to_be_visible()


def test_an_update_that_is_cut_in_half_is_taken_up_and_waits_for_home(
    visitor, host, exported_site, tmp_path
):
    hurry(visitor)
    play(dealt(visitor), "5S")
    (page := visitor.page).evaluate(STORED)
    old, game = version_of(visitor), page.url
    solver = {path.name: path.read_bytes() for path in (exported_site / "solver").iterdir()}
    news = {f"new{number}.bin": random.Random(number).randbytes(1 << 20) for number in range(8)}
    write_site(tmp_path, site_files(solver | news))
    host.folder, host.bytes_left = tmp_path, 4 << 20
    host.sent.clear()
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    page.reload()
    expect(page.locator(".prompt")).to_have_text("Discard to pay 5")
    assert version_of(visitor) == old

    visitor.tap_cards(parse_cards("9C"))
    host.bytes_left = math.inf
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    pieces = [path.name for path in host.sent if path.suffix == ".bin"]
    assert set(pieces) == set(news)
    assert len(pieces) < 1.5 * len(news)
    visitor.confirm()
    assert (visitor.prompt, version_of(visitor)) == ("Your play", old)

    host.bytes_left = 0
    with page.expect_event("load"):
        page.evaluate("() => { location.hash = '#/'; }")
    assert version_of(visitor) != old
    page.goto(game)
    expect(page.locator(".log li")).to_have_count(2)
    expect(page.locator(".hint").first).to_be_visible()
    stores = page.evaluate("() => caches.keys()")
    assert [name for name in stores if name.endswith(old)] == []


def test_a_hand_is_entered_while_a_broken_first_download_is_taken_up(visitor, host):
    host.bytes_left = 5 << 20
    visitor.open("table")
    visitor.start("Start")
    visitor.tap_cards(parse_cards("AS 4C 4S 6D 7H 8C 9D 10S"))
    expect(visitor.page.locator("#notices")).to_contain_text("could not be loaded")
    host.bytes_left = math.inf
    visitor.tap_cards(parse_cards("JH"))
    expect(visitor.page.locator(".prompt")).to_have_text("Your play")
    expect(visitor.page.locator("#notices")).not_to_contain_text("could not be loaded")
    pieces = [path for path in host.sent if path.suffix == ".bin"]
    assert len(pieces) == len(set(pieces))


def test_a_killed_worker_is_replaced_and_the_move_is_made(visitor):
    seated(visitor).tap_cards(parse_cards("4S"))
    (worker,) = visitor.page.workers
    with worker.expect_event("close"):
        worker.evaluate("() => { setTimeout(close); }")
    visitor.confirm()
    assert visitor.prompt == "Discard to pay 6"


def test_a_damaged_snapshot_is_made_anew(visitor):
    dealt(visitor).page.evaluate("""async () => {
      for (;; await new Promise(setTimeout)) {
        const cache = await caches.open((await caches.keys())[0]);
        const [key] = await cache.keys();
        if (key) return cache.put(key, new Response(new Uint8Array(99), await cache.match(key)));
      }
    }""")
    visitor.page.reload()
    expect(visitor.page.locator(".prompt")).to_have_text("Your play")


@pytest.mark.parametrize("lack", ["delete self.Worker", "delete self.WebAssembly"])
def test_a_browser_that_lacks_something_says_so_and_keeps_the_game(visitor, lack):
    visitor.page.add_init_script(lack)
    visitor.open("table")
    visitor.start("Start")
    visitor.tap_cards(parse_cards("AS 4C"))
    expect(visitor.page.locator("#notices")).to_contain_text("cannot run the solver")
    visitor.open()
    expect(visitor.page.locator("a.entry")).to_have_count(1)
