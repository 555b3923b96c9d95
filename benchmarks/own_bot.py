"""A bot's speed in the arena, against a bare loop over `Game` on the same deals.

Both are whole processes, start-up included, timed by the processor time that they use.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MANUAL = Path(__file__).parent.parent / "docs/arena.md"
FIRST_MOVE = "def choose(position, moves):\n    return moves[0]\n"
BARE_LOOP = """
from bot import choose
from regicide_engine import Deal, Game
for seed in range(1, {games} + 1):
    game = Game(Deal(seed))
    while moves := game.legal_moves():
        game.play(choose(game.position(), moves))
"""


def manual_bot() -> str:
    (source,) = re.findall(r"^```python\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)
    return str(source)


def processor_seconds(*command: str | Path, folder: str | None = None, **variables: str) -> float:
    before = os.times()
    subprocess.run(command, cwd=folder, env=os.environ | variables, check=True, capture_output=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="(default: %(default)s)")
    games = parser.parse_args().games
    bots = ("the manual's bot", manual_bot(), games), ("the first move", FIRST_MOVE, 10 * games)
    for name, source, count in bots:
        arena = "-m", "regicide_cli", "arena", "--method", "bot:choose", "--games", str(count)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "bot.py").write_text(source)
            bare, inside = (
                processor_seconds(sys.executable, *words, folder=folder)
                for words in (("-c", BARE_LOOP.format(games=count)), arena)
            )
        print(f"{name}: {count / inside:.0f} games a second, {bare / inside:.2f} of a bare loop's")


if __name__ == "__main__":
    main()
