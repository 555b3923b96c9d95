"""A batch from start to end: resume, work out what is missing, and sum up."""

import argparse
import itertools
import json
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from regicide_cli.batch import choice
from regicide_cli.batch.rows import Job, Row, StoredRow
from regicide_cli.batch.settings import FORMAT_VERSION, Settings, path_beside
from regicide_cli.batch.sheet import CSV, JSONL, Sheet
from regicide_cli.batch.summary import Summary, budget_fields
from regicide_cli.batch.tasks import Task, tasks_of
from regicide_cli.files import saving, store
from regicide_cli.files.deal_source import DealFile
from regicide_cli.flags.deal_flags import CONDITIONS, conditions_of
from regicide_cli.terminal import progress
from regicide_engine import Deal, InputError
from regicide_engine.errors import quoted
from regicide_engine.saving import save
from regicide_solver.analysis import Budget, Conditions

_FORMAT_BY_SUFFIX = {".csv": CSV, ".jsonl": JSONL, ".ndjson": JSONL}
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_BAD_INPUT = 2
_OFFICIAL_TABLE: dict[str, Any] = {"players": 1, "rules": {}, "blurred": False, "own_level": None}

Deals = range | DealFile
"""Seeds or a file. Either can be gone through again, and holds no deal in memory."""


def run_batch(
    args: argparse.Namespace, deals: Deals, asked: dict[str, Any], defaults: dict[str, Any]
) -> int:
    """What is not `asked` for follows the batch that is resumed, or else the `defaults`."""
    with ExitStack() as stack:
        out: store.Store | None = args.out and stack.enter_context(store.opened(args.out))
        stored = _resumed_settings(args)
        options = _options(args, asked, defaults, stored)
        budget, conditions = _budget_of(options), conditions_of(options)
        _check_flags(args)
        sheet, done = Sheet(options["rows"]), bytearray(len(deals) + 1)
        runner, release = choice.runner_for(args, len(deals), stack)
        summary = Summary(budget, conditions, release)
        settings = stored or Settings(options, release)
        if out:
            if stored:
                _take_in(out, sheet, deals, done, summary)
            settings.hand_over(release, done)
            summary.earlier_releases = settings.earlier_releases
            out.add("")  # In this order, no kill can leave rows beside another run's settings.
            settings.save_beside(args.out)
            out.add("", header=sheet.header())
        else:
            progress.write(sheet.header())
        jobs = _jobs(deals, conditions, lambda number: not done[number], summary)
        tasks = tasks_of(jobs, len(deals) - summary.deals, release, budget, conditions)
        with progress.counter("deals", len(deals), summary.deals) as show:
            for rows in stack.enter_context(closing(_results(runner, tasks))):
                (out.add if out else progress.write)("".join(map(sheet.line_of, rows)))
                for row in rows:
                    summary.add(row)
                show(summary.deals + summary.bad_deals)
        text = json.dumps(summary.figures(), indent=2) if args.json else summary.text()
        print(text, file=sys.stdout if args.out else sys.stderr)
        if args.plot:
            _plot(args, summary, settings)
    return _BAD_INPUT if summary.bad_deals else 0


def _resumed_settings(args: argparse.Namespace) -> Settings | None:
    """None if the batch starts afresh."""
    if not args.out or args.force:
        return None
    stored, beside = Settings.beside(args.out), path_beside(args.out)
    if not (args.out.exists() and args.out.stat().st_size):
        if not stored and beside.exists():
            raise _refusal(beside, "is in the way")
        return None
    if not stored:
        raise _refusal(args.out, f"exists, with no readable {beside.name} to resume by")
    if stored.version != FORMAT_VERSION:
        raise _refusal(beside, f"has version {quoted(stored.version)}, not {FORMAT_VERSION}")
    return stored


def _options(
    args: argparse.Namespace,
    asked: dict[str, Any],
    defaults: dict[str, Any],
    stored: Settings | None,
) -> dict[str, Any]:
    """The form of the rows, the fields of the budget, and any conditions."""
    if not stored:
        budget = budget_fields(_budget_of(defaults | asked))
        return {"rows": args.format or _default_format(args), **budget, **asked}
    try:
        if stored.options.get("rows") not in (CSV, JSONL):
            raise InputError("rows", f"must be {CSV} or {JSONL}")
        conditions_of(stored.options)
        known = _OFFICIAL_TABLE | budget_fields(_budget_of(stored.options)) | stored.options
    except (InputError, TypeError) as error:
        reason = error if isinstance(error, InputError) else "a setting is unknown to this release"
        raise _refusal(path_beside(args.out), f"cannot be used: {reason}") from None
    changes = [
        f"{name} {json.dumps(known[name])}, not {json.dumps(value)}"
        for name, value in {"rows": args.format or known["rows"], **asked}.items()
        if known[name] != value
    ]
    if changes:
        raise _refusal(args.out, f"was made with other settings ({'; '.join(changes)})")
    return known


def _budget_of(options: dict[str, Any]) -> Budget:
    return Budget(**{name: options[name] for name in options.keys() - {"rows", *CONDITIONS}})


def _default_format(args: argparse.Namespace) -> str:
    if not args.out:
        return JSONL if args.json else CSV
    if args.out.suffix.lower() not in _FORMAT_BY_SUFFIX:
        raise InputError("--out", "must end in .csv or .jsonl, unless --format says which it is")
    return _FORMAT_BY_SUFFIX[args.out.suffix.lower()]


def _check_flags(args: argparse.Namespace) -> None:
    """All that could otherwise fail at the end of a long run."""
    choice.check_flags(args)
    if args.plot:
        if args.plot.suffix.lower() not in _PLOT_SUFFIXES:
            raise InputError("--plot", f"must end in one of {', '.join(_PLOT_SUFFIXES)}")
        choice.need_extra("--plot", "matplotlib", "plot")
        stored = args.out and Settings.beside(args.out)
        may_exist = args.force or bool(stored and stored.drew(args.plot))
        saving.check_target(args.plot, "--plot", may_exist=may_exist)


def _take_in(
    out: store.Store, sheet: Sheet, deals: Deals, done: bytearray, summary: Summary
) -> None:
    """The earlier rows must be for these deals. Sums of hashes show that in any order of rows."""
    path, other_deals, balance = out.path, "holds rows for other deals than these", 0
    for row in _stored_rows(out, sheet):
        if not 1 <= row.number <= len(deals):
            raise _refusal(path, other_deals)
        if done[row.number]:
            raise _refusal(path, f"holds deal number {row.number} twice")
        done[row.number] = True
        summary.add(row)
        balance += hash(repr(row.key))
    if summary.deals:
        jobs = _jobs(deals, summary.conditions, done.__getitem__)
        if balance != sum(hash(repr(job.key)) for job in jobs):
            raise _refusal(path, other_deals)
        progress.say(f"resuming: {summary.deals:,} of {len(deals):,} deals are done")


def _stored_rows(out: store.Store, sheet: Sheet) -> Iterator[StoredRow]:
    try:
        yield from sheet.read(out.lines(sheet.is_cut))
    except InputError as error:
        raise _refusal(out.path, error.reason) from None
    except ValueError as error:
        raise _refusal(out.path, f"line {out.line_number}: {error}") from None


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(str(path), f"{reason}; choose another --out, or add --force to start again")


def _jobs(
    deals: Deals, table: Conditions, wanted: Callable[[int], object], summary: Summary | None = None
) -> Iterator[Job]:
    """The deals whose number is wanted. With a summary, the bad ones are reported and counted."""
    if isinstance(deals, range):
        yield from (Job(at, "", Deal(seed)) for at, seed in enumerate(deals, 1) if wanted(at))
        return
    for number, entry in enumerate(itertools.islice(deals.entries(), len(deals)), 1):
        try:
            if wanted(number):
                yield Job(number, entry.label, deals.deal_for(entry, table))
        except InputError as error:
            if summary:
                summary.bad_deals += 1
                progress.say(str(error))


def _results(runner: choice.Runner, tasks: Iterator[Task]) -> Generator[list[Row], None, None]:
    """A batch that is already done starts no worker."""
    if first := next(tasks, None):
        yield from runner(itertools.chain([first], tasks))


def _plot(args: argparse.Namespace, summary: Summary, settings: Settings) -> None:
    from regicide_cli.batch.plot import draw  # Only an extra has Matplotlib.

    picture = draw(summary, args.plot.suffix.lower().removeprefix("."))
    save(args.plot, picture)
    if args.out:
        settings.note_plot(picture)
        settings.save_beside(args.out)
