"""Files of solo deals, as people and spreadsheets write them; see docs/analysis.md.

A file is split into entries as it is read, and each entry is checked only when its deal is asked
for, so one bad deal does not hide the others and a long file is never held in memory.
"""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from regicide_engine.dealfile.entry import Entry, is_blank, is_comment
from regicide_engine.dealfile.objects import object_entries
from regicide_engine.dealfile.prose import Prose
from regicide_engine.dealfile.table import Header, table_entries
from regicide_engine.errors import quoted

_JSON_START = re.compile(r"\s*(?:\{|\[\s*(?:[{\]]|$))")
_MOST_TITLES = 10


def read_entries(
    lines: Iterable[str], note: Callable[[str], None] = lambda _: None
) -> Iterator[Entry]:
    """The deals of a file, good and bad. `note` is told of whatever is passed over."""
    numbered, titles = enumerate(lines, 1), 0
    for number, line in numbered:
        rest = itertools.chain([(number, line)], numbered)
        if is_blank(line) or is_comment(line):
            continue
        if _JSON_START.match(line):
            yield from object_entries(rest)
        elif header := Header.read(line):
            if header.ignored:
                note(f"line {number}: columns not used: {', '.join(map(quoted, header.ignored))}")
            yield from table_entries(header, numbered, note)
        elif Prose.is_title(line) and titles < _MOST_TITLES:
            titles += 1
            note(f"line {number}: taken as a title: {quoted(line.strip())}")
            continue
        else:
            yield from Prose().entries(rest)
        return
