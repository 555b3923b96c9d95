"""Text as other keyboards and programs write it."""

import unicodedata

_SELECTORS = "\ufe0e\ufe0f"
"""Of a symbol's text or emoji form."""
_LOOKALIKES = dict.fromkeys("‘’‚‹›", "'") | dict.fromkeys("“”„«»", '"')  # noqa: RUF001
_LOOKALIKES |= dict.fromkeys("、،", ",") | {"。": "."}
_LOOKALIKES |= dict.fromkeys("【「", "[") | dict.fromkeys("】」", "]")
_PLAYING_CARD = "PLAYING CARD "


def plain(text: str) -> str:
    """With full-width letters, curly quotes and the like as ASCII, and nothing invisible."""
    # A character at a time, since normalising a long run of accents takes quadratic time.
    return text if text.isascii() else text.translate({ord(c): _plain(c) for c in set(text)})


def foreign_letter(text: str) -> str:
    """The name of the first letter that is not English, which may look just like one that is."""
    return next((unicodedata.name(c, "") for c in text if c.isalpha() and not c.isascii()), "")


def _plain(char: str) -> str:
    if char in _SELECTORS or unicodedata.category(char) == "Cf":
        return ""
    if char.isdecimal():
        return str(int(char))
    if (name := unicodedata.name(char, "")).startswith(_PLAYING_CARD):
        return " joker " if "JOKER" in name else f" {name.removeprefix(_PLAYING_CARD)} "
    return _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
