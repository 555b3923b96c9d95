"""Several people: round one phone, and by name at a real table."""

import pytest
from playwright.sync_api import expect

from regicide_engine import Deal, Game, parse_cards
from regicide_solver.models import model_players
from scripts.page_driver import card_name
from tests.web.tour import dealt, hurry, name_seats, passed, play

NAMES = ("Ann", "<b>Bo</b>", "JD")
"""Names stay text, even where they look like markup or a card."""
SHOWN = (*NAMES[:2], "JD\u2060")


def hand(visitor):
    labels = "(cards) => cards.map((card) => card.ariaLabel)"
    return sorted(visitor.page.locator(".dock .card").evaluate_all(labels))


def test_three_names_finish_a_game_on_one_phone_and_see_only_their_own_hands(arrive):
    hurry(visitor := arrive())
    visitor.choose("Hints", "Off")
    passed(visitor, NAMES, deal=14)
    page, game, choose = visitor.page, Game(Deal(14), players=3), model_players(0.025, 14)
    holder, handovers = None, 0
    while not game.is_over:
        if game.seat != holder:
            holder, handovers = game.seat, handovers + 1
            assert page.locator(".cover h2").inner_text() == f"Pass the phone to {SHOWN[holder]}"
            assert hand(visitor) == []
            assert "drew" not in page.locator("body").text_content()
            visitor.confirm()
        assert hand(visitor) == sorted(map(card_name, game.position().hand))
        move = choose(game.position(), game.seat)
        visitor.enter_move(move, game.seat, SHOWN)
        game.play(move)
    assert handovers > len(NAMES)
    assert visitor.prompt.startswith(f"Lost with {game.enemies_defeated} ")
    assert {line.partition(":")[0] for line in page.locator(".log li").all_inner_texts()} == {
        *NAMES
    }
    visitor.confirm()
    expect(page.locator("li.entry .lines b")).to_have_text(list(NAMES))
    visitor.open("coach")
    expect(page.locator("option")).to_have_text(["Mine", *NAMES])


@pytest.mark.server_only
def test_no_reload_undo_or_review_lifts_the_cover(arrive):
    visitor = passed(arrive(), NAMES[:2], players=3)
    page = visitor.page
    visitor.confirm()
    own = hand(visitor)
    while hand(visitor):
        visitor.press("Hint")
        visitor.confirm()
    visitor.confirm()
    assert len(hand(visitor)) == len(own)
    assert not set(hand(visitor)) & set(own)
    review = page.url.replace("/game/", "/review/")
    for leave, due in (
        (page.reload, 1),
        (lambda: page.goto(review), 1),
        (lambda: visitor.press("Undo"), 0),
    ):
        leave()
        expect(page.locator(".cover h2")).to_have_text(f"Pass the phone to {NAMES[due]}")
        assert hand(visitor) == []
        visitor.confirm()
    visitor.press("Game menu")
    assert page.locator("#sheet .item").all_inner_texts() == [
        "Share this deal",
        "Play this deal again",
    ]


@pytest.mark.server_only
def test_a_real_table_is_called_by_its_names(arrive):
    (visitor := arrive()).open("table")
    visitor.choose("Players", "2")
    name_seats(visitor, ("Ann", "ann"))
    visitor.press("Start")
    expect(visitor.page.get_by_role("alert")).to_contain_text("two players have the same name")
    name_seats(visitor, ("Ann", "Bo"))
    visitor.start("Start")
    visitor.tap_cards(parse_cards("2C 3C 4C 5S 6S 7S 10S JH"))
    play(visitor, "10S")
    assert visitor.prompt == "Bo plays"
    expect(visitor.page.locator(".log li")).to_contain_text("Ann: play")
    visitor.press("Game menu")
    name_seats(visitor, ("Ann", "Cy"))
    visitor.press("Close")
    assert visitor.prompt == "Cy plays"


@pytest.mark.server_only
def test_ones_own_move_shows_while_the_bots_think(arrive):
    hurry(visitor := arrive())
    page, held = dealt(visitor, "deal=7&players=2&level=0.45").page, []

    def hold_the_bots(route):
        return route.continue_() if "people" in route.request.post_data_json else held.append(route)

    visitor.press("Yield")
    visitor.confirm()
    page.route("**/PlayGame", hold_the_bots)
    with page.expect_request(lambda sent: "statesFrom" in (sent.post_data or "")):
        visitor.tap(page.locator(".dock .primary"))
    expect(page.locator(".prompt")).to_have_text("Partner 1 is thinking…")
    expect(page.locator(".log li").first).to_contain_text("You: discard")
    held[0].continue_()
    expect(page.locator(".prompt")).to_have_text("Your play")
