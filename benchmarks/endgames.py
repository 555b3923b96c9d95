"""Checks default hints against a plain expectimax, on solo endgames that are left to luck."""

import argparse
import random
from collections.abc import Iterator
from itertools import islice
from statistics import fmean

from benchmarks.expectimax import KINGS, Expectimax, TooLargeError, moves, state_of
from regicide_engine import Card, Layer, Move, Position
from regicide_solver import Solver

DECK = [Card(index) for index in range(52)]


def random_endgame(dice: random.Random) -> Position:
    """A Diamond brings in luck. In half, most cards lie on the table, so that heals stay small."""
    kings = dice.sample(sorted(KINGS), dice.choice([1, 1, 2]))
    diamond = Card.parse(f"{dice.randint(1, 5)}D")
    cards = [card for card in DECK if card not in (*kings, diamond)]
    dice.shuffle(cards)
    hand, top, bottom, discard = (
        tuple(cards.pop() for _ in range(dice.randint(least, most)))
        for least, most in ((0, 3), (0, 7), (0, 3), (0, 5))
    )
    on_table = dice.random() < 0.5
    return Position(
        hand=(diamond, *hand),
        enemy=kings[0],
        tavern=tuple(Layer(size=len(layer), cards=layer) for layer in (top, bottom)),
        discard=discard if on_table else (*discard, *cards),
        table=tuple(cards) if on_table else (),
        damage=dice.randint(0, 25),
        shield=dice.randint(8, 20),
        jesters_left=dice.choice([0, 0, 0, 0, 1, 2]),
    )


def solved_endgames(
    seed: int, most_positions: int, per_jester: float = 0.0
) -> Iterator[tuple[Position, dict[Move, float]]]:
    """Endgames that are small enough, each with the true value of every move."""
    dice = random.Random(seed)
    while True:
        position, plain = random_endgame(dice), Expectimax(most_positions, per_jester)
        state = state_of(position)
        try:
            yield position, {move: plain.after(state, move) for move in moves(state)}
        except TooLargeError:
            continue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endgames", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--most-positions", type=int, default=5_000, help="of one endgame")
    args, solver, errors, losses = parser.parse_args(), Solver(), [], []
    solved = solved_endgames(args.seed, args.most_positions)
    undecided = (case for case in solved if 0 < max(case[1].values()) < 1)
    for position, values in islice(undecided, args.endgames):
        best = solver.recommend(position).recommendations[0]
        errors.append(100 * abs(best.win_probability - values[best.move]))
        losses.append(100 * (max(values.values()) - values[best.move]))
    print(f"{len(errors)} endgames from seed {args.seed}, in points of win probability")
    print(f"the percentage is off by {fmean(errors):.3f} on average, at most {max(errors):.3f}")
    print(f"the move gives up {fmean(losses):.3f} on average, at most {max(losses):.3f}")


if __name__ == "__main__":
    main()
