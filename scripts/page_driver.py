"""Uses the page as a person does, for its tests, its benchmark and its pictures."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from playwright.sync_api import Browser, Locator, Page, ViewportSize

from regicide_engine import Card, Game, Move, MoveKind, Recorder, Turn
from regicide_engine.cards import JESTER, SUIT_NAMES
from regicide_engine.kernel.constants import RANKS

SIZES: dict[str, ViewportSize] = {
    "narrow": {"width": 320, "height": 568},
    "phone": {"width": 390, "height": 844},
    "desktop": {"width": 1280, "height": 800},
}
PATIENCE_MILLIS = 60_000
_RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_SETTLED = """() => document.querySelector("#screen > *")
  && !document.querySelector('#screen [aria-busy="true"], #screen [role="progressbar"]')"""


def card_name(card: Card) -> str:
    rank = str(card)[:-1]
    if card == JESTER:
        return "Jester"
    return f"{_RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[card // RANKS]}"


def visit(browser: Browser, url: str, size: str = "phone", *, dark: bool = False) -> "Visitor":
    """With a browser store of their own."""
    context = browser.new_context(
        viewport=SIZES[size], has_touch=size != "desktop", color_scheme="dark" if dark else "light"
    )
    context.set_default_timeout(PATIENCE_MILLIS)
    return Visitor(context.new_page(), url)


class Visitor:
    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url, self.taps = page, url, 0
        self.faults: list[str] = []
        """Exceptions of the page's scripts, and breaches of its content policy."""
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: self._note(line.text))

    def _note(self, text: str) -> None:
        if "Content Security Policy" in text or "Trusted" in text:
            self.faults.append(text)

    def open(self, path: str = "") -> None:
        self.page.goto(f"{self.url}/#/{path}")
        self.settle()

    def settle(self) -> None:
        """Waits until nothing is being asked of the server."""
        self.page.wait_for_function(_SETTLED)

    def tap(self, target: Locator) -> None:
        self.taps += 1
        self.page.mouse.move(0, 0)  # Or the page takes a quick click for half of a double one.
        target.and_(self.page.locator(':not([aria-disabled="true"])')).first.click()

    def press(self, name: str) -> None:
        self.tap(self.page.get_by_role("button", name=name, exact=True))
        self.settle()

    def choose(self, field: str, option: str) -> None:
        self.page.get_by_role("group", name=field).get_by_label(option, exact=True).check()

    def start(self, button: str, *, exact: bool = True) -> None:
        """Leaves a form for its game."""
        self.tap(self.page.get_by_role("button", name=button, exact=exact))
        self.page.locator(".dock").wait_for()
        self.settle()

    def confirm(self) -> None:
        self.tap(self.page.locator(".dock .primary"))
        self.settle()

    def tap_cards(self, cards: Iterable[Card]) -> None:
        for card in cards:
            label = f'[aria-label^="{card_name(card)}"][aria-pressed="false"]'
            self.tap(self.page.locator(f".dock button.card{label}"))
            self.settle()

    @property
    def prompt(self) -> str:
        return self.page.locator(".dock .prompt").inner_text()

    @property
    def is_over(self) -> bool:
        return self.page.locator("section.result").count() > 0

    def play_on_hints(self, moves: int = 1000) -> None:
        """In a dealt game whose hints are always on."""
        while moves and not self.is_over:
            self.confirm()
            moves -= 1

    def enter_opening(self, game: Game) -> None:
        self.tap_cards([*game.position().hand, game.position().enemy])

    def hinted_move(self, game: Game) -> Move:
        """The move that the main button offers, as a person reads it."""
        pips = self.page.locator(".dock .primary .pip").all()
        cards = Counter(pip.get_attribute("aria-label") for pip in pips)
        words = self.page.locator(".dock .primary").inner_text()
        seat = re.search(r"partner (\d)", words)
        if words.startswith("Discard"):  # It may have a card to spare.
            hand = game.position().hand
            return Move(MoveKind.DISCARD, tuple(c for c in hand if card_name(c) in cards))
        return next(
            move
            for move in game.legal_moves()
            if Counter(map(card_name, move.cards)) == cards
            and move.kind.name.startswith(words.split()[0].upper())
            and move.next_player == (int(seat[1]) if seat else 0)
        )

    def enter_move(self, move: Move, seat: int, names: Sequence[str]) -> None:
        """`names` are those that the page gives the seats."""
        if move.kind is MoveKind.YIELD:
            self.press("Yield")
        self.tap_cards(move.cards)
        if move.kind is MoveKind.PLAY and move.cards == (JESTER,):
            self.choose("Who goes next", names[(seat + move.next_player) % len(names)])
        self.confirm()

    def enter_facts(self, turn: Turn) -> None:
        """Only those that the page asks for."""
        for card in (*turn.drawn, turn.revealed):
            if card is not None:
                self._answer(card)

    def _answer(self, card: Card) -> None:
        label = f'[aria-label="{card_name(card)}"][aria-pressed="false"]'
        asks = self.page.locator(".dock .primary", has_text="to go").count()
        if asks and self.page.locator(f".dock button.card{label}").count():
            self.tap_cards([card])

    def follow_turn(self, recorder: Recorder, partners_move: Move | None = None) -> None:
        """Makes a move with the real cards, and enters it: the hint's, or a partner's."""
        game = recorder.game
        move = partners_move or self.hinted_move(game)
        if partners_move:
            partners = (f"Partner {seat}" for seat in range(1, len(game.hands)))
            self.enter_move(move, game.seat, ("You", *partners))
        else:
            self.confirm()
        recorder.play(move)
        self.enter_facts(recorder.record.turns[-1])
