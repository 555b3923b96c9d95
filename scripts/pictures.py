"""Redraw the README's pictures from the output of real commands. Needs Chromium on PATH."""

import html
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
HINT = 'hint --hand "2C 9D QS" --enemy KH --health 22 --shield 5 --tavern 14 --jesters 1'
REVIEW = "review examples/records/solo.txt --html -"
REPEATABLE = "--simulations 1500 --seed 1"
REVIEW_WINDOW = (1040, 1150)
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSER_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --hide-scrollbars "
    "--host-resolver-rules='MAP * ~NOTFOUND'"
)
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


def photograph(page: str, picture: Path) -> None:
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser is None:
        sys.exit(f"none of {', '.join(BROWSERS)} is on PATH")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source = Path(folder, "review.html")
        source.write_text(page, encoding="utf-8")
        command = [
            browser,
            *shlex.split(BROWSER_FLAGS),
            *as_root,
            f"--user-data-dir={folder}/profile",
        ]
        command += ["--window-size={},{}".format(*REVIEW_WINDOW), f"--screenshot={picture}"]
        subprocess.run([*command, source.as_uri()], check=True, capture_output=True)


def main() -> None:
    (IMAGES / "hint.svg").write_text(terminal_picture(HINT, output_of(HINT)), encoding="utf-8")
    photograph(output_of(REVIEW), IMAGES / "review.png")


if __name__ == "__main__":
    main()
