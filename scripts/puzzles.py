"""Makes the shipped puzzles from the errors of regular model players."""

import argparse
from collections import Counter
from collections.abc import Iterator

from regicide_engine import Deal, Game, Move, Position
from regicide_solver import Solver
from regicide_solver.coach.bank import BANK, format_bank
from regicide_solver.coach.examiner import Examiner, row_of
from regicide_solver.coach.puzzle import Puzzle
from regicide_solver.coach.setter import Standard, examined, example_of
from regicide_solver.coach.slips import find_slip
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.models import model_players
from regicide_solver.reasons.themes import THEMES
from regicide_solver.theme import Theme

_FIRST_SEED = 1 << 42
_WANTED = {True: 22, False: 10}
"""Of each theme, in solo and with partners."""
_STANDARDS = (Standard(200, 0.05), Standard(1500, 0.06), Standard(8000, 0.06))
"""Each search has its own seed, and all must agree on the answers."""
_REGULAR, _POLLED = NAMED_LEVELS["regular"], 12
_LEAST_GAP = 0.05
"""In the chance to win, so that no puzzle is only about a medal."""


def choices(players: int, seed: int) -> Iterator[tuple[Position, Move]]:
    """Those of a table of regular players."""
    game, bot = Game(Deal(seed), players=players), model_players(_REGULAR, seed)
    while not game.is_over:
        move = bot(position := game.position(), game.seat)
        if len(game.legal_moves()) > 2:
            yield position, move
        game.play(move)


def candidates(solver: Solver, position: Position, played: Move) -> Iterator[Puzzle]:
    examiner = Examiner(solver)
    glance = examiner.search(position, 0, top=1, include=(played,))
    gap = glance.recommendations[0].win_probability - row_of(played, glance).win_probability
    if gap >= _LEAST_GAP and (slip := find_slip(examiner, position, played)):
        themes = dict.fromkeys(THEMES[idea] for idea in slip.ideas())
        yield from filter(None, (example_of(slip, theme) for theme in themes))


def is_hard(puzzle: Puzzle) -> bool:
    """Whether at least half of some other regular players get it wrong."""
    moves = [model_players(_REGULAR, _FIRST_SEED - n)(puzzle.position, 0) for n in range(_POLLED)]
    return sum(move in puzzle.answers for move in moves) <= _POLLED / 2


def confirmed(solver: Solver, puzzle: Puzzle) -> Puzzle | None:
    for seed, standard in enumerate(_STANDARDS, 1):
        found = examined(Examiner(solver, seed=seed), puzzle, standard)
        if not found or not found.is_clear or (seed > 1 and {*found.answers} != {*puzzle.answers}):
            return None
        if not is_hard(puzzle := found):
            return None
    return puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="the most to play")
    solver, puzzles, made = Solver(), [], Counter[tuple[Theme, bool]]()
    for seed in range(_FIRST_SEED, _FIRST_SEED + parser.parse_args().games):
        players = (1, 2, 1, 3, 1, 4)[seed % 6]
        is_solo = players == 1
        wanted = [theme for theme in Theme if made[theme, is_solo] < _WANTED[is_solo]]
        for position, played in choices(players, seed) if wanted else ():
            fitting = (p for p in candidates(solver, position, played) if p.theme in wanted)
            if (first := next(fitting, None)) and (puzzle := confirmed(solver, first)):
                puzzles.append(puzzle)
                made[puzzle.theme, is_solo] += 1
                break  # A second from the same game may be much like it.
    BANK.write_text(format_bank(puzzles), encoding="utf-8")
    for theme in Theme:
        print(f"{theme.title}: {made[theme, True]} solo, {made[theme, False]} with partners")


if __name__ == "__main__":
    main()
