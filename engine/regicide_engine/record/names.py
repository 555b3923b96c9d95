"""The players' names in a record. They are people's own text, and may look like anything else."""

import json
import re
import unicodedata
from collections.abc import Sequence

from regicide_engine.checks import checked_items
from regicide_engine.errors import InputError, NotationError, counted, quoted
from regicide_engine.kernel.constants import MAX_PLAYERS
from regicide_engine.keyboards import plain
from regicide_engine.words import given_name

MAX_NAME = 40

_REORDERS_TEXT = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NAMES_FIELD = re.compile(
    rf"(?:(?<![^\s,;])names\s*=|\Anames\s*:|\Aplayers\s*:(?=\s*[^\W\d][^=:,;]*[,;][^=:]*\Z))"
    rf"(?P<names>(?:{_QUOTED}|(?!\s[\w.]{{1,30}}\s?=|#|//)[^\"])*)",
    re.IGNORECASE,
)
_BETWEEN = r"[,;，、]|\sand\s|\s&\s"  # noqa: RUF001
_LISTED = re.compile(rf"\s*({_QUOTED}|(?:(?!{_BETWEEN})[^\"])*)\s*(?:{_BETWEEN}|\Z)")
_NEEDS_QUOTES = re.compile(rf'{_BETWEEN}|["#=]|//|\A\Z')


def checked_names(names: object, players: int) -> tuple[str, ...]:
    """Each on one line. An empty one leaves its seat unnamed."""
    given = checked_items(names, "names", str)
    if len(given) > players:
        table = f"{'at most ' * (players == MAX_PLAYERS)}{counted(players, 'player')}"
        raise InputError("names", f"lists {len(given):,} names, but the game has {table}")
    lines = tuple(_checked_name(name, f"names[{seat}]") for seat, name in enumerate(given))
    for seat, name in enumerate(lines):
        if name and seat_named(name, lines) != seat:
            raise InputError(f"names[{seat}]", f"two players are called {quoted(name)}")
    return lines if any(lines) else ()


def _checked_name(text: str, field: str) -> str:
    name = " ".join(text.replace("\ufeff", "").split())
    if len(name) > MAX_NAME:
        raise InputError(field, f"has {len(name):,} characters; {MAX_NAME} at most")
    for char in name:
        is_control = unicodedata.category(char) in ("Cc", "Cs")
        if is_control or unicodedata.bidirectional(char) in _REORDERS_TEXT:
            raise InputError(field, f"{quoted(name)} holds a control character")
    return name


def seat_named(name: str, names: Sequence[str]) -> int | None:
    """In any letter case."""
    wanted = _spelling(name)
    return next((at for at, each in enumerate(names) if each and _spelling(each) == wanted), None)


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", plain(name)).casefold().split())


def names_from(seat: int, names: Sequence[str], players: int) -> tuple[str, ...]:
    """The same table's names, counted from that seat."""
    return tuple(given_name((seat + on) % players, names) for on in range(players)) if names else ()


def format_names(names: Sequence[str]) -> str:
    """As `read_names` reads them."""
    return ", ".join(
        json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name
        for name in names
    )


def read_names(text: str) -> tuple[str, ...]:
    """Names with commas between them. One that holds a comma is in double quotes."""
    names, at, text = [], 0, " ".join(text.split()).rstrip(" ,;")
    while at < len(text):
        if not (listed := _LISTED.match(text, at)):
            raise NotationError("names", f"cannot read {quoted(text[at:])}; check its quotes")
        name, at = listed[1].strip(), listed.end()
        names.append(re.sub(r"\\(.)", r"\1", name[1:-1]) if name.startswith('"') else name)
    return tuple(names)


def split_names(line: str) -> tuple[str | None, str]:
    """The value of the line's `names` field, if it has one, and the rest of the line."""
    field = _NAMES_FIELD.search(line := " ".join(line.split()))
    if field is None or re.search("#|//", line[: field.start()]):
        return None, line
    return field["names"], line[: field.start()] + line[field.end() :]
