"""What a person types during a game, as turns and as the facts that complete them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from regicide_engine import Card, InputError, Move, MoveKind, Turn
from regicide_engine.cards import JESTER, distinct_cards, format_cards
from regicide_engine.errors import quoted
from regicide_engine.record.moment import Moment, Need, Step
from regicide_engine.record.turn_notation import read_cards, read_seat, read_turns, split_name
from regicide_engine.words import plays_jester, seat_name

_LEFT = re.compile(r"(?:left|but|except)\b", re.IGNORECASE)
_FACT_WORD = re.compile(r"\A(?:drew|drawn?|healed|revealed|enemy)\b", re.IGNORECASE)
_JESTER_TO = re.compile(
    r"(?:play )?(?:the |a )?(?:x|jester|joker)[;,]? "
    r"(?:(?:to|then|next) )?(.+?)(?: go(?:es)? next)?",
    re.IGNORECASE,
)


def turns(line: str, now: Moment, names: Sequence[str]) -> list[Turn]:
    """Cards alone are what the mover has to give: a discard if an attack is due, or else a play."""
    seat, rest = split_name(line, names)
    if (told := _JESTER_TO.fullmatch(rest.strip())) and read_seat(told[1], names) is not None:
        return [Turn(jester_to(told[1], now, names), seat=seat)]
    if now.players == 1 and rest.strip().lower() in ("x", "jester", "joker"):
        return [Turn(Move(MoveKind.FLIP_JESTER), seat=seat)]
    bare = MoveKind.DISCARD if now.is_paying else MoveKind.PLAY
    return read_turns(line, bare=bare, names=names)[1]


def lacks_next_player(line: str, typed: Sequence[Turn], names: Sequence[str]) -> bool:
    """Whether the line plays a Jester, and does not say who goes next."""
    rest = split_name(line, names)[1].strip()
    is_told = re.search(r"\bnext\b", rest, re.IGNORECASE) or _JESTER_TO.fullmatch(rest)
    return plays_jester(typed[0].move) and not is_told


def jester_to(player: str, now: Moment, names: Sequence[str]) -> Move:
    """The mover's Jester, after which this player goes. A number is a partner's."""
    if (seat := seat_of(player, now.players, names)) is None:
        raise InputError("", f"type {choice_of_seats(now.players, names)}")
    return Move(MoveKind.PLAY, (JESTER,), (seat - now.seat) % now.players)


def seat_of(player: str, players: int, names: Sequence[str]) -> int | None:
    """A name, `me`, `partner 2` or just `2`, if the table has that seat."""
    seats = (read_seat(text, names) for text in (player, f"partner {player}"))
    return next((seat for seat in seats if seat in range(players)), None)


def choice_of_seats(players: int, names: Sequence[str]) -> str:
    *others, last = (seat_name(seat, names) for seat in range(players))
    return f"{', '.join(others)} or {last}" if others else last


def with_fact(line: str, step: Step, need: Need) -> Turn:
    """The step's turn, with the answer to a question for this need."""
    read = {"healed": _healed, "drawn": _drawn, "revealed": _revealed}[need.fact.value]
    return read(line, step, need)


def _healed(line: str, step: Step, need: Need) -> Turn:
    """The cards that went under the tavern or, after `left`, those that stayed."""
    if not (left := _LEFT.match(line)):
        return replace(step.turn, healed=_cards(line))
    stayed, pile = Counter(_cards(line[left.end() :])), Counter(step.before.position().discard)
    if strays := stayed - pile:
        raise InputError("", f"{format_cards(strays)} is not known to be in the discard pile")
    if len(gone := tuple((pile - stayed).elements())) != need.count:
        reason = f"that leaves {len(gone)} known cards to return, not {need.count}"
        raise InputError("", reason)
    return replace(step.turn, healed=gone)


def _drawn(line: str, step: Step, need: Need) -> Turn:
    """Some or all of the cards drawn, with or without those that are known already."""
    typed, known = Counter(_cards(line)), Counter(step.turn.drawn)
    if not typed:
        raise InputError("", "type the cards that you drew")
    is_second_jester = typed.total() <= need.count and JESTER in typed & known
    cards = typed + known if is_second_jester else typed | known
    return replace(step.turn, drawn=tuple(cards.elements()))


def _revealed(line: str, step: Step, need: Need) -> Turn:
    """The enemy's card, or only its suit."""
    if card := of_suit(need.cards[0], _FACT_WORD.sub("", line)):
        return replace(step.turn, revealed=card)
    if len(cards := _cards(line)) != 1:
        choices = format_cards(need.cards)
        raise InputError("", f"expected one of {choices}, not {quoted(line)}")
    return replace(step.turn, revealed=cards[0])


def of_suit(like: Card, text: str) -> Card | None:
    """The card of the same rank, if the text is just a suit."""
    try:
        return Card.parse(f"{str(like)[:-1]} {text}")
    except InputError:
        return None


def _cards(line: str) -> tuple[Card, ...]:
    return distinct_cards(read_cards(_FACT_WORD.sub("", line), ""), "")
