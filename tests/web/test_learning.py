"""The guided first game, the guide, the coach and its drills."""

import json
import re

import pytest
from playwright.sync_api import expect

from regicide_engine import Deal, Game, MoveKind, Recorder
from regicide_solver.guide.text import load_guide
from regicide_solver.models import model_players
from tests.web.tour import MISTAKES, backup, bring_in, dealt, hurry, play, stored

DRILLS = {"version": 1, "games": [], "drills": [{"id": "a1", "streak": 2, "due": 20_820}]}
"""Version 1 of the drills' progress, in a backup."""


def beginners_game(folder, seed):
    recorder, choose = Recorder(game := Game(Deal(seed))), model_players(0.05, seed)
    while not game.is_over:
        recorder.play(choose(game.position(), 0))
    (path := folder / f"{seed}.txt").write_text(str(recorder.record))
    return path


def play_on(visitor):
    """Checks that the new game starts with the cards that were in sight."""
    sight = visitor.page.locator(".enemy .facts, .dock .hand")
    before = sight.all_inner_texts()
    visitor.press("Play on from here")
    visitor.page.locator("game-screen").wait_for()
    visitor.settle()
    assert sight.all_inner_texts() == before


def test_the_first_game_does_what_its_lessons_say_and_goes_on(arrive):
    (visitor := arrive()).open()
    visitor.start("Learn to play", exact=False)
    page = visitor.page
    visitor.tap(page.get_by_role("button", name="2 of Diamonds"))
    expect(page.locator(".dock .primary")).to_be_disabled()
    page.keyboard.press("Escape")
    claims = (
        "shield +7, pay 3",
        "Pays 3",
        "draws 3, pay 3",
        "Pays 4",
        "8 damage, exact kill",
        "shield +10, heals",
        "10 damage, exact kill, Clubs blocked, draws",
    )
    for claim in claims:
        for card in page.locator(".dock .marked").all():
            visitor.tap(card)
        expect(page.locator(".dock .note")).to_contain_text(claim)
        visitor.confirm()
    expect(page.locator(".lesson")).to_contain_text("Ten royals to go")
    expect(page.locator(".dock").get_by_role("button", name="Jack of Hearts")).to_be_visible()
    visitor.press("Hint")
    visitor.confirm()
    assert len(stored(visitor)[0]["deal"]["moves"]) == len(claims) + 1


def test_each_maxim_has_its_worth_and_a_position_to_try_and_play_on_from(arrive):
    maxims = [maxim for section in load_guide().sections for maxim in section.maxims]
    maxim = next(each for each in maxims if each.answer.kind is MoveKind.PLAY)
    (visitor := arrive()).open("guide")
    page = visitor.page
    worths = [
        f"Worth {100 * each.worth.value:.1f} points".replace("-", "\u2212") for each in maxims
    ]
    expect(page.locator(".finding footer")).to_contain_text(worths)
    page.get_by_role("link", name=f"Try it: {maxim.title}").click()
    visitor.tap_cards(maxim.answer.cards)
    visitor.confirm()
    assert visitor.prompt == "Solved"
    play_on(visitor)


@pytest.mark.server_only
def test_the_coach_names_habits_with_examples_and_studies_each_game_once(arrive, tmp_path):
    visitor, studied = arrive(), []
    page = visitor.page
    page.on("request", lambda sent: sent.url.endswith("/StudyGame") and studied.append(sent))
    for seeds, total in ((range(100, 104), 4), (range(104, 106), 6)):
        bring_in(visitor, *(beginners_game(tmp_path, seed) for seed in seeds))
        visitor.open("coach")
        page.reload()
        visitor.settle()
        assert len(studied) == total
        assert bool(page.locator(".habit").count()) == (total > 4)
    habit = page.locator(".habit h2").first.inner_text()
    page.locator(".habit .entry").first.click()
    visitor.press("Answer")
    expect(page.locator(".finding h3")).to_have_text(habit)


def test_an_own_error_is_drilled_and_comes_back_when_it_is_due(arrive, tmp_path):
    page = (visitor := arrive()).page
    (path := tmp_path / "drills.json").write_text(json.dumps(DRILLS))
    bring_in(visitor, MISTAKES, path)
    visitor.open("coach")
    tile = page.get_by_role("link", name="Drills")
    due = tile.inner_text()
    tile.click()
    expect(page.locator(".top small")).to_contain_text("From Two Kings short")
    visitor.press("Answer")
    play_on(visitor)
    visitor.open("coach")
    assert tile.inner_text() != due
    drills = json.loads(backup(visitor, path).read_text())["drills"]
    assert len(drills) == 2
    assert DRILLS["drills"][0] in drills
    page.clock.set_fixed_time(page.evaluate("() => Date.now() / 1000") + 86_400)
    visitor.open("coach")
    assert tile.inner_text() == due


@pytest.mark.server_only
def test_a_wrong_try_is_told_why_it_fails(arrive):
    bring_in(visitor := arrive(), MISTAKES)
    with visitor.page.expect_response("**/StudyGame") as studied:
        visitor.open("coach")
    error = next(
        each for each in studied.value.json()["notes"]["errors"] if "cards" in each["played"]
    )
    visitor.open(f"drills?game={stored(visitor)[0]['id']}&move={error.get('turn', 0) + 1}")
    with visitor.page.expect_response("**/TryPuzzle") as tried:
        play(visitor, " ".join(error["played"]["cards"]))
    expect(visitor.page.locator(".verdict h2")).to_contain_text("Not quite")
    expect(visitor.page.locator(".verdict p")).to_contain_text(
        tried.value.json()["sentence"].split()[0]
    )
    assert visitor.prompt.startswith("Find the best")


@pytest.mark.server_only
def test_any_move_of_a_review_can_be_shared_and_played_on_from(arrive):
    hurry(visitor := arrive())
    bring_in(visitor, MISTAKES)
    dealt(visitor).play_on_hints(4)
    for game in stored(visitor):
        visitor.open(f"review/{game['id']}?move=3")
        visitor.press("Share this move")
        expect(visitor.page.locator("#shared")).to_have_value(re.compile(r"/shared/\S+\?move=3$"))
        visitor.press("Close")
        play_on(visitor)
        visitor.play_on_hints(1)
        assert game in stored(visitor)
