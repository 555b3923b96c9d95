"""Deals to order: go through seeds until enough of them fit."""

import argparse
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing

from regicide_cli.batch import choice
from regicide_cli.batch.deal_list import add_deal
from regicide_cli.batch.rows import Job, Row
from regicide_cli.batch.runners import in_order
from regicide_cli.batch.tasks import tasks_of
from regicide_cli.files import saving, store
from regicide_cli.flags import deal_flags
from regicide_cli.terminal import progress
from regicide_engine import Deal, InputError
from regicide_engine.errors import counted
from regicide_service.wording.figures import level_text
from regicide_solver.analysis import Budget, Conditions
from regicide_solver.analysis.difficulty import rank
from regicide_solver.analysis.results import DEFAULT_FAIR_GAMES

_SEEDS_TRIED, _FIRST_SEEDS = 20_000, 10_000_000
_NODES = 5_000_000
"""A limit in nodes, and not in time, so that the same seeds give the same deals."""
_SUITING_SPAN = 20
"""In percentiles."""
_JESTERS_USED = {"silver": 1, "bronze": 2}


def fill_order(args: argparse.Namespace) -> None:
    """What has been found is written even if the search is stopped."""
    conditions = deal_flags.conditions_of(deal_flags.asked_conditions(args))
    choice.check_flags(args)
    if args.medal and conditions.players > 1:
        raise InputError("--medal", "is for solo deals; give --difficulty or --level instead")
    if _JESTERS_USED.get(args.medal, 0) > conditions.rules.jesters_for(1):
        raise InputError("--medal", f"{args.medal} uses more Jesters than this table has")
    first = 1 + secrets.randbelow(_FIRST_SEEDS)
    seeds = args.seeds or range(first, first + _SEEDS_TRIED)
    level, difficulty = conditions.own_level, args.difficulty
    if level is not None and not (difficulty or args.medal):
        difficulty = _suiting(level)
    games = 0 if level is not None or (args.medal and not difficulty) else DEFAULT_FAIR_GAMES
    budget = Budget(node_limit=_NODES if args.medal else 0, fair_games=games)
    jobs = (Job(number, "", Deal(seed)) for number, seed in enumerate(seeds, 1))
    found = 0
    with ExitStack() as stack:
        if out := args.out and stack.enter_context(store.opened(args.out)):
            saving.check_target(args.out, "--out", may_exist=args.force)
        runner, release = choice.runner_for(args, len(seeds), stack)
        rows = stack.enter_context(
            closing(runner(tasks_of(jobs, len(seeds), release, budget, conditions)))
        )
        show = stack.enter_context(progress.counter("deals found", args.count))
        tried = in_order(((row.number, row) for some in rows for row in some), 1)
        if level is not None:
            tried = _ranked_for_level(tried, level, conditions)
        for row in filter(lambda row: _fits(row, difficulty, args.medal), tried):
            found += 1
            add_deal(out, found, _label(found, row, conditions), row.seed, conditions)
            show(found)
            if found == args.count:
                return
    raise OSError(
        f"found {found:,} of {counted(args.count, 'deal')} in seeds {seeds[0]} to "
        f"{seeds[-1]}; ask for less, or give more --seeds"
    )


def _suiting(level: float) -> tuple[float, float]:
    """The stronger the players, the harder the deals."""
    low = min(max(100 * level - _SUITING_SPAN / 2, 0), 100 - _SUITING_SPAN)
    return low, low + _SUITING_SPAN


def _ranked_for_level(rows: Iterator[Row], level: float, table: Conditions) -> Iterator[Row]:
    from regicide_solver.analysis.scales import scale_at  # Loads the solver, unlike --server.

    scale = scale_at(level, table)
    for row in rows:
        yield row._replace(difficulty_percentile=rank(1 - (row.level_win_rate or 0), scale))


def _fits(row: Row, difficulty: tuple[float, float] | None, medal: str | None) -> bool:
    low, high = difficulty or (0, 100)
    is_in_range = row.difficulty_percentile is None or low <= row.difficulty_percentile <= high
    return is_in_range and medal in (None, _proved(row))


def _proved(row: Row) -> str:
    return row.medal if row.medal_is_best else row.verdict * (row.verdict == "unwinnable")


def _label(number: int, row: Row, conditions: Conditions) -> str:
    facts = [f"Deal {number}"]
    if row.difficulty_percentile is not None:
        facts.append(f"difficulty {row.difficulty_percentile:.0f}")
    if conditions.own_level is not None:
        level = level_text(conditions.own_level)
        facts.append(f"won {row.level_win_rate:.0%} of the time at level {level}")
    if proved := _proved(row):
        facts.append(f"{proved.title()} at best" if row.medal else proved)
    if flags := deal_flags.table_flags(conditions):
        facts.append(f"with {flags}")
    return " - ".join(facts)
