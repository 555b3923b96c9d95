"""`regicide play`: play a seeded deal in the terminal, alone or with bots."""

import argparse
import secrets
from dataclasses import replace
from itertools import count
from pathlib import Path

from regicide_cli.files import deal_source, saving
from regicide_cli.files.record_files import RecordFile
from regicide_cli.files.sources import STDIN
from regicide_cli.flags import level_flags, state_flags, unused
from regicide_cli.flags.arguments import file_path, naming_flags, uint64
from regicide_cli.table import command
from regicide_cli.table.dealt_game import DealtGame
from regicide_cli.table.hints import ASKED, Hints
from regicide_engine import Deal, Game, InputError
from regicide_engine.cards import JESTER
from regicide_engine.errors import printable
from regicide_engine.house_rules import checked_rules
from regicide_engine.record.fields import checked_title
from regicide_solver.bots import Bot

RANDOM_SEEDS = 1_000_000
"""Few enough digits to tell a friend."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=uint64, metavar="N", help="the deal (default: a random one)")
    parser.add_argument("--deal", metavar="FILE", help="take the deal from a deal file")
    parser.add_argument(
        "--number", type=uint64, metavar="N", help="which of that file's deals, from 1 at the top"
    )
    parser.add_argument(
        "--out", type=file_path, metavar="FILE", help="the game's record (default: game-SEED.txt)"
    )
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    parser.add_argument(
        "--whole-table",
        action="store_true",
        help="save each partner's record too, so that a review can grade every seat",
    )
    command.add_arguments(parser, hints=ASKED)
    # The same deal, moves and --simulations then always give the same game.
    parser.set_defaults(search_seed=0)


def run(args: argparse.Namespace) -> int:
    deal, name = _deal(args)
    seed, names = deal.seed, command.names_of(args, args.players)
    args.players = args.players or len(names) or 1
    seats = args.players if args.whole_table else 1
    rules, path = state_flags.read_rules(args), args.out or _free_name(seed, seats)
    with naming_flags(state_flags.FLAG_BY_FIELD | {"title": "--title"}):
        checked_rules(args.players, rules)
        title = checked_title(name if args.title is None else args.title)
    jesters = rules.jesters_for(args.players) * (args.players > 1)
    if deal.tavern and jesters and JESTER not in deal.tavern:
        lacks = f"its tavern has no Jester, and a game of {args.players} players needs {jesters}"
        advice = "play it solo, add --total-jesters 0, or use --seed in place of --deal"
        raise InputError("--players", f"this is a solo deal: {lacks}; {advice}")
    unused.note_for_table(args, args.players)
    for each in (paths := _by_seat(path, seats)):
        saving.check_distinct({"--deal": args.deal and Path(args.deal), "--out": each})
        saving.check_target(each, "--out", may_exist=args.force)
    files = list(map(RecordFile, paths))
    with command.running(args, *files) as hints:
        hints.check_table(args.players)
        game = Game(deal, players=args.players, rules=rules)
        print(f"{printable(name)}. Type help for what you can enter.")
        DealtGame(game, title, names, files, hints).run(_bot(args, seed, hints))
    return 0


def _deal(args: argparse.Namespace) -> tuple[Deal, str]:
    """With its name. Beside a file, `--seed` orders the Hearts shuffles."""
    if args.deal is None:
        if args.number is not None:
            raise InputError("--number", "needs --deal FILE")
        seed = secrets.randbelow(RANDOM_SEEDS) if args.seed is None else args.seed
        return Deal(seed), f"Deal {seed}"
    if args.deal == STDIN:
        raise InputError("--deal", "must be a file, since the moves come from stdin")
    with deal_source.opened(args.deal) as file:
        deal, label = file.pick(args.number, "--number", args.players)
        file.fill_flags(args)
    deal = deal if args.seed is None else replace(deal, seed=args.seed)
    return deal, label or f"Deal {deal.seed}"


def _bot(args: argparse.Namespace, seed: int, hints: Hints) -> Bot:
    if (level := level_flags.level_of(args.partner_level)) is None:
        return hints.best_move
    from regicide_solver.models import model_players  # Loads NumPy, unlike a server's hints.

    return model_players(level, seed)


def _by_seat(path: Path, seats: int) -> list[Path]:
    return [path, *(path.with_stem(f"{path.stem}-partner-{seat}") for seat in range(1, seats))]


def _free_name(seed: int, seats: int) -> Path:
    names = (Path(f"game-{seed}{f'-{n}' * (n > 1)}.txt") for n in count(1))
    return next(name for name in names if not any(map(Path.exists, _by_seat(name, seats))))
