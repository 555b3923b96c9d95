"""Plays the games behind the tables of docs/winnable.md, and writes the tables into it."""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import correlation
from typing import NamedTuple

from benchmarks.cells import Row, percent
from regicide_engine import Card, Deal, Game, Rules
from regicide_engine.game import spelt_out, world_of
from regicide_engine.kernel.constants import ALL_DIAMONDS, HAND_LIMITS
from regicide_solver import Solver
from regicide_solver.analysis import Analyst, Budget, Conditions, Medal, Verdict
from regicide_solver.analysis.fair_play import Tally, searched_games, unaided_games
from regicide_solver.levels import NAMED_LEVELS
from regicide_solver.stats import Z_95, mean_interval, wilson

PAGE = Path(__file__).parent.parent / "docs" / "winnable.md"
OPEN_CARDS = Budget(node_limit=15_000_000, fair_games=0)
ONE_GAME = Budget(fair_games=1, fair_simulations=24)
CASUAL_GAMES, HAND = 4, HAND_LIMITS[0]
HOUSE_RULES = {
    "Official": Rules(),
    "Hand of 9": Rules(hand_limit=9),
    "Hand of 7": Rules(hand_limit=7),
    "One Jester": Rules(jesters=1),
    "May yield": Rules(solo_yield=True),
    "Sets up to 18": Rules(set_limit=18),
    "Aces alone": Rules(ace_partner_limit=0),
    "-5 health": Rules(enemy_health_bonus=-5),
    "+5 health": Rules(enemy_health_bonus=5),
    "+10 health": Rules(enemy_health_bonus=10),
    "+2 attack": Rules(enemy_attack_bonus=2),
    "+5 attack": Rules(enemy_attack_bonus=5),
    "+10 health, +5 attack": Rules(enemy_health_bonus=10, enemy_attack_bonus=5),
}
HARD_RULES = ("+10 health", "+5 attack", "+10 health, +5 attack")
analyst, solver = cache(Analyst), cache(Solver)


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


def verdict(rules: Rules, deal: Deal) -> Verdict:
    return analyst().analyze(deal, budget=OPEN_CARDS, conditions=Conditions(rules=rules)).verdict


def twin(deal: Deal) -> Deal:
    """The same hand, with all else shuffled again."""
    tavern, dice = spelt_out(Game(deal)).tavern or (), random.Random(deal.seed)
    rest = dice.sample(tavern[HAND:], len(tavern) - HAND)
    return Deal(dice.getrandbits(64), (*tavern[:HAND], *rest))


def rates(games: Sequence[Played]) -> Row:
    won, gold, casual = ([getattr(game, name) for game in games] for name in Played._fields[1:])
    solvers = (percent(wilson(sum(each), len(games))) for each in (won, gold))
    return f"{len(games):,}", *solvers, percent(mean_interval(casual))


def headings(first: str) -> Row:
    return first, "Deals", "Solver wins", "Solver's Gold", "Casual player wins"


def openings(games: Sequence[Played]) -> Iterator[Row]:
    groups = defaultdict(list)
    for game in games:
        value = sum(card.value for card in game.hand)
        groups[f"Diamonds: {game.diamonds if game.diamonds < 4 else '4 or more'}"].append(game)
        span = "39 or less" if value < 40 else "40 to 48" if value < 49 else "49 or more"
        groups[f"Value: {span}"].append(game)
    yield headings("Opening hand")
    yield from ((name, *rates(groups[name])) for name in sorted(groups))


def shares(games: Sequence[Played], twins: Sequence[Played]) -> Iterator[Row]:
    """Two games with one hand are correlated by the share of the variance that it explains."""
    yield "Result", "Share that the hand decides"
    pairs = list(zip(games, twins, strict=False))
    with_diamond = [pair for pair in pairs if pair[0].diamonds]
    for name, field, among in (
        ("The solver's Gold", "gold", pairs),
        ("The same, in hands with a Diamond", "gold", with_diamond),
        ("A casual player's wins, in four games of a deal", "casual", pairs),
    ):
        values = [[float(getattr(game, field)) for game in pair] for pair in among]
        share = correlation(*zip(*values, strict=True))
        margin = Z_95 / len(values) ** 0.5
        yield name, f"{share:.0%} ({100 * (share - margin):.0f} to {100 * (share + margin):.0f})"


def dealing_again(games: Sequence[Played]) -> Iterator[Row]:
    yield headings("Deal")
    yield "As it comes", *rates(games)
    yield "Again until a Diamond", *rates([game for game in games if game.diamonds])


def house_rules(pool: Executor, deals: Sequence[Deal]) -> Iterator[Row]:
    yield headings("Rule")
    for name, rules in HOUSE_RULES.items():
        yield name, *rates(list(pool.map(partial(play, rules), deals)))


def verdicts(pool: Executor, deals: Sequence[Deal]) -> Iterator[Row]:
    yield f"{len(deals)} deals", *(each.value.title() for each in Verdict)
    for name in HARD_RULES:
        found = list(pool.map(partial(verdict, HOUSE_RULES[name]), deals))
        yield name, *(percent(wilson(found.count(each), len(deals))) for each in Verdict)


def write(name: str, rows: Iterator[Row]) -> None:
    first, *rest = (f"| {' | '.join(row)} |\n" for row in rows)
    table = first + "|---" * (first.count("|") - 1) + "|\n" + "".join(rest)
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(rf"(<!-- {name} -->\n\n)(\|.*\n)*", rf"\g<1>{table}", page), "utf-8")
    print(table, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000, help="(default: %(default)s)")
    parser.add_argument("--workers", type=int, help="(default: every core)")
    parser.add_argument("--only", choices=("openings", "rules", "verdicts"), help="these tables")
    args = parser.parse_args()
    deals = [Deal(seed) for seed in range(1, args.deals + 1)]
    with ProcessPoolExecutor(args.workers) as pool:
        if args.only in {None, "openings"}:
            games = list(pool.map(partial(play, Rules()), deals))
            write("openings", openings(games))
            write("again", dealing_again(games))
            twins = pool.map(partial(play, Rules()), map(twin, deals[: len(deals) // 2]))
            write("shares", shares(games, list(twins)))
        if args.only in {None, "rules"}:
            write("rules", house_rules(pool, deals[: len(deals) // 8]))
        if args.only in {None, "verdicts"}:
            write("verdicts", verdicts(pool, deals[: len(deals) // 40]))


if __name__ == "__main__":
    main()
