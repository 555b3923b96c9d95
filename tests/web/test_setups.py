"""A game is the one that was asked for, says which it is, and gives away no more than was asked."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.tour import bring_in, dealt, followed, menu

pytestmark = pytest.mark.any_transport


def test_the_daily_deal_is_that_of_the_moment_it_is_tapped(arrive):
    page = (visitor := arrive()).page
    page.clock.set_fixed_time("2027-03-04T23:59:00Z")
    visitor.open()
    expect(daily := page.get_by_role("button", name="Daily deal")).to_contain_text("Mar 4")
    page.clock.set_fixed_time("2027-03-05T00:01:00Z")
    daily.tap()
    expect(page.locator("h1")).to_have_text("Daily deal, Mar 5")
    menu(visitor, "Share this deal")
    assert page.locator("#shared").input_value().endswith("deal=20270305")


def test_house_rules_outlast_a_change_of_players_and_show_in_the_game(arrive):
    (visitor := arrive()).open("play?deal=7&hand_limit=5&solo_yield=true&enemy_health_bonus=5")
    page = visitor.page
    visitor.choose("Players", "2")
    expect(page.locator("summary small")).to_have_text("Hand limit 5, Extra enemy health 5")
    expect(page.get_by_role("alert")).to_contain_text("many players: May yield in solo")
    visitor.start("Deal")
    expect(page.locator(".top small")).to_have_text("2 players · Regular bot · House rules")
    visitor.press("Rules")
    expect(page.locator("#sheet")).to_contain_text("A full hand is 5 cards.")
    expect(page.locator("#sheet")).to_contain_text("25 health, 10 attack")
    expect(page.locator("#sheet")).not_to_contain_text("7 for two players")


def test_a_win_by_house_rules_is_no_official_medal(arrive, tmp_path):
    won = "hand=10C enemy=KS damage=20 defeated=KC,KD,KH rules.{}\nplay 10C"
    (official := tmp_path / "official.txt").write_text(won.format("hand_limit=8"))
    (easy := tmp_path / "easy.txt").write_text(won.format("enemy_health_bonus=-5"))
    bring_in(visitor := arrive(), official, easy)
    expect(visitor.page.get_by_text("Not counted: 1 game with house rules.")).to_be_visible()
    assert visitor.page.locator(".figures dd").all_inner_texts()[1:] == ["1", "0", "0"]


def test_a_link_takes_a_level_by_name_and_names_what_it_leaves_out(arrive):
    (visitor := arrive()).open("play?deal=7&Players=2&level=beginner&utm_source=x&jesters=many")
    notices = visitor.page.locator(".page .notice")
    expect(notices).to_contain_text(["“jesters=many” is not a number", "“utm_source” is no"])
    expect(visitor.page.get_by_text("wins 5% of its games")).to_be_visible()
    visitor.start("Deal")
    expect(visitor.page.locator(".top .lines > *")).to_have_text(
        ["Deal 7", "2 players · Beginner bot"]
    )


def test_why_a_game_cannot_start_is_in_sight(arrive):
    (visitor := arrive("narrow")).open("play?deal=7&players=4&hand_limit=12")
    visitor.page.locator("summary").click()
    visitor.page.get_by_role("button", name="Use the official rules").scroll_into_view_if_needed()
    visitor.press("Deal")
    expect(alert := visitor.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(alert).to_contain_text("hand limit")


def test_with_hints_off_nothing_is_counted_or_reviewed_unasked(arrive):
    page = dealt(visitor := arrive(), "deal=7&players=2&level=0.45").page
    counted = []
    for hints in ("On request", "Off"):
        visitor.press("Game menu")
        visitor.choose("Hints", hints)
        visitor.press("Close")
        visitor.tap(page.locator(".piles"))
        counted.append(page.locator("#sheet section:not(:last-child) .pip").count())
        visitor.press("Close")
    assert counted == [33, 0]
    menu(visitor, "Review")
    expect(page.get_by_role("heading", name="This game is not over")).to_be_visible()
    assert "%" not in page.locator("#screen").inner_text()
    visitor.press("Review it anyway")
    expect(page.get_by_role("button", name="Step through")).to_be_visible()


def test_with_hints_off_the_cards_on_offer_do_not_count_a_partners_hand(arrive, tmp_path):
    start = "players=2 hand=2C enemy=JS first_player=1 partners=2:9C,9D"
    page = followed(visitor := arrive(), tmp_path, start).page
    expect(page.locator(".dock .card")).to_have_count(2)
    visitor.press("Game menu")
    visitor.choose("Hints", "Off")
    expect(page.locator(".dock .card")).to_have_count(39)


def test_a_deal_link_works_without_its_path(arrive):
    visitor = arrive()
    visitor.page.goto(f"{visitor.url}/?deal=7")
    expect(visitor.page).to_have_url(re.compile(r"/#/play\?deal=7$"))


@pytest.mark.server_only
def test_a_hint_is_sent_the_payment_that_the_last_one_planned(arrive):
    (visitor := arrive()).page.add_init_script("""{
      const send = fetch;
      window.sent = [];
      window.fetch = (url, options) => {
        options?.body?.text().then((text) => sent.push(text));
        return send(url, options);
      };
    }""")
    visitor.open("play?deal=7")
    visitor.choose("Hints", "Always")
    visitor.start("Deal")
    visitor.play_on_hints(8)
    assert any('"planned":{"kind":"MOVE_KIND_DISCARD"' in t for t in visitor.page.evaluate("sent"))
