"""`regicide deals`: find deals to order, and write them as a deal file."""

import argparse
import re

from regicide_cli.client import backend
from regicide_cli.flags import deal_flags, unused
from regicide_cli.flags.arguments import file_path, whole_number
from regicide_engine.errors import quoted

MAX_COUNT = 10_000
RESULTS = ("gold", "silver", "bronze", "unwinnable")
_NUMBER = r"\s*([0-9]{1,3}(?:\.[0-9]+)?)%?\s*"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--count",
        type=whole_number(1, MAX_COUNT),
        default=10,
        metavar="N",
        help="how many (default: %(default)s)",
    )
    parser.add_argument(
        "--difficulty", type=_difficulty, metavar="LOW-HIGH", help="percentiles, such as 70-90"
    )
    deal_flags.add_level_argument(
        parser, "rank the deals for players of this level; alone, it finds deals that suit them"
    )
    parser.add_argument(
        "--medal", type=str.lower, choices=RESULTS, help="the proved best in solo, with open cards"
    )
    parser.add_argument(
        "--seeds",
        type=deal_flags.seed_range,
        metavar="FIRST-LAST",
        help="where to look, which makes the result repeat (default: 20,000 from a random one)",
    )
    parser.add_argument(
        "--out", type=file_path, metavar="FILE", help="a .csv, a .jsonl, or any other as text"
    )
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")
    deal_flags.add_table_arguments(parser)
    deal_flags.add_worker_arguments(parser.add_argument_group("who does the work"))
    backend.add_server_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from regicide_cli.batch.order import fill_order  # The other commands need none of it.

    unused.note_for_table(args, args.players or 1)
    fill_order(args)
    return 0


def _difficulty(text: str) -> tuple[float, float]:
    match = re.fullmatch(rf"{_NUMBER}(?:-|\u2013|\.\.){_NUMBER}", text)
    if match is None or not float(match[1]) < float(match[2]) <= 100:
        reason = f"expected a rising range from 0 to 100, such as 70-90, not {quoted(text)}"
        raise argparse.ArgumentTypeError(reason)
    return float(match[1]), float(match[2])
