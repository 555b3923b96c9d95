"""The names of a deal's fields, and what a name that is none of them may stand for."""

import re
from difflib import get_close_matches
from functools import lru_cache

from regicide_engine.errors import quoted

CARD_FIELDS = ("hand", "tavern", "castle", "cards")
"""`cards` holds both piles; the royals among them are the castle."""
DEAL_FIELDS = ("seed", *CARD_FIELDS)
FIELDS = {
    **{name: name for name in ("label", "version", "house_rules", *DEAL_FIELDS)},
    "name": "label",
    "title": "label",
    "deck": "cards",
    "enemies": "castle",
}
"""By each name that a file may give them."""
_UPSIDE_DOWN = r"\(\s*(?:from )?(?:the )?(?:bottom|revers)"
REMARK = rf"(?!{_UPSIDE_DOWN})\([^()]{{0,40}}\)"
"""What may follow a name without changing its meaning, such as `(top first)`."""
WORD = re.compile(r"[^\W\d_]+")

_KINDRED = {
    **dict.fromkeys(("shuffle", "rng"), "seed"),
    **dict.fromkeys(("draw", "stock"), "tavern"),
    **dict.fromkeys(("royals", "jacks", "queens", "kings"), "castle"),
}
_LIKENESS = 0.75
"""One slip in a word of four letters."""
_LONGEST_NAME = 60


def misspelt_field(word: str) -> str | None:
    """The field whose name this is, but for a slip."""
    close = get_close_matches(word[:_LONGEST_NAME].lower(), FIELDS, n=1, cutoff=_LIKENESS)
    return FIELDS[close[0]] if close else None


@lru_cache(maxsize=256)
def meant_field(name: str) -> str | None:
    """The field that `castel`, `random seed` or `draw pile` suggests."""
    words = WORD.findall(name[:_LONGEST_NAME].lower())
    meant = filter(None, (_KINDRED.get(word) or misspelt_field(word) for word in words))
    return min(meant, key=("label", "cards").__contains__, default=None)


def advice(name: str) -> str:
    """What to write in place of a name that is no field's."""
    if re.search(_UPSIDE_DOWN, name, re.IGNORECASE):
        return "write each pile top first"
    if name.strip().lower() == "players":
        return "write it as in house_rules: players 3"
    if meant := meant_field(name):
        return f"did you mean {meant}?"
    return "the fields are seed, hand, tavern, castle, cards, label, house_rules and version"


def unknown_field(name: str) -> str:
    return f"unknown field {quoted(name)}; {advice(name)}"
