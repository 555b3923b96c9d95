"""The turns on one line of a record: moves, each followed by what it brought to light."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regicide_engine.cards import Card, format_cards, parse_cards
from regicide_engine.errors import InputError, NotationError, quoted
from regicide_engine.keyboards import plain
from regicide_engine.move import Move, MoveKind
from regicide_engine.position.notation import read_number
from regicide_engine.record.fields import Turn
from regicide_engine.record.names import MAX_NAME, seat_named
from regicide_engine.words import move_name, seat_name

_SPELLINGS = {
    "play": "play(?:s|ed)?",
    "discard": "discard(?:s|ed)?|pays?|paid",
    "yield": "yield(?:s|ed)?|pass(?:es|ed)?",
    "flip": "flip(?:s|ped)?(?:[ _-](?:a |the )?(?:jester|joker|x))?",
    "healed": "heal(?:s|ed)?",
    "drawn": "draw[sn]?|drew",
    "revealed": "reveal(?:s|ed)?|(?:next )?enemy|next(?![ :=]*[0-9]+(?![a-z0-9]))",
    "tavern_size": "tavern",
    "hinted": "(?:on (?:a )?)?hint(?:ed)?",
}
_FACTS = {"healed": "healed", "drawn": "drew", "revealed": "revealed", "tavern_size": "tavern"}
_FACTS["hinted"] = "hint"
"""The word for each of a turn's fields."""
_KEYWORD = re.compile(
    "|".join(rf"\b(?P<{name}>{spelling})\b" for name, spelling in _SPELLINGS.items()),
    re.IGNORECASE | re.ASCII,
)
_SEAT = re.compile(r"(?a:you|me|i|p(?:artner)? ?(?P<seat>[0-9]))\b(?![-'][^\W\d])", re.IGNORECASE)
_LABEL = re.compile(rf"([^\W\d][^:=,;#/]{{0,{MAX_NAME - 1}}}):")
_NUMBERING = re.compile(r"\A(?:[0-9]{1,4} ?[.):]|[-*•](?= ))\s*")
_PUNCTUATION = re.compile(r"->|=>|[;|:=.()\[\]\"'/→]|\b(?:and|then|the)\b|(?<=\s)[-–—](?=\s)", re.I)  # noqa: RUF001
_NOT_NOTED = "?"


def format_turn(turn: Turn, names: Sequence[str] = ()) -> str:
    """The turn's line."""
    facts = {
        "healed": turn.healed,
        "drew": turn.drawn,
        "revealed": () if turn.revealed is None else (turn.revealed,),
    }
    told = (f"{word} {format_cards(cards)}" for word, cards in facts.items() if cards)
    count = () if turn.tavern_size is None else (f"tavern {turn.tavern_size}",)
    line = ", ".join((f"{turn.move}{' (hint)' * turn.hinted}", *told, *count))
    if turn.seat is None:
        return line
    label = seat_name(turn.seat, names)
    # Someone else may be called "You". Only a name needs its colon.
    return f"{label}{':' * (seat_named(label, names) in (None, turn.seat))} {line}"


def without_numbering(line: str) -> str:
    """Without a leading `12.` or bullet."""
    return _NUMBERING.sub("", line)


def is_turn(line: str) -> bool:
    """Whether the line starts with a seat or with a move's verb."""
    line = without_numbering(line)
    keyword = _KEYWORD.match(line)
    return bool(_SEAT.match(line) or (keyword and keyword.lastgroup not in _FACTS))


def has_move(line: str) -> bool:
    """Whether a move's verb stands anywhere in the line."""
    return any(keyword.lastgroup not in _FACTS for keyword in _KEYWORD.finditer(line))


def read_turns(
    line: str, last: Turn | None = None, bare: MoveKind = MoveKind.PLAY, names: Sequence[str] = ()
) -> tuple[Turn | None, list[Turn]]:
    """`last` with the facts that the line starts with, and the turns that follow them.

    Cards with no verb before them are a move of the kind `bare`.
    """
    seat, line = split_name(line, names)
    line = without_numbering(" ".join(plain(line).split()))
    if seat is None:
        seat, line = _split_seat(line, names)
    turns: list[Turn] = []
    for keyword, text in _clauses(line, bare.name.lower()):
        if keyword not in _FACTS:
            turns.append(Turn(_read_move(keyword, text), seat=seat))
        elif turns:
            turns[-1] = _with_fact(turns[-1], keyword, text)
        elif last is not None and keyword != "hinted":
            last = _with_fact(last, keyword, text)
        else:
            raise NotationError("", f"{quoted(_FACTS[keyword])} must follow a move")
    return last, turns


def read_cards(text: str, field: str) -> tuple[Card, ...]:
    """As `parse_cards`, but with any of the punctuation that a line may have."""
    text = _PUNCTUATION.sub(" ", plain(text)).strip(" ,")
    return () if text == _NOT_NOTED else parse_cards(text, field)


def read_move(text: str, *, paying: bool = False) -> Move:
    """One move as a person types it. Cards alone are a discard if an attack is due."""
    _, turns = read_turns(text, bare=MoveKind.DISCARD if paying else MoveKind.PLAY)
    if turns != [Turn(turns[0].move)]:
        raise NotationError("", f"expected one move and nothing else, not {quoted(text)}")
    return turns[0].move


def read_seat(text: str, names: Sequence[str]) -> int | None:
    """The seat that the text names, such as `Bo`, `me` or `partner 2`."""
    if (seat := seat_named(text, names)) is None and (match := _SEAT.fullmatch(text)):
        return int(match["seat"] or 0)
    return seat


def split_name(line: str, names: Sequence[str]) -> tuple[int | None, str]:
    """The seat of whichever of these names starts the line, as in `Bo: 8C`, and the rest."""
    for text in (line.strip(), without_numbering(line.strip())) if names else ():
        colons = [colon.start() for colon in re.finditer(":", text[: 2 * MAX_NAME])]
        for colon in reversed(colons):
            name, rest = text[:colon], text[colon + 1 :]
            if (seat := seat_named(name, names)) is not None and _is_name(name, rest, known=True):
                return seat, rest
    return None, line


def split_stranger(line: str) -> tuple[str, str]:
    """What starts the line as a player's name would, if anything does, and the rest."""
    text = without_numbering(line.strip())
    if (label := _LABEL.match(text)) and _is_name(label[1], rest := text[label.end() :]):
        return " ".join(label[1].split()), rest
    return "", line


def _split_seat(line: str, names: Sequence[str]) -> tuple[int | None, str]:
    if match := _SEAT.match(line):
        return int(match["seat"] or 0), line[match.end() :]
    if stranger := split_stranger(line)[0]:
        players = ", ".join(filter(None, names)) or "you, partner 1 and so on"
        raise NotationError("", f"{quoted(stranger)} is not a player; the players are {players}")
    return None, line


def _is_name(label: str, rest: str, *, known: bool = False) -> bool:
    """A name that could be part of a turn, as Drew could, needs a move's verb after it."""
    label, verb = plain(label).strip(), _KEYWORD.match(plain(rest).strip())
    if (known or label.lower() == "drew") and verb and verb.lastgroup not in _FACTS:
        return True
    try:
        read_cards(label, "")
    except InputError:
        return not (_KEYWORD.search(label) or (not known and _SEAT.match(label)))
    return False


def _clauses(line: str, first: str) -> list[tuple[str, str]]:
    """Each keyword, with the text up to the next."""
    marks = list(_KEYWORD.finditer(line))
    ends = [*(mark.start() for mark in marks), len(line)]
    clauses = [(first, line[: ends[0]])]
    clauses += [
        (str(m.lastgroup), line[m.end() : end]) for m, end in zip(marks, ends[1:], strict=True)
    ]
    clauses = [(word, _PUNCTUATION.sub(" ", text).strip(" ,")) for word, text in clauses]
    return clauses if clauses[0][1] or not marks else clauses[1:]


def _read_move(verb: str, text: str) -> Move:
    try:
        return Move.parse(f"{verb} {text}")
    except InputError as error:
        raise _in_words(error, text, "") from None


def _with_fact(turn: Turn, fact: str, text: str) -> Turn:
    if fact == "hinted":
        if text:
            raise NotationError("", f"'hint' goes after the whole move, not before {quoted(text)}")
        return replace(turn, hinted=True)
    if getattr(turn, fact) not in ((), None):
        raise NotationError(
            _FACTS[fact], f"is given twice for '{move_name(turn.move)}'; is a move missing?"
        )
    if fact == "tavern_size":
        return replace(turn, tavern_size=read_number(text, _FACTS[fact]))
    try:
        if fact == "revealed":
            return replace(turn, revealed=Card.parse(text, fact))
        if fact == "healed":
            return replace(turn, healed=read_cards(text, fact))
        return replace(turn, drawn=read_cards(text, fact))
    except InputError as error:
        raise _in_words(error, text, _FACTS[fact]) from None


def _in_words(error: InputError, text: str, keyword: str) -> NotationError:
    """The error about the text after a keyword, in the words of a line and not of a `Turn`."""
    for word in re.findall(r"\b[^\W\d_]{3,}\b", text):
        if error.reason.startswith(f"{quoted(word)} is not a card"):
            words = "play, discard, yield, flip, healed, drew and revealed"
            return NotationError(
                "", f"{quoted(word)} is neither a card nor one of the words {words}"
            )
    return NotationError(keyword, error.reason)
