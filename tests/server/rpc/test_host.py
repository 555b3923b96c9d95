"""The example that hosts a game, with each player in a browser of their own."""

import json
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from regicide_engine import Deal, Game
from regicide_service.wire.game import read_move
from tests import ROOT
from tests.browser import chromium
from tests.server.support import running
from tests.server.test_referee import play

SEED = 918273645546372819
NAMES = ["Ann", "<b>Bo</b>", "Cy"]


@contextmanager
def hosted(*seats):
    """Each person's link."""
    with running() as served:
        flags = ["--server", served.server.address, "--port=0", f"--seed={SEED}"]
        command = [sys.executable, ROOT / "examples/clients/host.py", *seats, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
            try:
                yield [host.stdout.readline().split()[-1] for name in seats if name != "bot"]
            finally:
                host.terminate()


def joined(browser, link):
    """A page, and the responses that it gets."""
    page, responses = browser.new_context().new_page(), []
    page.on("requestfinished", lambda request: responses.append(request.response()))
    page.goto(link)
    return page, responses


def assert_only_its_own(text, seat, hands_by_move):
    assert str(SEED) not in text
    if text.startswith("{") and "result" not in (view := json.loads(text))["status"]:
        hands, state = hands_by_move[len(view.get("moves", []))], view["status"]["state"]
        assert state.get("hand", []) == list(map(str, hands[seat]))
        assert not any("knownCards" in partner for partner in state["partners"])


def test_three_browsers_finish_a_game_and_each_sees_only_its_own_cards():
    game, moves = Game(Deal(SEED), players=3), []
    with hosted(*NAMES) as links, chromium() as browser:
        pages, responses = zip(*(joined(browser, link) for link in links), strict=True)
        expect(pages[2].locator("#piles")).to_contain_text("<b>Bo</b> holds 6")
        out_of_turn = pages[1].request.post(f"{links[1]}/0", data={"text": "yield"})
        assert (out_of_turn.status, pages[1].request.get(f"{links[1]}x/0").status) == (409, 404)
        hands_by_move = [game.hands]
        while not game.is_over:
            table = {"deal": {"seed": SEED}, "players": 3, "people": range(3), "moves": moves}
            moves.append(play(**table, viewer=game.seat).status.legal_moves[0].move)
            expect(pages[game.seat].locator("li")).to_have_count(len(moves) - 1)
            pages[game.seat].get_by_role("button").first.click()
            game.play(read_move(moves[-1]))
            hands_by_move.append(game.hands)
        for seat, page in enumerate(pages):
            expect(page.locator("h1")).to_contain_text(f"Lost with {game.enemies_defeated} of 12")
            assert len(responses[seat]) > 3
            for response in responses[seat]:
                assert_only_its_own(response.text(), seat, hands_by_move)
