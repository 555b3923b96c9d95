"""The guided first game, the guide, the coach and its drills."""

from playwright.sync_api import expect

from tests.web.tour import stored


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
