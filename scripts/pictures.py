"""Redraw the README's pictures from the output of real commands. Needs Chromium on PATH."""

import base64
import html
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize

from regicide_engine import Deal, Game, Recorder
from scripts.browser import served_page
from scripts.page_driver import visit

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
HINT = 'hint --hand "2C 9D QS" --enemy KH --health 22 --shield 5 --tavern 14 --jesters 1'
RECORD = "examples/records/solo.txt"
REPEATABLE = "--simulations 1500 --seed 1"
REVIEW_WINDOW: ViewportSize = {"width": 1040, "height": 1150}
PHONES_WINDOW: ViewportSize = {"width": 1224, "height": 862}
MOVES_BEFORE_THE_PICTURE = 8
COLOURS = ("#e8e6e1", "#82aef0")
"""Of the output, and of the command."""
CHARACTER_WIDTH, LINE_HEIGHT, MARGIN = 8.43, 19, 18
"""In pixels, for a 14-pixel monospace font."""


def output_of(command: str) -> str:
    words = [sys.executable, "-m", "regicide_cli", *shlex.split(f"{command} {REPEATABLE}")]
    return subprocess.run(words, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def terminal_picture(command: str, output: str) -> str:
    """An SVG of a terminal that has just run the command."""
    typed = [f"$ regicide {command} \\", f"    {REPEATABLE}"]
    lines = [*typed, *output.splitlines()]
    width = round(max(map(len, lines)) * CHARACTER_WIDTH) + 2 * MARGIN
    height = len(lines) * LINE_HEIGHT + 2 * MARGIN
    rows = (
        f'<text x="{MARGIN}" y="{MARGIN + 14 + at * LINE_HEIGHT}" xml:space="preserve" '
        f'fill="{COLOURS[at < len(typed)]}" style="white-space:pre">{html.escape(line)}</text>\n'
        for at, line in enumerate(lines)
        if line
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="14" '
        'font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#1f2228"/>\n{"".join(rows)}</svg>\n'
    )


def phone_screens(browser: Browser, url: str) -> Iterator[bytes]:
    """Home, a hint at the table, and a review in the dark theme."""
    visitor = visit(browser, url)
    visitor.open()
    yield visitor.page.screenshot()
    visitor.open("settings")
    visitor.choose("Hints", "Always")
    visitor.open("table")
    visitor.start("Start")
    recorder = Recorder(Game(Deal(7)))
    visitor.enter_opening(recorder.game)
    for _ in range(MOVES_BEFORE_THE_PICTURE):
        visitor.follow_turn(recorder)
    yield visitor.page.screenshot(animations="disabled")
    visitor = visit(browser, url, dark=True)
    visitor.open("history")
    visitor.page.locator("input[type=file]").set_input_files(ROOT / RECORD)
    visitor.page.get_by_role("button", name="More for").click()
    visitor.page.get_by_role("button", name="Review").click()
    visitor.page.get_by_role("button", name="Retry mistakes").wait_for()
    visitor.settle()
    visitor.page.locator(".toast").wait_for(state="hidden")
    yield visitor.page.screenshot(animations="disabled")


def side_by_side(pictures: Iterable[bytes]) -> str:
    sources = (f"data:image/png;base64,{base64.b64encode(each).decode()}" for each in pictures)
    style = "margin: 8px; border: 1px solid #888; border-radius: 18px"
    images = "".join(f'<img style="{style}" src="{source}">' for source in sources)
    return f'<body style="margin: 0; display: flex; align-items: start">{images}'


def photograph(browser: Browser, markup: str, window: ViewportSize, name: str) -> None:
    page = browser.new_page(viewport=window)
    page.set_content(markup)
    page.screenshot(path=IMAGES / name, omit_background=True)


def main() -> None:
    (IMAGES / "hint.svg").write_text(terminal_picture(HINT, output_of(HINT)), encoding="utf-8")
    with served_page() as (browser, url):
        photograph(browser, output_of(f"review {RECORD} --html -"), REVIEW_WINDOW, "review.png")
        photograph(browser, side_by_side(phone_screens(browser, url)), PHONES_WINDOW, "page.png")


if __name__ == "__main__":
    main()
