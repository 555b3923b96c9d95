"""Plays the games behind the tables of docs/winnable.md, and writes the tables into it."""

import argparse
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.cells import Row, percent
from regicide_engine import Card, Deal, Game, Rules
from regicide_engine.game import spelt_out, world_of
from regicide_engine.kernel.constants import ALL_DIAMONDS, HAND_LIMITS
from regicide_solver import Solver
from regicide_solver.analysis import Budget, Conditions, Medal
from regicide_solver.analysis.fair_play import Tally, searched_games, unaided_games
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.stats import wilson

PAGE = Path(__file__).parent.parent / "docs" / "winnable.md"
ONE_GAME = Budget(fair_games=1, fair_simulations=24)
CASUAL_GAMES, HAND = 4, HAND_LIMITS[0]
OPENINGS = {"No Diamond": (0,), "One Diamond": (1,), "At least one": range(1, HAND + 1)}
HOUSE_RULES = {
    "Hand of 9": Rules(hand_limit=9),
    "Hand of 7": Rules(hand_limit=7),
    "One Jester": Rules(jesters=1),
    "May yield": Rules(solo_yield=True),
    "Sets up to 18": Rules(set_limit=18),
    "Aces alone": Rules(ace_partner_limit=0),
    "-5 health": Rules(enemy_health_bonus=-5),
    "+5 health": Rules(enemy_health_bonus=5),
    "+5 attack": Rules(enemy_attack_bonus=5),
}
solver = cache(Solver)


class Played(NamedTuple):
    hand: tuple[Card, ...]
    won: bool
    gold: bool
    casual: float
    """The share of a casual player's games that were won."""

    @property
    def diamonds(self) -> int:
        return sum(bool(1 << card & ALL_DIAMONDS) for card in self.hand)


def play(rules: Rules, deal: Deal) -> Played:
    game, by_search, casual = Game(deal, rules=rules), Tally(), Tally()
    whole, conditions = spelt_out(game), Conditions(rules=rules)
    list(searched_games(solver(), whole, conditions, ONE_GAME, lambda: False, by_search))
    list(unaided_games(world_of(game), False, NAMED_LEVELS["casual"], CASUAL_GAMES, casual))
    won, gold = any(by_search.wins), bool(by_search.wins[Medal.GOLD.value])
    return Played(game.hands[0], won, gold, sum(casual.wins) / CASUAL_GAMES)


def rates(games: Sequence[Played]) -> Row:
    gold = wilson(sum(game.gold for game in games), len(games))
    won, casual = fmean(game.won for game in games), fmean(game.casual for game in games)
    return f"{len(games):,}", f"{won:.0%}", percent(gold), f"{casual:.0%}"


def headings(first: str) -> Row:
    return first, "Deals", "Solver wins", "Solver's Gold", "Casual player wins"


def openings(games: Sequence[Played]) -> Iterator[Row]:
    yield headings("Opening hand")
    yield "Any", *rates(games)
    for name, counts in OPENINGS.items():
        yield name, *rates([game for game in games if game.diamonds in counts])


def house_rules(pool: Executor, deals: Sequence[Deal]) -> Iterator[Row]:
    yield headings("Rule")
    for name, rules in HOUSE_RULES.items():
        yield name, *rates(list(pool.map(partial(play, rules), deals)))


def write(name: str, rows: Iterator[Row]) -> None:
    first, *rest = (f"| {' | '.join(row)} |\n" for row in rows)
    table = first + "|---" * (first.count("|") - 1) + "|\n" + "".join(rest)
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(rf"(<!-- {name} -->\n\n)(\|.*\n)*", rf"\g<1>{table}", page), "utf-8")
    print(table, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=800, help="(default: %(default)s)")
    parser.add_argument("--workers", type=int, help="(default: every core)")
    args = parser.parse_args()
    deals = [Deal(seed) for seed in range(1, args.deals + 1)]
    with ProcessPoolExecutor(args.workers) as pool:
        write("openings", openings(list(pool.map(partial(play, Rules()), deals))))
        write("rules", house_rules(pool, deals[: len(deals) // 8]))


if __name__ == "__main__":
    main()
