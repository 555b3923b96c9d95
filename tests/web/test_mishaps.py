"""No mishap loses a game, and the page says what happened."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from regicide_engine import parse_cards
from regicide_service.limits import MAX_REQUEST_BYTES
from regicide_web.site import PAGE, site
from scripts.page_driver import Visitor
from tests.server.support import running
from tests.web.tour import STORED, bring_in, dealt, hurry, play


def test_a_reload_and_the_back_button_lose_nothing(arrive):
    (visitor := arrive()).open()
    play(dealt(visitor), "5S")
    for leave in (visitor.page.reload, lambda: (visitor.page.go_back(), visitor.page.go_forward())):
        leave()
        expect(visitor.page.locator(".prompt")).to_have_text("Discard to pay 5")


def test_a_second_tab_keeps_up(arrive):
    first = dealt(arrive())
    second = Visitor(first.page.context.new_page(), first.url)
    second.page.goto(first.page.url)
    second.settle()
    play(first, "5S")
    expect(second.page.locator("#toasts")).to_contain_text("another tab")
    expect(second.page.locator(".prompt")).to_have_text("Discard to pay 5")


@pytest.mark.server_only
def test_the_page_waits_for_a_server_that_restarts(arrive):
    with running(http_port=0, site=site()) as served:
        visitor = dealt(arrive(at=served.server.http_url))
        visitor.tap_cards(parse_cards("5S"))
    visitor.tap(visitor.page.locator(".dock .primary"))
    notices = visitor.page.locator("#notices")
    expect(notices).to_contain_text("out of reach")
    with running(http_port=urlsplit(visitor.url).port, site=site(), warm=False) as served:
        expect(notices).to_contain_text("getting ready")
        served.server.warm_up()
        expect(visitor.page.locator(".prompt")).to_have_text("Discard to pay 5")
        expect(notices).to_be_empty()


def test_a_full_store_is_told_and_the_game_outlives_a_reload(arrive):
    visitor = dealt(arrive())
    visitor.page.evaluate("""() => {
      for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage[`filler${n++}`] = "x".repeat(size); } catch { size >>= 1; }
      }
    }""")
    play(visitor, "5S")
    visitor.page.on("dialog", lambda dialog: dialog.accept())
    visitor.page.reload()
    expect(visitor.page.locator("#notices")).to_contain_text("storage is full")
    expect(visitor.page.locator(".prompt")).to_have_text("Discard to pay 5")


@pytest.mark.server_only
def test_a_late_hint_never_shows_for_another_position(arrive):
    visitor, held = dealt(arrive()), []
    visitor.page.route("**/StreamRecommend", lambda route: held.append(route))
    with visitor.page.expect_request("**/StreamRecommend"):
        visitor.tap(visitor.page.get_by_role("button", name="Hint", exact=True))
    visitor.tap(visitor.page.get_by_role("button", name="5 of Spades"))
    visitor.confirm()
    (route,) = held
    route.continue_()
    visitor.page.unroute("**/StreamRecommend")
    assert visitor.page.locator(".hint").count() == 0
    visitor.press("Hint")
    moves = visitor.page.locator(".hint .what").all_inner_texts()
    assert {move.split()[0] for move in moves} in ({"Discard"}, {"Discard", "Flip"})


@pytest.mark.server_only
def test_a_failed_hint_can_be_asked_for_again(arrive):
    visitor = dealt(arrive())
    failure = {"status": 500, "json": {"code": "internal", "message": "it broke"}}
    visitor.page.route("**/StreamRecommend", lambda route: route.fulfill(**failure), times=1)
    visitor.press("Hint")
    expect(visitor.page.get_by_role("alert")).to_contain_text("No hint: it broke.")
    visitor.press("Hint")
    expect(visitor.page.locator(".hint")).to_have_count(3)


@pytest.mark.server_only
def test_a_solver_that_fails_loses_no_move(arrive):
    visitor = dealt(arrive())
    failure = {"status": 500, "json": {"code": "internal", "message": "it broke"}}
    visitor.page.route("**/PlayGame", lambda route: route.fulfill(**failure), times=1)
    play(visitor, "5S")
    visitor.press("Try again")
    assert visitor.prompt == "Discard to pay 5"


@pytest.mark.server_only
def test_a_slow_call_is_given_longer_each_time(arrive):
    (visitor := arrive()).page.clock.install()
    page, held = dealt(visitor).page, []
    page.route("**/PlayGame", lambda route: held.append(route))
    visitor.tap_cards(parse_cards("5S"))
    with page.expect_request("**/PlayGame"):
        visitor.tap(page.locator(".dock .primary"))
    with page.expect_request("**/PlayGame"):
        page.clock.fast_forward(16_000)
    page.clock.fast_forward(16_000)
    held[1].continue_()
    expect(page.locator(".prompt")).to_have_text("Discard to pay 5")


def test_the_page_knows_the_servers_limit_on_a_request():
    assert (
        f"BYTES = {MAX_REQUEST_BYTES // 1024} * 1024;" in (PAGE / "core/transport.js").read_text()
    )


@pytest.mark.server_only
def test_a_move_confirmed_before_its_verdict_keeps_the_page_busy_until_it_is_made(arrive):
    (visitor := arrive()).open("table")
    visitor.choose("Players", "2")
    visitor.start("Start")
    visitor.tap_cards(parse_cards("2C 3C 4C 5S 6S 7S 10S JH"))
    play(visitor, "10S")
    page, held = visitor.page, []
    page.route("**/FollowGame", lambda route: held.append(route), times=1)
    with page.expect_request("**/FollowGame"):
        visitor.tap(page.get_by_role("button", name="10 of Clubs"))
    visitor.tap(page.locator(".dock .primary"))
    expect(page.locator("game-screen")).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    visitor.settle()
    assert visitor.prompt == "The next enemy"


def test_a_title_stays_text_and_a_bad_file_is_explained(arrive, tmp_path):
    title = '<img src=x onerror="alert(1)">'
    (good := tmp_path / "good.txt").write_text(f"title: {title}\nhand=2C,10S enemy=JH", "utf-16")
    (bad := tmp_path / "bad.txt").write_text("hand=2C enemy=JH\nplay 9C")
    bring_in(visitor := arrive(), good, bad)
    expect(visitor.page.locator("a.entry b").last).to_have_text(title)
    expect(visitor.page.get_by_role("alert")).to_contain_text(re.compile("bad.txt.*line 2"))
    assert visitor.page.locator("img").count() == 0


def test_games_stored_in_version_1_open_and_go_on(arrive):
    hurry(visitor := arrive())
    bring_in(visitor, STORED)
    prompts = set()
    for game in json.loads(STORED.read_text())["games"]:
        visitor.open(f"game/{game['id']}")
        expect(visitor.page.locator(".log li")).to_have_count(1)
        prompts.add(visitor.prompt)
    assert prompts == {"Discard to pay 5", "Discard to pay 10"}


@pytest.mark.server_only
def test_only_the_address_with_the_token_gets_in(arrive):
    with running(http_port=0, site=site(), token="sesame", allow_host=["table.test"]) as served:
        address = served.server.http_url.replace("127.0.0.1", "table.test")
        stranger, phone = arrive(at=address), arrive(at=address)
        stranger.open("play")
        expect(stranger.page.locator("#notices")).to_contain_text("Scan the QR code")
        phone.page.goto(f"{address}/#token=sesame")
        assert not phone.page.evaluate("() => isSecureContext")
        assert "sesame" not in dealt(phone).page.url
        assert phone.prompt == "Your play"


@pytest.mark.server_only
def test_the_page_is_served_under_a_strict_policy(arrive, url):
    policy = arrive().page.goto(url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
