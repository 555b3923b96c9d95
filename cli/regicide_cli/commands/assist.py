"""`regicide assist`: follow a game with real cards, with a hint at each move."""

import argparse
from dataclasses import replace
from pathlib import Path

from regicide_cli.files import saving, sources
from regicide_cli.files.record_files import RecordFile, naming_lines
from regicide_cli.flags import search_flags, state_flags, unused
from regicide_cli.flags.arguments import file_path, flag_of, naming_flags
from regicide_cli.table import command
from regicide_cli.table.followed_game import FollowedGame
from regicide_cli.table.hints import ALWAYS
from regicide_cli.table.opening import UNFINISHED, Opening, read_enemy
from regicide_cli.terminal import entries, prompts
from regicide_engine import InputError, Record, Rules, parse_cards
from regicide_engine.errors import counted, printable
from regicide_engine.record.fields import checked_title

START_FLAGS = {
    name: flag_of(name) for name in ("players", "hand", "enemy", "first_player", "title")
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=file_path,
        default=Path("game.txt"),
        metavar="FILE",
        help="the game's record, which is resumed if it exists (default: %(default)s)",
    )
    parser.add_argument("--hand", metavar="CARDS", help="the cards that you are dealt")
    parser.add_argument("--enemy", metavar="CARD", help="the first Jack")
    parser.add_argument(
        "--first-player",
        metavar="WHO",
        help="who starts: a name, or 1 for the partner on your left",
    )
    parser.add_argument(
        "--skip-healed", action="store_true", help="never ask which cards Hearts returned"
    )
    search_flags.add_seed(command.add_arguments(parser, hints=ALWAYS))


def run(args: argparse.Namespace) -> int:
    if str(args.file) == sources.STDIN:
        raise InputError("", "the record must be a file, since stdin is where the moves are typed")
    saving.check_target(args.file, "", may_exist=True)
    text = sources.read_text(str(args.file)) if _has_content(args.file) else ""
    file = RecordFile(args.file)
    with command.running(args, file) as hints:
        opening = Opening(file, hints.check_table)
        record = _resumed(text, file, args) if _is_begun(text) else _begun(text, opening, args)
        hints.check_table(record.start.players)
        unused.note_for_table(args, record.start.players)
        with naming_lines(file.written):
            game = FollowedGame(record, file, hints, opening)
        if _is_begun(text):
            name = printable(record.title or str(args.file))
            prompts.say(f"Resuming {name} after {counted(len(record.turns), 'move')}.")
        else:
            file.save(record)
        print("Type help for what you can enter.")
        game.run(asks_healed=not args.skip_healed)
    return 0


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _is_begun(text: str) -> bool:
    return bool(text) and not text.startswith(UNFINISHED)


def _begun(text: str, opening: Opening, args: argparse.Namespace) -> Record:
    answers, name = _start_flags(args), sources.name_of(str(args.file))
    if text:
        try:
            opening.resume(text)
        except InputError as error:
            raise InputError(name, str(error)) from None
    names = command.names_of(args, args.players)
    if len(names) > 1 and not opening.has("players"):
        answers.setdefault("players", str(len(names)))
    with naming_flags(START_FLAGS | state_flags.FLAG_BY_FIELD):
        title = checked_title(answers.pop("title", ""))
        try:
            opening.give(answers, state_flags.read_rules(args), names)
        except InputError as error:
            if error.field in answers or not opening.has(error.field):
                raise
            cause = "--players" if "players" in answers else "the house rules"
            reason = f"its {error.field} does not match {cause}: {error.reason}; name a new file"
            raise InputError(name, reason) from None
    return opening.ask(title)


def _resumed(text: str, file: RecordFile, args: argparse.Namespace) -> Record:
    """The flags that began a game may be repeated, but can change only the names."""
    record = file.read(text)
    start, rules = record.start, state_flags.read_rules(args)
    names = command.names_of(args, start.players) or record.names
    given = {
        "players": args.players in (None, start.players),
        "hand": args.hand is None or sorted(parse_cards(args.hand, "--hand")) == sorted(start.hand),
        "enemy": args.enemy is None or read_enemy(args.enemy, "--enemy") == start.enemy,
        "first_player": args.first_player is None
        or record.first_player == entries.seat_of(args.first_player, start.players, names),
        "title": args.title is None or checked_title(args.title) == record.title,
    }
    clashes = [START_FLAGS[name] for name, fits in given.items() if not fits]
    clashes += ["the house rules"] * (rules not in (Rules(), start.rules))
    if clashes:
        name = sources.name_of(str(args.file))
        raise InputError(name, f"holds a game that does not match {clashes[0]}; name a new file")
    return replace(record, names=names)


def _start_flags(args: argparse.Namespace) -> dict[str, str]:
    values = {name: getattr(args, name) for name in START_FLAGS}
    return {name: str(value) for name, value in values.items() if value is not None}
