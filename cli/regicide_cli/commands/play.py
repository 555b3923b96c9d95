"""`regicide play`: play a seeded deal in the terminal, alone or with bots."""

import argparse
import secrets
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from regicide_cli.files import saving
from regicide_cli.files.record_files import RecordFile
from regicide_cli.flags import level_flags, state_flags
from regicide_cli.flags.arguments import file_path, naming_flags, uint64
from regicide_cli.table import command
from regicide_cli.table.hints import ASKED, Hints
from regicide_engine.house_rules import checked_rules
from regicide_engine.record.fields import checked_title

if TYPE_CHECKING:
    from regicide_solver.bots import Bot

RANDOM_SEEDS = 1_000_000
"""Few enough digits to tell a friend."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=uint64, metavar="N", help="the deal (default: a random one)")
    parser.add_argument(
        "--out", type=file_path, metavar="FILE", help="the game's record (default: game-SEED.txt)"
    )
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    command.add_arguments(parser, hints=ASKED)
    # The same deal, moves and --simulations then always give the same game.
    parser.set_defaults(search_seed=0, players=1)


def run(args: argparse.Namespace) -> int:
    seed = secrets.randbelow(RANDOM_SEEDS) if args.seed is None else args.seed
    rules, path = state_flags.read_rules(args), args.out or _free_name(seed)
    with naming_flags(state_flags.FLAG_BY_FIELD | {"title": "--title"}):
        checked_rules(args.players, rules)
        title = checked_title(f"Deal {seed}" if args.title is None else args.title)
    saving.check_target(path, "--out", may_exist=args.force)
    file = RecordFile(path)
    with command.running(args, file) as hints:
        hints.check_table(args.players)
        from regicide_cli.table.dealt_game import DealtGame  # Loads Numba, for the rules.
        from regicide_engine import Deal, Game

        print(f"Deal {seed}. Type help for what you can enter.")
        game = Game(Deal(seed), players=args.players, rules=rules)
        DealtGame(game, title, file, hints).run(_bot(args, seed, hints))
    return 0


def _bot(args: argparse.Namespace, seed: int, hints: Hints) -> "Bot":
    if (level := level_flags.level_of(args.partner_level)) is None:
        return hints.best_move
    from regicide_solver.models import model_players  # Loads the networks.

    return model_players(level, seed)


def _free_name(seed: int) -> Path:
    names = (Path(f"game-{seed}{f'-{n}' * (n > 1)}.txt") for n in count(1))
    return next(name for name in names if not name.exists())
