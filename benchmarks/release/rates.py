"""Win rates. Each side plays in a process of its own, and luck is weighed here."""

import json
import random
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from benchmarks.cells import gain, percent
from benchmarks.release.checkouts import Checkout
from regicide_engine import Move, Position
from regicide_solver import Objective
from regicide_solver.arena.games import Result, Table, at_random, play_game
from regicide_solver.stats import mean_interval

_PLAY_GAMES = """
import random, sys, time
time.perf_counter = time.process_time  # So that other work on the machine costs no side its time.
from regicide_engine import Deal, Game
from regicide_solver import Limit, Objective, Solver
from regicide_solver.models import model_players
solver = Solver()
solver.warm_up()
for line in sys.stdin:
    seed, millis, players, for_gold, by_turns = map(int, line.split())
    game, dice, chosen = Game(Deal(seed), players=players), random.Random(seed), []
    objective = Objective.GOLD if for_gold else Objective.WIN
    while not (for_gold and game.jesters_used) and (moves := game.legal_moves()):
        if len(moves) > 1 and by_turns and len(chosen) % 2:
            moves = [model_players(0.45, seed)(game.position(), game.seat)]
            chosen.append(str(moves[0]))
        elif len(moves) > 1:
            advice = solver.recommend(game.position(), limit=Limit(millis=millis),
                                      top=3 if by_turns else 1, objective=objective,
                                      seed=dice.getrandbits(64))
            moves = [advice.recommendations[0].move]
            chosen.append(str(moves[0]))
        game.play(moves[0])
    print(";".join(chosen), flush=True)
"""

Player = Callable[[int, "Line"], str]
"""From a deal's seed to the moves chosen."""
Games = dict[int, Result]


class Line(NamedTuple):
    side: str
    millis: int
    players: int
    for_gold: bool
    by_turns: bool
    """A regular player makes every second choice, and takes a hint at the others."""

    def __str__(self) -> str:
        return self.side


def play(
    sides: Mapping[str, Checkout], lines: Sequence[Line], seeds: range, threads: int, path: Path
) -> dict[Line, Games]:
    """Deal by deal, so that the machine's moods fall on all lines alike. The file resumes a run."""
    rows = list(map(json.loads, path.read_text().splitlines())) if path.exists() else []
    moves = {(Line(*line), seed): chosen for *line, seed, chosen in rows}
    wanted = [(line, seed) for seed in seeds for line in lines]
    with ExitStack() as stack, path.open("a", buffering=1) as file:
        idle: SimpleQueue[dict[str, Player]] = SimpleQueue()
        for _ in range(threads):
            idle.put({name: stack.enter_context(_player(side)) for name, side in sides.items()})

        def chosen_in(game: tuple[Line, int]) -> str:
            (line, seed), players = game, idle.get()
            try:
                return players[line.side](seed, line)
            finally:
                idle.put(players)

        missing = [game for game in wanted if game not in moves]
        pool = stack.enter_context(ThreadPoolExecutor(threads))
        for (line, seed), chosen in zip(missing, pool.map(chosen_in, missing), strict=True):
            moves[line, seed] = chosen
            print(json.dumps([*line, seed, chosen]), file=file)
    return {
        line: {seed: _replayed(moves[line, seed], line, seed) for seed in seeds} for line in lines
    }


@contextmanager
def _player(checkout: Checkout) -> Iterator[Player]:
    command, pipe = (checkout.python, "-I", "-c", _PLAY_GAMES), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as child:

        def chosen_in(seed: int, line: Line) -> str:
            assert child.stdout is not None
            print(seed, *map(int, line[1:]), file=child.stdin, flush=True)
            return str(next(child.stdout)).strip()

        yield chosen_in


def _replayed(chosen: str, line: Line, seed: int) -> Result:
    """Once Gold is missed, the moves no longer matter."""
    moves = map(Move.parse, chosen.split(";"))

    def next_move(position: Position, objective: Objective, dice: random.Random) -> Move:
        return next(moves, None) or at_random(position, objective, dice)

    objective = Objective.GOLD if line.for_gold else Objective.WIN
    return play_game(
        next_move, Table(players=line.players, objective=objective, weighs_luck=True), seed
    )


def describe(line: Line, games: Games) -> str:
    plain = mean_interval([game.won for game in games.values()])
    adjusted = mean_interval([game.adjusted for game in games.values()])
    return f"{line}: {len(games):,} games, {percent(plain)}, luck-adjusted {percent(adjusted)}"


def describe_gap(first: Line, second: Line, games: Mapping[Line, Games]) -> str:
    pairs = [(game, games[second][seed]) for seed, game in games[first].items()]
    plain = _points([own.won - other.won for own, other in pairs])
    adjusted = _points([own.adjusted - other.adjusted for own, other in pairs])
    return f"{first} against {second}: {plain} points, luck-adjusted {adjusted}"


def _points(gaps: Sequence[float]) -> str:
    return gain(mean_interval(gaps), digits=2)
