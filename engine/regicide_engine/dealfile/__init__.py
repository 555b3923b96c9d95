"""Files of deals, as people and spreadsheets write them; see docs/analysis.md.

A file is split into entries as it is read, and each entry is checked only when its deal is asked
for, so one bad deal does not hide the others and a long file is never held in memory.

The layouts:

- Named fields, as `name: value` or `name=value`. Cards may run over several lines. The next deal
  starts after `---`, where a field repeats, or at a `label` after a blank line.
- A table with a header row, split by commas, semicolons, tabs or `|`. Cards may share a cell, or
  have one each along the row or down the column.
- Bare seeds, one on each line.
- Bare cards, of which the royals are the castle. A label may come first, before a comma or colon.
- JSON: an object, a list of them, or one on each line.

`hand` may give the tavern's top eight cards apart from the other 32, and `cards` both piles in one
list. `names.py` has each field's other names. Titles, unused columns and totals are passed over
with a note.

A deal is refused if the file could mean another one: for an unknown name before cards or a number,
cards in an unclear order, fields that could belong to either of two deals, or a seed that a
spreadsheet has rounded. Where the end of such a deal is unclear, its neighbours are refused too.

The commands read a file of any length, or a pipe of up to 1 GiB. They refuse it at a line of over
20,000 characters (4 MiB in JSON), after 1,000 bad deals in a row, or after 100,000 characters with
no good deal.
"""

import itertools
import re
from collections.abc import Iterable, Iterator

from regicide_engine.dealfile.entry import LONGEST_ENTRY, Entry, is_blank, is_comment
from regicide_engine.dealfile.line import Kind, parts_of
from regicide_engine.dealfile.objects import object_entries
from regicide_engine.dealfile.prose import prose_entries
from regicide_engine.dealfile.table import Note, read_header, table_entries
from regicide_engine.errors import InputError, quoted

_JSON_START = re.compile(r"\s*(?:\{|\[\s*(?:[{\]]|$))")
_MOST_TITLES = 10


def read_entries(lines: Iterable[str], note: Note = lambda _: None) -> Iterator[Entry]:
    """The deals of a file, good and bad. `note` is told of whatever is passed over.

    Raises `InputError` at a line that is too long.
    """
    numbered, entries = enumerate(lines, 1), None
    above: list[tuple[int, str]] = []
    for number, line in numbered:
        if is_blank(line) or is_comment(line):
            continue
        if _JSON_START.match(line):
            titles, entries = above, object_entries(itertools.chain([(number, line)], numbered))
            break
        above.append(_checked((number, line)))
        if header := read_header(line):
            titles, entries = (
                above[:-1],
                table_entries(header, number, map(_checked, numbered), note),
            )
            break
        if len(above) > _MOST_TITLES or parts_of(line)[0].kind not in (Kind.STRAY, Kind.DOUBT):
            break
    if entries is None:  # Over a table `week: 3` is a title, but among fields it may be the seed.
        titles = [item for item in above[:_MOST_TITLES] if parts_of(item[1])[0].kind is Kind.STRAY]
        rest = itertools.chain((x for x in above if x not in titles), map(_checked, numbered))
        entries = prose_entries(rest)
    for number, line in titles:
        note(f"line {number}: taken as a title: {quoted(line.strip())}")
    yield from entries


def _checked(numbered: tuple[int, str]) -> tuple[int, str]:
    number, line = numbered
    if len(line) > LONGEST_ENTRY and not is_blank(line):
        reason = f"is too long: but for JSON, a line has at most {LONGEST_ENTRY:,} characters"
        raise InputError(f"line {number}", reason)
    return numbered
