"""Measures following a record: a whole game beside another installation, and one entry."""

import argparse
import random
import statistics
import subprocess
import sys
import time
from dataclasses import replace

from regicide_engine import Deal, Follower, Game, Record, Recorder
from regicide_solver import Limit, Solver

EARLY, LATE, AROUND = 5, 80, 3
"""An entry's cost depends on its move, so each figure is the mean of the moves around it."""
REPEATS = 5
_TIME_REPLAYS = f"""
import sys, time, timeit
from regicide_engine import Record
for text in sys.stdin.read().split("\\f"):
    print(min(timeit.repeat(Record.parse(text).position, timer=time.process_time, number=1,
                            repeat={REPEATS})))
"""


def game_of(solver: Solver, players: int, rng: random.Random) -> Record:
    """A game of the solver's, up to its last move."""
    recorder = Recorder(Game(Deal(rng.getrandbits(32)), players=players))
    while not recorder.game.is_over:
        advice = solver.recommend(recorder.game.position(), limit=Limit(simulations=1), seed=0)
        recorder.play(advice.recommendations[0].move)
    return replace(recorder.record, turns=recorder.record.turns[:-1], lost=False)


def replay_millis(python: str, records: list[Record]) -> float:
    texts = "\f".join(map(str, records))
    times = subprocess.check_output([python, "-I", "-c", _TIME_REPLAYS], input=texts, text=True)
    return 1000 * statistics.mean(map(float, times.split()))


def entry_millis(record: Record, move: int) -> float:
    """From the entry to the answers that a front end asks for."""
    times = []
    for at in range(move - AROUND, move + AROUND + 1):
        follower, tries = Follower(replace(record, turns=record.turns[:at])), []
        for _ in range(REPEATS):
            started = time.process_time()
            follower.enter(record.turns[at])
            _ = follower.needs, follower.outcome, follower.position(), follower.legal_moves()
            tries.append(time.process_time() - started)
            follower.undo()
        times.append(min(tries))
    return 1000 * statistics.mean(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="PYTHON", help="the other installation's interpreter")
    parser.add_argument("--games", type=int, default=10, help="at each table size")
    args = parser.parse_args()
    solver, rng = Solver(), random.Random(0)
    for players in range(1, 5):
        records = [game_of(solver, players, rng) for _ in range(args.games)]
        whole = replay_millis(sys.executable, records)
        line = f"{players} players: "
        if long := [record for record in records if len(record.turns) > LATE + AROUND]:
            for at in (EARLY, LATE):
                line += f"entry {at} {statistics.mean(entry_millis(r, at) for r in long):.2f} ms, "
        line += f"whole game {whole:.1f} ms"
        if args.baseline:
            baseline = replay_millis(args.baseline, records)
            line += f", {whole / baseline:.2f} of the baseline's {baseline:.1f} ms"
        print(f"{line} (CPU time)")


if __name__ == "__main__":
    main()
