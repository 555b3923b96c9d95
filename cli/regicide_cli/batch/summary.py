"""What the rows of a batch add up to."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from regicide_cli.batch.rows import MEDALS, VERDICTS, Row, StoredRow
from regicide_cli.flags.deal_flags import house_rules, table_flags
from regicide_cli.terminal import render
from regicide_cli.terminal.analysis_report import fair_budget
from regicide_engine.errors import counted
from regicide_solver.analysis import Budget, Conditions
from regicide_solver.stats import Interval, wilson

FORMAT_VERSION = 1
_MOST_RUNS_SHOWN = 5
_CEILING = (
    "the open-card search knows every card and every Hearts shuffle, so its rates are a ceiling"
)
_TYPED = (
    "a typed deal's verdict, medal and line hold only for the Hearts shuffles of its seed; real "
    "cards will shuffle differently"
)


class Summary:
    """Its size does not depend on the number of rows."""

    def __init__(self, budget: Budget, conditions: Conditions, release: str) -> None:
        self.budget, self.conditions, self._release = budget, conditions, release
        self.deals = self.bad_deals = 0
        self.results: Counter[str] = Counter()
        """By verdict and by medal."""
        self.deals_by_fair_wins: Counter[int] = Counter()
        self.deals_by_fair_gold: Counter[int] = Counter()
        self.earlier_releases: dict[str, list[list[int]]] = {}
        """As in a batch's `Settings`."""
        self._proved = 0
        self._warnings = [_CEILING] * self.is_solo

    @property
    def is_solo(self) -> bool:
        """Only then are there open-card results and medals."""
        return self.conditions.players == 1

    def add(self, row: Row | StoredRow) -> None:
        self.deals += 1
        self.results.update((row.verdict, row.medal))
        self._proved += row.medal_is_best
        if self.is_solo and (row.tavern or row.castle):
            self._warnings = [_CEILING, _TYPED]
        self.deals_by_fair_wins[row.fair_wins] += 1
        self.deals_by_fair_gold[row.fair_gold] += 1

    def figures(self) -> dict[str, Any]:
        """For `--json`."""
        return {
            "version": FORMAT_VERSION,
            "budget": budget_fields(self.budget),
            "players": self.conditions.players,
            "rules": house_rules(self.conditions.rules),
            "blurred": self.conditions.blurred,
            "release": self._release,
            "earlier_releases": self.earlier_releases,
            "deals": self.deals,
            "bad_deals": self.bad_deals,
            "verdicts": {verdict: self.results[verdict] for verdict in VERDICTS},
            "medals": {medal: self.results[medal] for medal in MEDALS},
            "medal_is_best": self._proved,
            "rates": {name: asdict(rate) for name, rate in self._rates().items()},
            "warnings": self._notes(),
        }

    def text(self) -> str:
        counts = ", ".join(f"{self.results[verdict]:,} {verdict}" for verdict in VERDICTS)
        medals = ", ".join(f"{self.results[medal]:,} {medal.title()}" for medal in MEDALS)
        lines = [counted(self.deals, "deal") + f": {counts}" * self.is_solo]
        if self.bad_deals:
            lines.append(f"{counted(self.bad_deals, 'bad deal')} left out")
        if not (rates := {name: _percentages(rate) for name, rate in self._rates().items()}):
            return "\n".join(lines)
        if not self.is_solo:
            return "\n".join([*lines, f"Games won: {rates['fair_win']}", *self._footer()])
        lines += [f"Best medal found: {medals}; proved best for {self._proved:,}", ""]
        rows = [
            ("Open cards", "Unknown as no (95% interval)", "Unknown as yes"),
            ("Can be won", rates["winnable_at_least"], rates["winnable_at_most"]),
            ("With Gold", rates["gold_at_least"], rates["gold_at_most"]),
        ]
        if self.budget.fair_games:
            rows += [("", "", ""), ("Fair play", "", "")]
            rows += [("Games won", rates["fair_win"], ""), ("With Gold", rates["fair_gold"], "")]
        return "\n".join([*lines, render.table(rows, "<<"), *self._footer()])

    def _footer(self) -> list[str]:
        return ["", *self._budgets(), *map(render.note, self._notes())]

    def _rates(self) -> dict[str, Interval]:
        if not self.deals:
            return {}
        won, gold, unknown = (self.results[name] for name in ("winnable", "gold", "unknown"))
        unproved = won - self._proved
        rates = {
            "winnable_at_least": wilson(won, self.deals),
            "winnable_at_most": wilson(won + unknown, self.deals),
            "gold_at_least": wilson(gold, self.deals),
            "gold_at_most": wilson(gold + unproved + unknown, self.deals),
        }
        if games := self.budget.fair_games:
            rates["fair_win"] = clustered_rate(self.deals_by_fair_wins, games)
            rates["fair_gold"] = clustered_rate(self.deals_by_fair_gold, games)
        return {name: rate for name, rate in rates.items() if self.is_solo or name == "fair_win"}

    def _notes(self) -> list[str]:
        made = [
            f"release {release} made the rows numbered {_listed(runs)}"
            for release, runs in self.earlier_releases.items()
        ]
        mixed = f"{'; '.join(made)}; any others are by {self._release}, whose figures may differ"
        return self._warnings + [mixed] * bool(made)

    def _budgets(self) -> Iterator[str]:
        budget = self.budget
        bounds = ((budget.time_limit_millis, "ms"), (budget.node_limit, "nodes"))
        limits = " or ".join(f"{bound:,} {unit}" for bound, unit in bounds if bound is not None)
        if flags := table_flags(self.conditions):
            yield f"Table: {flags}."
        if self.is_solo:
            yield f"Open cards: at most {limits} a deal."
        if budget.fair_games:
            yield f"Fair play: {fair_budget(budget.fair_games, budget.fair_simulations)}."


def budget_fields(budget: Budget) -> dict[str, Any]:
    """Those that a batch has."""
    return {name: value for name, value in asdict(budget).items() if name != "first_move_games"}


def clustered_rate(deals_by_wins: Counter[int], games: int) -> Interval:
    """The win rate over deals of so many games each.

    Games of one deal go alike, so Wilson's interval is taken at Kish's effective sample size: the
    number of independent games that would scatter as the deals do.
    """
    deals = deals_by_wins.total()
    rate = sum(wins * count for wins, count in deals_by_wins.items()) / (deals * games)
    squares = sum(count * (wins / games - rate) ** 2 for wins, count in deals_by_wins.items())
    worth = deals * (deals - 1) * rate * (1 - rate) / squares if squares else deals
    size = round(min(max(worth, deals), deals * games))
    interval = wilson(round(rate * size), size)
    return Interval(rate, min(interval.low, rate), max(interval.high, rate))


def _listed(runs: list[list[int]]) -> str:
    shown = ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in runs[:_MOST_RUNS_SHOWN])
    return shown + " and more (see the settings file)" * (len(runs) > _MOST_RUNS_SHOWN)


def _percentages(rate: Interval) -> str:
    """With as many digits as the interval's width deserves."""
    digits = max(1, math.ceil(-math.log10(100 * (rate.high - rate.low))) + 1)
    value, low, high = (f"{100 * end:.{digits}f}" for end in (rate.value, rate.low, rate.high))
    return f"{value}% ({low} to {high})"
