"""A game with real cards: joining it, naming its cards, and putting mistakes right."""

import pytest
from playwright.sync_api import expect

from regicide_engine import parse_cards
from tests.web.tour import followed, menu, middle, play, seated

pytestmark = pytest.mark.any_transport

DREW = "hand=AS,4C,4S,6D,7H,8C,9D,10S enemy=JH\nplay 8C\ndiscard 10S\n"
DREW += "play 6D, drew 2C 3H 5S, revealed JS\n"


def join(visitor, ordinal="Second"):
    """Stops at the form, with five cards in hand and three played against the Queen of Diamonds."""
    visitor.open("table")
    visitor.start("Join mid-game")
    visitor.tap_cards(parse_cards("QD 10H 10C 9S 6C 2D"))
    visitor.confirm()
    play(visitor, "8S 7H 3D")
    expect(visitor.page.locator(".dock .primary")).to_be_disabled()
    visitor.page.get_by_label(ordinal).check()
    visitor.confirm()
    for name, value in (("Health left", 12), ("Shield", 8), ("Cards in the tavern", 30)):
        field(visitor, name).fill(str(value))
    return visitor.page


def field(visitor, name):
    return visitor.page.get_by_role("spinbutton", name=name)


def hand(visitor):
    return {card.get_attribute("aria-label") for card in visitor.page.locator(".dock .card").all()}


def correct(visitor, place, wrong, right):
    menu(visitor, "Correct a card")
    sheet = visitor.page.locator("#sheet")
    visitor.tap(sheet.get_by_role("group", name=place).get_by_role("button", name=wrong))
    visitor.tap(sheet.locator(".picker").get_by_role("button", name=right))


def test_a_joined_fight_keeps_its_cards_out_of_the_discard_pile(arrive):
    page = join(visitor := arrive(), "First")
    page.touchscreen.tap(*middle(page.locator(".dock .primary")))
    expect(page.locator(".prompt")).to_have_text("Your play")
    visitor.settle()
    expect(page.locator(".piles")).to_contain_text("Tavern 30 Discard 6")
    play(visitor, "10H")
    expect(page.locator(".chores")).to_contain_text("put 6 cards of it under the tavern")
    menu(visitor, "Correct the piles")
    field(visitor, "Cards in the discard pile").fill("2")
    visitor.press("Save")
    expect(page.locator(".piles")).to_contain_text("Tavern 34 Discard 2")
    visitor.press("Undo")
    expect(page.locator(".piles")).to_contain_text("Tavern 36 Discard 0")


def test_the_second_queen_can_be_said_without_naming_the_first(arrive):
    page = join(visitor := arrive())
    visitor.confirm()
    expect(page.get_by_role("img", name="Enemy 6 of 12")).to_be_visible()
    play(visitor, "10C")
    assert hand(visitor) == {"Queen of Clubs", "Queen of Hearts", "Queen of Spades"}
    visitor.tap_cards(parse_cards("QC"))
    expect(page.get_by_role("img", name="Enemy 7 of 12")).to_be_visible()


def test_undo_on_the_join_form_takes_back_one_change_and_wipes_nothing(arrive):
    page = join(visitor := arrive())
    visitor.press("Undo")
    expect(field(visitor, "Cards in the tavern")).not_to_have_value("30")
    visitor.press("Redo")
    page.reload()
    visitor.press("Undo")
    assert visitor.prompt.startswith("Which Queen")
    visitor.confirm()
    for name, value in (("Health left", "12"), ("Shield", "8"), ("Cards in the tavern", "30")):
        expect(field(visitor, name)).to_have_value(value)


def test_a_joined_table_can_be_changed_after_its_first_moves(arrive):
    page = join(visitor := arrive())
    visitor.confirm()
    play(visitor, "9S")
    menu(visitor, "Correct a card")
    visitor.press("Change the table as it was joined")
    field(visitor, "Health left").fill("14")
    visitor.confirm()
    expect(page.get_by_role("img", name="Health 5 of 30")).to_be_visible()


def test_healed_cards_are_told_by_the_pile_only_while_the_pile_is_known(arrive, tmp_path):
    start = "hand=2H,3H,4C,10S,10C,9C enemy=JS damage=1 shield=10 discard=2C,3C,5C,6C,7C,8C"
    page = followed(visitor := arrive(), tmp_path, f"{start}\nplay 2H").page
    visitor.press("Name the healed cards (optional)")
    visitor.press("Gone" if "still" in visitor.prompt else "Stayed")
    assert visitor.prompt == "The 4 cards still in the discard pile"
    visitor.press("Skip")
    play(visitor, "3H")
    visitor.press("Name the healed cards (optional)")
    assert visitor.prompt == "The 3 cards that Hearts returned"
    assert page.get_by_role("button", name="Stayed").count() == 0
    visitor.tap_cards(parse_cards("2C 3C 5C"))
    expect(page.locator(".chores li")).to_have_count(1)
    visitor.press("Save")
    expect(page.locator(".chores")).to_have_count(0)


def test_a_chore_goes_once_its_cards_are_named(arrive):
    play(visitor := seated(arrive()), "6D")
    expect(visitor.page.locator(".chores")).to_have_text("Draw 1 card.")
    visitor.tap_cards(parse_cards("2C"))
    expect(visitor.page.locator(".chores")).to_have_count(0)


def test_a_card_mistyped_moves_ago_is_corrected_in_place(arrive, tmp_path):
    page = followed(visitor := arrive(), tmp_path, f"{DREW}play 4C\ndiscard 5S 7H").page
    correct(visitor, "Move 3 · You: Drawn", "2 of Clubs", "2 of Diamonds")
    expect(page.locator(".dock").get_by_role("button", name="2 of Diamonds")).to_be_visible()
    correct(visitor, "Move 3 · You: Drawn", "5 of Spades", "5 of Hearts")
    expect(page.locator(".toast")).to_contain_text("in other moves too")
    visitor.settle()
    correct(visitor, "Move 4 · You: Played", "4 of Clubs", "5 of Clubs")
    expect(page.locator(".log li").nth(1)).to_contain_text("10 damage")
    expect(page.locator(".log li")).to_have_count(5)
    correct(visitor, "Move 3 · You: Drawn", "3 of Hearts", "Ace of Spades")
    expect(page.get_by_role("alert")).to_contain_text("it is in your hand")
    visitor.press("Close")
    correct(visitor, "Move 1 · You: Played", "8 of Clubs", "7 of Hearts")
    expect(page.get_by_role("alert")).to_contain_text("does not fit move 3")
    visitor.press("Correct it, and take back 3 moves")
    expect(page.locator(".log li")).to_have_count(2)
    visitor.tap(page.locator(".dock").get_by_role("button", name="Undo"))
    expect(page.locator(".log li")).to_have_count(5)
