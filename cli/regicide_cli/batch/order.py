"""Deals to order: go through seeds until enough of them fit."""

import argparse
import secrets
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
from regicide_solver.analysis import Budget, Conditions
from regicide_solver.analysis.results import DEFAULT_FAIR_GAMES

_SEEDS_TRIED, _FIRST_SEEDS = 20_000, 10_000_000
_NODES = 5_000_000
"""A limit in nodes, and not in time, so that the same seeds give the same deals."""
_JESTERS_USED = {"silver": 1, "bronze": 2}


def fill_order(args: argparse.Namespace) -> None:
    """What has been found is written even if the search is stopped."""
    conditions = deal_flags.conditions_of(deal_flags.asked_conditions(args))
    choice.check_flags(args)
    if _JESTERS_USED.get(args.medal, 0) > conditions.rules.jesters_for(1):
        raise InputError("--medal", f"{args.medal} uses more Jesters than this table has")
    first = 1 + secrets.randbelow(_FIRST_SEEDS)
    seeds = args.seeds or range(first, first + _SEEDS_TRIED)
    games = 0 if args.medal and not args.difficulty else DEFAULT_FAIR_GAMES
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
        numbered = ((row.number, row) for some in rows for row in some)
        for row in filter(lambda row: _fits(row, args), in_order(numbered, 1)):
            found += 1
            add_deal(out, found, _label(found, row, conditions), row.seed, conditions)
            show(found)
            if found == args.count:
                return
    raise OSError(
        f"found {found:,} of {counted(args.count, 'deal')} in seeds {seeds[0]} to "
        f"{seeds[-1]}; ask for less, or give more --seeds"
    )


def _fits(row: Row, args: argparse.Namespace) -> bool:
    low, high = args.difficulty or (0, 100)
    is_in_range = row.difficulty_percentile is None or low <= row.difficulty_percentile <= high
    return is_in_range and args.medal in (None, _proved(row))


def _proved(row: Row) -> str:
    return row.medal if row.medal_is_best else row.verdict * (row.verdict == "unwinnable")


def _label(number: int, row: Row, conditions: Conditions) -> str:
    facts = [f"Deal {number}"]
    if row.difficulty_percentile is not None:
        facts.append(f"difficulty {row.difficulty_percentile:.0f}")
    if proved := _proved(row):
        facts.append(f"{proved.title()} at best" if row.medal else proved)
    if flags := deal_flags.table_flags(conditions):
        facts.append(f"with {flags}")
    return " - ".join(facts)
