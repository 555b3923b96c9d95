"""Whole games through the page, against the real server."""

import pytest
from playwright.sync_api import expect

from regicide_engine import Deal, Game, Record, Recorder
from regicide_solver.models import model_players
from tests.cli.support import answer
from tests.web.tour import MISTAKES, bring_in, dealt, hurry, play, seated


def exported(visitor, folder):
    visitor.press("Game menu")
    with visitor.page.expect_download() as download:
        visitor.press("Export the record")
    download.value.save_as(path := folder / "game.txt")
    return path


def review_mistakes(visitor, query=""):
    hurry(visitor)
    bring_in(visitor, MISTAKES)
    game = visitor.page.locator("a.entry").get_attribute("href").rpartition("/")[2]
    visitor.open(f"review/{game}{query}")


@pytest.mark.any_transport
def test_a_solo_game_with_real_cards_takes_few_taps(arrive, tmp_path):
    hurry(visitor := arrive())
    visitor.open("table")
    visitor.start("Start")
    recorder, visitor.taps = Recorder(Game(Deal(11))), 0
    visitor.enter_opening(recorder.game)
    while not recorder.game.is_over:
        visitor.follow_turn(recorder)
    start, turns = recorder.record.start, recorder.record.turns
    cards = len(start.hand) + 1 + sum(len(t.drawn) + (t.revealed is not None) for t in turns)
    assert visitor.is_over
    assert visitor.taps <= len(turns) + cards
    saved = Record.parse(exported(visitor, tmp_path).read_text())
    assert [turn.move for turn in saved.turns] == [turn.move for turn in turns]


def test_a_table_of_three_is_followed_to_its_end(arrive, tmp_path):
    hurry(visitor := arrive("desktop"))
    visitor.open("table")
    visitor.choose("Players", "3")
    visitor.start("Start")
    recorder, partners = Recorder(game := Game(Deal(4), players=3)), model_players(0.025, 4)
    visitor.enter_opening(game)
    while not game.is_over:
        visitor.follow_turn(recorder, partners(game.position(), game.seat) if game.seat else None)
    if not visitor.is_over:
        visitor.press("Cannot pay")
        visitor.press("End the game")
    assert visitor.prompt.startswith(
        "Won" if game.is_won else f"Lost with {game.enemies_defeated} "
    )
    assert "on a hint" in answer("review --simulations 0", exported(visitor, tmp_path))


@pytest.mark.parametrize(("size", "link"), [("phone", "players=4&level=0.2"), ("desktop", "")])
def test_a_dealt_game_is_played_reviewed_and_kept(arrive, size, link):
    hurry(visitor := arrive(size))
    visitor.open(f"play?deal=5&{link}")
    visitor.start("Deal")
    visitor.play_on_hints()
    result = visitor.prompt
    visitor.confirm()
    expect(visitor.page.get_by_text("No choice was an error.")).to_be_visible()
    visitor.settle()
    assert visitor.page.locator(".outcome h2").inner_text() == result
    assert visitor.page.get_by_text("Harder than").count() == (not link)
    visitor.open("history")
    assert "/1" in visitor.page.locator(".figures").inner_text()


def test_the_keyboard_selects_plays_and_takes_back(arrive):
    (visitor := arrive("desktop")).open("play?deal=7")
    visitor.start("Deal")
    note = visitor.page.locator(".dock .note")
    for key, shown in (("3", "4 damage"), ("4", "differ in rank"), ("3", "shield +5")):
        visitor.page.keyboard.press(key)
        expect(note).to_contain_text(shown)
    for key, prompt in (("Enter", "Discard to pay 5"), ("u", "Your play")):
        visitor.page.keyboard.press(key)
        expect(visitor.page.locator(".prompt")).to_have_text(prompt)
        visitor.settle()
    assert "Jack of Diamonds has 20 health" in visitor.page.locator("#spoken").text_content()


def test_the_bots_moves_can_be_followed_one_by_one(arrive):
    hurry(visitor := arrive())
    visitor.choose("Show the bots' moves", "At a tap")
    visitor.open("play?deal=7&players=2&level=0.45")
    visitor.start("Deal")
    while not visitor.prompt.startswith("Partner 1"):
        visitor.confirm()
    shown = visitor.page.locator(".log li").count()
    visitor.press("Next move")
    assert visitor.page.locator(".log li").count() == shown + 1


@pytest.mark.any_transport
def test_the_daily_deal_and_a_shared_link_give_everyone_the_same_cards(arrive):
    first, second, friend = arrive(), arrive(), arrive()
    for visitor in (first, second):
        visitor.open()
        visitor.page.get_by_role("button", name="Daily deal").click()
    first.press("Game menu")
    first.press("Share this deal")
    friend.page.goto(first.page.locator("#shared").input_value())
    friend.start("Deal")
    hands = []
    for visitor in (first, second, friend):
        expect(cards := visitor.page.locator(".dock .card")).to_have_count(8)
        hands.append([card.get_attribute("aria-label") for card in cards.all()])
    assert hands[0] == hands[1] == hands[2]


def test_a_mistake_can_be_tried_again_before_its_answer_is_seen(arrive):
    review_mistakes(visitor := arrive(), "?move=48")
    expect(visitor.page.locator(".prompt")).to_have_text("Find a better move", timeout=60e3)
    assert "Best" not in visitor.page.locator(".verdict").inner_text()
    visitor.tap(visitor.page.get_by_role("button", name="9 of Diamonds"))
    visitor.confirm()
    expect(visitor.page.locator(".praise")).to_contain_text("Well found!")


def test_a_review_names_its_level_opens_each_mark_and_steps_past_errors(arrive):
    review_mistakes(visitor := arrive())
    page = visitor.page
    note = page.get_by_text("Start is the chance for")
    expect(note).to_contain_text("a regular player with no hints", timeout=60e3)
    for at in range(page.locator(".dot").count()):
        mark = page.locator(".dot").nth(at)
        grade = mark.inner_text()
        mark.tap(force=True)  # Its neighbour may overlap it.
        expect(page.locator(".verdict .grade")).to_have_text(grade)
        visitor.press("Summary")
    visitor.press("Retry mistakes")
    move = int(page.url.rpartition("=")[2])
    visitor.press("Next move")
    assert page.url.endswith(f"move={move + 1}")


@pytest.mark.server_only
@pytest.mark.parametrize(("begin", "card"), [(dealt, "5S"), (seated, "4C")])
def test_the_record_marks_the_moves_that_a_hint_advised(arrive, tmp_path, begin, card):
    visitor = begin(arrive())
    visitor.press("Hint")
    visitor.confirm()
    assert Record.parse(exported(visitor, tmp_path).read_text()).turns[0].hinted
    visitor.press("Close")
    visitor.press("Undo")
    visitor.page.reload()
    play(visitor, card)
    assert not Record.parse(exported(visitor, tmp_path).read_text()).turns[0].hinted
