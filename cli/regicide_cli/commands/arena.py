"""`regicide arena`: play seeded games, and print the win rate with its interval."""

import argparse
import json
import os
import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from regicide_cli.flags import deal_flags, level_flags, state_flags, unused
from regicide_cli.flags.arguments import file_path, naming_flags, uint64, whole_number
from regicide_cli.terminal import arena_report, progress, signals
from regicide_engine import InputError, Rules
from regicide_engine.errors import quoted
from regicide_engine.house_rules import checked_rules
from regicide_solver.advice import MAX_MILLIS, MAX_SIMULATIONS, Limit, Objective
from regicide_solver.arena.own_bot import BotError
from regicide_solver.arena.sides import Method, Side
from regicide_solver.levels import ADVISED, Levels, level_warnings, seated
from regicide_solver.stats import Sequential

if TYPE_CHECKING:
    from regicide_solver.arena.games import Result

DEFAULT_MILLIS = 10
MAX_GAMES = 1_000_000
BAD_BOT = 2
_METHODS = "|".join(method.value for method in Method if method is not Method.BOT)
_NAME = r"[^\W\d]\w*"
_BOT = re.compile(rf"(?:\./)?(?P<module>[\w-]+(?:[./][\w-]+)*?)(?:\.py)?:(?P<function>{_NAME})")
_PLAYER = re.compile(rf"(?P<method>{_METHODS})?[:, ]*(?:(?P<count>[0-9]+) ?(?P<unit>ms|sims))?")


class _Player(NamedTuple):
    method: Method
    limit: Limit | None = None
    bot: str | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    objectives = [objective.value for objective in Objective]
    games = parser.add_argument_group("the games")
    games.add_argument(
        "--games", type=whole_number(1, MAX_GAMES), default=100, metavar="N", help="(default: 100)"
    )
    games.add_argument(
        "--first-seed", type=uint64, default=1, metavar="N", help="of the deals (default: 1)"
    )
    games.add_argument(
        "--players", type=whole_number(1, 4), default=1, metavar="N", help="1 to 4 (default: 1)"
    )
    games.add_argument(
        "--objective",
        type=str.lower,
        choices=objectives,
        default=Objective.WIN.value,
        help="what to play for (default: win)",
    )
    games.add_argument("--blurred", action="store_true", help="show pile sizes only")
    solver = parser.add_argument_group("the solver")
    solver.add_argument(
        "--millis", type=whole_number(0, MAX_MILLIS), metavar="N", help="per move (default: 10)"
    )
    solver.add_argument(
        "--simulations",
        type=whole_number(0, MAX_SIMULATIONS),
        metavar="N",
        help="per move; alone it repeats exactly, and 0 is the network alone",
    )
    solver.add_argument("--weights", metavar="FOLDER", help="networks from `regicide train`")
    solver.add_argument(
        "--method",
        type=_method,
        default=Method.SEARCH.value,
        help=f"who plays: {_METHODS.replace('|', ', ')}, or your own bot as module:function",
    )
    level_flags.add_arguments(parser)
    state_flags.add_rule_arguments(parser)
    rival = parser.add_argument_group("a second side, on the same deals")
    rival.add_argument(
        "--against",
        type=_opponent,
        metavar="PLAYER",
        help="a method, a budget or both: network, 5ms, 200sims, flat:20ms, module:function",
    )
    rival.add_argument("--against-weights", metavar="FOLDER", help="its networks")
    rival.add_argument(
        "--against-objective", type=str.lower, choices=objectives, help="what it plays for"
    )
    rival.add_argument(
        "--against-untold", action="store_true", help="it is not told the players' levels"
    )
    rival.add_argument(
        "--settle",
        type=_margin,
        metavar="POINTS",
        help="stop once one side is shown stronger, or both within so many points",
    )
    games.add_argument(
        "--out", type=file_path, metavar="FILE", help="keep them here; the same command resumes"
    )
    games.add_argument(
        "--records", type=Path, metavar="FOLDER", help="write each game there, for `review`"
    )
    games.add_argument("--force", action="store_true", help="replace records in that folder")
    deal_flags.add_scheduler_argument(games)
    parser.add_argument(
        "--threads",
        type=whole_number(1, os.cpu_count() or 1),
        default=1,
        metavar="N",
        help="games to play at once (default: 1)",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> int:
    seeds, sides = range(args.first_seed, args.first_seed + args.games), _sides(args)
    if seeds[-1] >= 2**64:
        raise InputError("--first-seed", f"leaves fewer than {args.games} seeds")
    for side, flag in zip(sides, ("--objective", "--against-objective"), strict=False):
        if side.objective is not Objective.WIN and args.players > 1:
            raise InputError(flag, f"{side.objective.value} is for solo games only")
        if side.method is Method.PEER and (side.objective is not Objective.WIN or args.blurred):
            raise InputError(
                "--blurred" if args.blurred else flag, "the peer plays plain games only"
            )
    with naming_flags(state_flags.FLAG_BY_FIELD):
        rules = checked_rules(args.players, state_flags.read_rules(args))
    if any(side.method is Method.PEER for side in sides):
        for name in deal_flags.house_rules(rules):
            flag = state_flags.FLAG_BY_FIELD[f"rules.{name}"]
            raise InputError(flag, "the peer plays by the official rules only")
        if args.records:
            raise InputError("--records", "the peer does not tell its moves")
    own, partners = map(level_flags.level_of, (args.own_level, args.partner_level))
    levels = seated(Levels(own=own, partners=partners), args.players)
    if levels != ADVISED and any(side.method is Method.PEER for side in sides):
        raise InputError("--own-level" if own else "--partner-level", "the peer knows no levels")
    for warning in level_warnings(levels):
        progress.say(warning)

    if args.against_untold and levels == ADVISED:
        raise InputError("--against-untold", "needs a level, such as --partner-level casual")
    if args.settle is not None:
        _check_settle(sides, args.games)
    _note_unused(args, sides)
    try:
        figures = _figures(args, sides, rules, levels, seeds)
    except KeyboardInterrupt:  # A game on another thread may have minutes to go.
        resuming = "; the games so far are kept, and the same command resumes" if args.out else ""
        signals.exit_now(1, f"interrupted{resuming}")
    except BotError as error:
        progress.say(error.reason)
        progress.say(f"the position: {error.position}")
        return BAD_BOT
    print(json.dumps(figures, indent=2) if args.json else arena_report.text(figures))
    return 0


def _check_settle(sides: tuple[Side, ...], games: int) -> None:
    if len(sides) < 2 or Method.PEER in (side.method for side in sides):
        raise InputError("--settle", "needs a second side on the same deals, such as --against 5ms")
    if games < Sequential.FEWEST:
        raise InputError("--settle", f"needs --games of at least {Sequential.FEWEST}")


def _note_unused(args: argparse.Namespace, sides: tuple[Side, ...]) -> None:
    """The second side takes the first's budget and weights, unless it has its own."""
    unused.note_for_table(args, args.players)
    first, second = sides[0].method, sides[-1].method
    own_budget = args.against and args.against.limit
    spends = first.takes_budget or (second.takes_budget and not own_budget)
    loads = first.uses_network or (second.uses_network and not args.against_weights)
    for flag, value, is_used, method in (
        ("--millis", args.millis, spends, first),
        ("--simulations", args.simulations, spends, first),
        ("--weights", args.weights, loads, first),
        ("the budget in --against", own_budget, second.takes_budget, second),
        ("--against-weights", args.against_weights, second.uses_network, second),
        ("--against-untold", args.against_untold or None, second.knows_levels, second),
    ):
        if value is not None and not is_used:
            unused.note(flag, f"on the method {method.value}")
    if args.scheduler and args.threads > 1:
        unused.note("--threads", "with --scheduler")


def _figures(
    args: argparse.Namespace, sides: tuple[Side, ...], rules: Rules, levels: Levels, seeds: range
) -> arena_report.Figures:
    from regicide_cli.batch import choice, match_file, match_records, matches  # Slow to load.

    if args.scheduler:
        choice.need_extra("--scheduler", "distributed", "cluster")
    table = {"players": args.players, "blurred": args.blurred, "rules": rules, "levels": levels}
    release, networks = matches.installed(sides)
    match = matches.Match(sides, **table, first_seed=seeds[0], release=release, networks=networks)
    play = partial(
        matches.play_on, match, args.threads, args.scheduler, keeps_moves=bool(args.records)
    )
    if args.records:
        play = partial(match_records.recorded, args.records, match, play, force=args.force)
    games = match_file.kept_in(args.out, match, play, seeds) if args.out else play(seeds)
    rows, gaps, sequential = list[matches.Results](), Sequential(), None
    with closing(games), progress.counter("games", len(seeds)) as show:
        for row in games:
            rows.append(row)
            show(len(rows))
            if args.settle is not None:
                gaps.add(_score(sides[0], row[0]) - _score(sides[1], row[1]))
                sequential = arena_report.sequential_figures(gaps.interval(), args.settle)
                if sequential["verdict"] != arena_report.UNSETTLED:
                    break
    results = list(zip(sides, map(list, zip(*rows, strict=True)), strict=True))
    return arena_report.figures(results, seeds[: len(rows)], **table, sequential=sequential)


def _score(side: Side, result: "Result") -> float:
    """How much a bot's luck counts is known only once all its games are played."""
    return result.won if side.function else result.adjusted


def _margin(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]+)?", text.strip()):
        raise argparse.ArgumentTypeError(f"expected points, such as 0.5, not {quoted(text)}")
    return float(text) / 100


def _sides(args: argparse.Namespace) -> tuple[Side, ...]:
    """The second side is like the first, but for what its own flags say."""
    limit = Limit(millis=args.millis, simulations=args.simulations)
    first = Side(
        method=args.method.method,
        bot=args.method.bot,
        limit=Limit(millis=DEFAULT_MILLIS) if limit == Limit() else limit,
        objective=Objective(args.objective),
        weights=args.weights,
    )
    if not (args.against or args.against_weights or args.against_objective or args.against_untold):
        return (first,)
    method, budget, bot = args.against or args.method
    second = Side(
        method=method,
        bot=bot,
        limit=budget or first.limit,
        objective=Objective(args.against_objective or args.objective),
        weights=args.against_weights or args.weights,
        is_told_levels=not args.against_untold,
    )
    return first, second


def _bot(text: str) -> _Player | None:
    """A file's name will do for its module's."""
    match = _BOT.fullmatch(text.strip())
    name = match and f"{match['module'].replace('/', '.')}:{match['function']}"
    return _Player(Method.BOT, bot=name) if name else None


def _method(text: str) -> _Player:
    if re.fullmatch(_METHODS, name := text.strip().lower()):
        return _Player(Method(name))
    if bot := _bot(text):
        return bot
    methods = _METHODS.replace("|", ", ")
    raise argparse.ArgumentTypeError(f"expected {methods} or module:function, not {quoted(text)}")


def _opponent(text: str) -> _Player:
    if bot := _bot(text):
        return bot
    match = _PLAYER.fullmatch(text.strip().lower())
    if match is None or not (match["method"] or match["count"]):
        raise argparse.ArgumentTypeError(
            f"expected a method ({_METHODS.replace('|', ', ')}), a budget such as 5ms or 200sims, "
            f"both as in flat:20ms, or module:function, not {quoted(text)}"
        )
    method = Method(match["method"] or Method.SEARCH.value)
    if match["unit"] == "ms":
        return _Player(method, Limit(millis=whole_number(0, MAX_MILLIS)(match["count"])))
    if match["unit"] == "sims":
        return _Player(method, Limit(simulations=whole_number(0, MAX_SIMULATIONS)(match["count"])))
    return _Player(method)
