"""The coach's findings, as text."""

import textwrap

from regicide_api.v1 import coach_pb2
from regicide_cli.terminal.render import WIDTH
from regicide_engine.cards import format_cards
from regicide_engine.errors import printable
from regicide_engine.words import move_words
from regicide_service.wire.game import read_move, read_state

_EXAMPLES = 2


def report(response: coach_pb2.CoachResponse) -> str:
    parts = [_filled(response.verdict)]
    for number, habit in enumerate(response.habits, 1):
        heading = _filled(f"{habit.title}. {habit.advice}", f"{number}. ")
        parts += [f"{heading}\n{_filled(habit.sentence, '   ')}"]
        parts += map(_example, habit.examples[:_EXAMPLES])
    parts += map(_level, response.levels)
    parts += ["To practise, give the same files to: regicide drill"] * bool(response.habits)
    return "\n\n".join(parts)


def _example(example: coach_pb2.HabitExample) -> str:
    puzzle = example.puzzle
    seen, where = read_state(puzzle.state), f"{printable(example.title)}, move {puzzle.turn + 1}"
    enemy = f"{seen.enemy} (health {seen.health_left}, attack {seen.attack_due})"
    played = move_words(read_move(puzzle.played))
    lines = (
        _filled(f"{where}: {100 * puzzle.cost:.0f} points lost.", "   - "),
        _filled(
            f"You held {format_cards(seen.hand)} against {enemy}, and chose: {played}.", "     "
        ),
        _filled(puzzle.reason, "     "),
    )
    return "\n".join(lines)


def _level(table: coach_pb2.TableLevel) -> str:
    text = _filled(f"{table.title}. {table.sentence}")
    trend = " ".join(f"{point.level:.0%}" for point in table.trend)
    return f"{text}\nOldest games to latest: {trend}" if trend else text


def _filled(text: str, start: str = "") -> str:
    """A file's name is never broken."""
    wrapper = textwrap.TextWrapper(
        WIDTH, start, " " * len(start), break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(text)
