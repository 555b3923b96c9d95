"""Asking a person for one line at a time."""

import io
import re
import sys
import textwrap
from collections.abc import Callable, Mapping

from regicide_cli.terminal import render
from regicide_engine import InputError
from regicide_engine.errors import printable
from regicide_engine.keyboards import plain

Commands = Mapping[str, Callable[[], object]]
"""What to do for a line that is just one of these words."""

LONGEST_LINE = 2000
_RULE_NUMBERS = re.compile(r" \(rules? [A-Z][0-9][^)]*\)")
_SHORT_FORMS = {"?": "help", "q": "quit", "exit": "quit", "u": "undo", "back": "undo"}


class Quit(Exception):  # noqa: N818 - it is no error
    """The person typed `quit`, or their input ended."""


def ask(prompt: str, enter: Callable[[str], None], commands: Commands) -> None:
    """Asks until `enter` takes a line or `undo` works. An InputError is explained meanwhile."""
    while True:
        line = _read_line(prompt)
        word = _SHORT_FORMS.get(line.lower(), line.lower())
        if word == "quit":
            raise Quit
        try:
            if word not in commands:
                enter(line)
                return
            commands[word]()
            if word == "undo":
                return
        except InputError as error:
            reason = printable(_RULE_NUMBERS.sub("", error.reason))
            say(f"{reason[:1].upper()}{reason[1:].rstrip('.')}{'.' * (reason[-1:] != '?')}", "! ")


def say(text: str, start: str = "") -> None:
    """Prints a paragraph."""
    indent = " " * len(start)
    print(textwrap.fill(text, render.WIDTH, initial_indent=start, subsequent_indent=indent))


def prepare_input() -> None:
    """Bytes that are not text then read as a typing mistake. Call this before the first `ask`."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _read_line(prompt: str) -> str:
    print(f"{prompt}: ", end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    text = " ".join(plain(line[:LONGEST_LINE]).split())
    if not line or not sys.stdin.isatty():  # No terminal has echoed it.
        print(printable(text))
    if not line:
        raise Quit
    return text
