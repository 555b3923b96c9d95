"""Links to games, daily results, and what keeps games safe."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.tour import dealt, hurry, menu, play, seated, stored

LINK = (
    "eJwdjk0LwjAQRP_LnINUsAi5CXoQ6wcIgpRSQrOHYExKGiIS8t_deBv2vR0mI1FYjHeQa4FooiVIQGBWIToKHSWykM"
    "1q0woEmnzQkBlLZFzDbNWXC_i7FAFNyv4xEWvYcs_bJ2LcZ7yMq8fz9XEYT8fLfrx1uycbkwq6GmjvGMog4D-8pm-G"
    "Un60qDHH"
)
"""Version 1 of a link: deal 7, after 5S."""


def shared(visitor):
    text = visitor.page.locator("#shared").input_value()
    visitor.press("Close")
    return text


def test_a_link_opens_a_game_once_and_outside_ones_results(arrive):
    owner, friend = arrive(), arrive()
    for count, (begin, card, attack) in enumerate(((dealt, "5S", 5), (seated, "8C", 10)), 1):
        play(begin(owner), card)
        menu(owner, "Share this game")
        link = shared(owner)
        for visitor in (friend, owner, friend):
            visitor.open()
            visitor.page.goto(link)
            expect(visitor.page.locator(".prompt")).to_have_text(f"Discard to pay {attack}")
        assert [game.get("kind") for game in stored(friend)] == ["shared"] * count
        assert [game.get("kind") for game in stored(owner)] == [None] * count


def test_a_link_of_version_1_opens_at_its_move_and_a_cut_one_says_so(arrive):
    hurry(visitor := arrive())
    visitor.open(f"shared/{LINK[:-9]}")
    expect(visitor.page.get_by_role("alert")).to_contain_text("cut short")
    visitor.open(f"shared/{LINK}?move=2")
    expect(visitor.page).to_have_url(re.compile(r"#/review/\w+\?move=2$"))
    assert [move["cards"] for move in stored(visitor)[0]["deal"]["moves"]] == [["5S"]]


@pytest.mark.server_only
def test_a_daily_result_owns_up_to_hints_and_undo(arrive):
    (visitor := arrive()).page.clock.set_fixed_time("2026-03-01T12:00Z")
    visitor.open()
    visitor.start("Daily deal", exact=False)
    cards = visitor.page.locator('.dock .card[aria-pressed="false"]')
    while not visitor.is_over:  # The dearest cards first, which soon loses.
        if visitor.page.locator('.dock .primary[aria-disabled="true"]').count():
            visitor.tap(cards.last)
            visitor.settle()
        else:
            visitor.confirm()
    told = []
    for aids in ((), ("Undo", "Redo"), ("Undo", "Hint", "Redo")):
        for aid in aids:
            visitor.press(aid)
        visitor.press("Share")
        _, result, aided, link = shared(visitor).splitlines()
        told.append(aided)
    assert told == ["No hints. No Undo.", "No hints. Undo used.", "Hints used. Undo used."]
    assert result.startswith(visitor.prompt)
    assert link == f"{visitor.url}/#/play?deal=20260301"


@pytest.mark.server_only
def test_lasting_storage_is_asked_for_and_a_backup_offered_when_due(arrive):
    page = (visitor := arrive()).page
    page.add_init_script("navigator.storage.persist = async () => !(window.asked = true)")
    dealt(visitor)
    assert page.evaluate("() => window.asked")
    due = page.get_by_text("time for a backup")
    visitor.open()
    expect(due).to_have_count(0)
    page.clock.set_fixed_time(page.evaluate("() => Date.now() / 1000") + 3 * 86_400)
    page.reload()
    expect(due).to_be_visible()
    with page.expect_download():
        visitor.press("Back up now")
    page.reload()
    visitor.settle()
    expect(due).to_have_count(0)


@pytest.mark.device_only
def test_a_hand_is_entered_while_the_solver_loads_and_the_app_is_offered(arrive):
    page, held = (visitor := arrive()).page, []
    page.context.route("**/*.wasm*", lambda route: held.append(route))
    seated(visitor, "AS 4C 4S 6D 7H 8C 9D 10S")
    assert visitor.prompt == "The first enemy"
    expect(page.get_by_role("progressbar", name="Loading the solver")).to_be_visible()
    visitor.open()
    visitor.press("Install")
    expect(page.locator("#sheet")).to_contain_text("Add to Home Screen")
