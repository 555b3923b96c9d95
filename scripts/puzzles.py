"""Makes the shipped puzzles from self-play. Most are ones that regular players get wrong."""

import argparse
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from regicide_engine import Card, Deal, Game, Move, MoveKind, Position
from regicide_solver import Solver
from regicide_solver.coach.bank import BANK, format_bank
from regicide_solver.coach.examiner import Examiner
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.setter import AS_GOOD, Standard, examined, example_of, is_the_idea
from regicide_solver.coach.slips import find_slip
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players
from regicide_solver.reasons.themes import THEMES
from regicide_solver.theme import Theme

_FIRST_SEED = 1 << 42
_TABLES, _LEVELS = (1, 2, 1, 3, 1, 1, 4, 1), (0.2, 0.45, 0.75)
_HARD, _EASY = {True: 32, False: 14}, {True: 5, False: 1}
"""The most of each theme, in solo and with partners. Models seldom neglect some themes."""
_STANDARDS = (Standard(200, 0.04), Standard(1200, 0.05), Standard(5000, 0.05))
"""Each search has its own seed, and all must agree on the answers."""
_REGULAR, _POLLED, _LEAST_WRONG = NAMED_LEVELS["regular"], 12, 6
_LOW_HAND = 4
_LEAST_GAP = 0.045
"""In the chance to win, so that no puzzle is only about a medal."""


class Kind(NamedTuple):
    theme: Theme
    is_solo: bool
    is_hard: bool

    @property
    def most(self) -> int:
        return (_HARD if self.is_hard else _EASY)[self.is_solo]


def positions(players: int, seed: int) -> Iterator[Position]:
    """Those of a game of model players that have a real choice."""
    game = Game(Deal(seed), players=players)
    bot = model_players(_LEVELS[seed % len(_LEVELS)], seed)
    while not game.is_over:
        position = game.position()
        if len(game.legal_moves()) > 2:
            yield position
        game.play(bot(position, game.seat))


def wrong_moves(position: Position, answers: Collection[Move]) -> Counter[Move]:
    """Those of some regular players."""
    moves = (model_players(_REGULAR, _FIRST_SEED - n)(position, 0) for n in range(1, _POLLED + 1))
    return Counter(move for move in moves if move not in answers)


def kind_of(puzzle: Puzzle) -> Kind:
    is_hard = wrong_moves(puzzle.position, puzzle.answers).total() >= _LEAST_WRONG
    return Kind(puzzle.theme, puzzle.position.players == 1, is_hard)


def candidates(solver: Solver, position: Position) -> Iterator[tuple[Puzzle, Kind]]:
    """By the network's view of the position. Models never flip early, but people do."""
    examiner = Examiner(solver)
    rows = examiner.search(position, 0, top=4).recommendations
    behind = {row.move: rows[0].win_probability - row.win_probability for row in rows}
    answers = [move for move in behind if behind[move] <= AS_GOOD]
    if min((behind[move] for move in behind if move not in answers), default=0) < _LEAST_GAP:
        return
    wrong, flip = wrong_moves(position, answers), Move(MoveKind.FLIP_JESTER)
    may_flip = len(position.hand) <= _LOW_HAND and flip in position.legal_moves()
    for played in [*wrong, *[flip] * may_flip]:
        if slip := find_slip(examiner, position, played):
            for theme in dict.fromkeys(THEMES[idea] for idea in slip.ideas()):
                if (example := example_of(slip, theme)) and is_the_idea(slip.good, slip.bad, theme):
                    yield example, Kind(theme, position.players == 1, wrong.total() >= _LEAST_WRONG)


def confirmed(solver: Solver, puzzle: Puzzle) -> Puzzle | None:
    for seed, standard in enumerate(_STANDARDS, 1):
        found = examined(Examiner(solver, seed=seed), puzzle, standard)
        if not found or not found.is_clear or (seed > 1 and {*found.answers} != {*puzzle.answers}):
            return None
        puzzle = found
    return puzzle


def puzzles_of(solver: Solver, seed: int, made: Counter[Kind]) -> Iterable[Puzzle]:
    """At most one for each enemy, since a second may be much like it."""
    found: dict[Card, Puzzle] = {}
    for position in positions(_TABLES[seed % len(_TABLES)], seed):
        wanted = (each for each, kind in candidates(solver, position) if made[kind] < kind.most)
        example = None if position.enemy in found else next(wanted, None)
        puzzle = example and confirmed(solver, example)
        if puzzle and made[kind := kind_of(puzzle)] < kind.most:
            found[position.enemy] = puzzle
            made[kind] += 1
    return found.values()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1400, help="to look for puzzles in")
    seeds = range(_FIRST_SEED, _FIRST_SEED + parser.parse_args().games)
    solver, made = Solver(), Counter[Kind]()
    with BANK.open("w", encoding="utf-8", newline="\n", buffering=1) as file:
        for seed in seeds:
            file.write(format_bank(puzzles_of(solver, seed, made)))
    for theme in Theme:
        count = sum(made[kind] for kind in made if kind.theme is theme)
        print(f"{theme.title}: {count}")


if __name__ == "__main__":
    main()
