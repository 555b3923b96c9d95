"""No tap or key makes a move that nobody chose. The page's clock moves only when a test says so."""

import pytest
from playwright.sync_api import expect

from regicide_engine import parse_cards
from tests.web.tour import dealt, followed, hurry, menu, middle, play

pytestmark = pytest.mark.any_transport


@pytest.fixture
def visitor(arrive):
    visitor = arrive()
    visitor.page.add_init_script("window.clock = 1e6; performance.now = () => clock")
    return visitor


def touch(visitor, point, *, after_millis=0):
    visitor.page.evaluate("() => new Promise((drawn) => requestAnimationFrame(drawn))")
    visitor.page.evaluate("(millis) => { clock += millis; }", after_millis)
    visitor.page.touchscreen.tap(*point)
    visitor.settle()


def double_tap(visitor, target):
    point = middle(target)
    touch(visitor, point, after_millis=5000)
    touch(visitor, point, after_millis=200)
    return point


def test_a_forced_jester_is_foretold_and_not_flipped_by_a_double_tap(visitor, tmp_path):
    page = followed(visitor, tmp_path, "hand=2C,3S,9H enemy=QD tavern=20").page
    visitor.tap_cards(parse_cards("9H"))
    expect(page.locator(".dock .note")).to_contain_text("must flip a Jester")
    point = double_tap(visitor, page.locator(".dock .primary"))
    for _ in range(5):
        touch(visitor, point, after_millis=300)
    assert page.locator(".dock .primary").inner_text() == "Flip a Jester"
    touch(visitor, point, after_millis=900)
    assert visitor.prompt == "The 8 cards you drew"


def test_enter_twice_makes_one_move(visitor, tmp_path):
    page = followed(visitor, tmp_path, "hand=2C,3S,9H enemy=QD tavern=20").page
    for key in ("3", "Enter", "Enter"):
        page.keyboard.press(key)
        visitor.settle()
    assert visitor.prompt == "Discard to pay 15"


def test_a_double_tap_does_not_skip_the_medal(visitor, tmp_path):
    page = followed(visitor, tmp_path, "hand=10C enemy=KS damage=20 defeated=KC,KD,KH").page
    visitor.tap_cards(parse_cards("10C"))
    double_tap(visitor, page.locator(".dock .primary"))
    expect(page.locator(".result .medal.gold")).to_be_in_viewport()


def test_a_double_tap_on_the_last_card_dealt_picks_no_enemy(visitor):
    visitor.open("table")
    visitor.start("Start")
    visitor.tap_cards(parse_cards("AS 2C 3C 4C 5C 6C 7C"))
    x, y = double_tap(visitor, visitor.page.get_by_role("button", name="9 of Spades"))
    assert visitor.prompt == "The first enemy"
    beneath = "([x, y]) => document.elementFromPoint(x, y).closest('button').ariaLabel"
    assert visitor.page.evaluate(beneath, [x, y]).startswith("Jack")


def test_repeated_taps_on_one_control_all_count(visitor):
    play(dealt(visitor), "5S")
    play(visitor, "6H")
    double_tap(visitor, visitor.page.get_by_role("button", name="Undo"))
    assert visitor.page.locator(".log li").count() == 0
    double_tap(visitor, visitor.page.get_by_role("button", name="Redo"))
    assert visitor.page.locator(".log li").count() == 2


def test_stepping_through_the_bots_stops_at_your_turn_with_the_hints_in_sight(visitor):
    hurry(visitor)
    visitor.choose("Show the bots' moves", "At a tap")
    page = dealt(visitor, "deal=7&players=4&level=0.45").page
    while not visitor.prompt.startswith("Partner"):
        visitor.confirm()
    own = page.locator(".log li", has_text="You:").count()
    point = middle(page.get_by_role("button", name="Next move"))
    for _ in range(12):
        touch(visitor, point, after_millis=3000)
    assert visitor.prompt == "Your play"
    assert page.locator(".log li", has_text="You:").count() == own
    expect(page.locator(".hint").first).to_be_in_viewport(ratio=1)


def test_enter_on_a_focused_card_selects_it_and_confirms_a_clicked_one(visitor):
    hurry(visitor)
    card = dealt(visitor).page.get_by_role("button", name="5 of Spades", exact=True)
    card.press("Enter")
    expect(card).to_have_attribute("aria-pressed", "true")
    visitor.page.keyboard.press("Escape")
    card.click()
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.locator(".prompt")).to_have_text("Discard to pay 5")


def test_ending_a_game_is_asked_about_first(visitor, tmp_path):
    followed(visitor, tmp_path, "players=2 hand=2C enemy=JS first_player=1\nplay 3H")
    visitor.press("Cannot pay")
    visitor.press("Cancel")
    assert not visitor.is_over
    visitor.press("Cannot pay")
    visitor.press("End the game")
    expect(visitor.page.locator(".result")).to_contain_text("Partner 1 could not pay 10.")


def test_a_double_tap_on_delete_leaves_the_game_to_be_restored(visitor):
    play(dealt(visitor), "5S")
    visitor.open("history")
    visitor.press("More for Deal 7")
    double_tap(visitor, visitor.page.get_by_role("button", name="Delete"))
    expect(visitor.page.get_by_role("button", name="Undo")).to_be_visible()
    visitor.page.reload()
    visitor.press("Restore Deal 7")
    visitor.page.locator("a.entry").click()
    expect(visitor.page.locator(".prompt")).to_have_text("Discard to pay 5")


def test_a_game_that_is_given_up_shows_its_hand_and_cause_to_the_end(visitor, tmp_path):
    hurry(visitor)
    page = followed(visitor, tmp_path, "hand=2C,3S,9H enemy=QD tavern=20\nplay 9H").page
    menu(visitor, "Give up")
    visitor.press("End the game")
    expect(page.locator(".result")).to_contain_text("2 Jesters still to flip")
    expect(page.locator(".dock .card")).to_have_count(2)
    visitor.confirm()
    expect(page.locator(".lead")).to_contain_text("2 Jesters still to flip")
    visitor.press("Step through")
    visitor.press("Next move")
    expect(page.locator(".dock .note")).to_contain_text("2 Jesters still to flip")
    expect(page.locator(".dock .card")).to_have_count(2)
