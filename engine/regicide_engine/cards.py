"""Cards: their names, their order and their masks."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from regicide_engine.checks import checked_items, checked_number, checked_type
from regicide_engine.errors import InputError, NotationError, quoted
from regicide_engine.kernel.constants import (
    CARDS,
    FIRST_JESTER,
    MAX_JESTERS,
    RANK_VALUES,
    RANKS,
    SUITS,
)
from regicide_engine.keyboards import foreign_letter, plain

_REMEMBERED_MASKS = 4096
SUIT_NAMES = ("Clubs", "Diamonds", "Hearts", "Spades")
_RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_NAMES = (*(rank + suit for suit in "CDHS" for rank in _RANK_NAMES), "X")
_VALUES = (*RANK_VALUES * SUITS, 0)


class Card(int):
    """A card, as its index: 13 x suit + rank. Every Jester is `Card(52)`."""

    __slots__ = ()

    def __new__(cls, index: int) -> Self:
        return super().__new__(cls, min(checked_number(index, "card", 0, CARDS - 1), FIRST_JESTER))

    def __getnewargs__(self) -> tuple[int]:
        return (int(self),)

    @staticmethod
    def parse(text: str, field: str = "") -> "Card":
        """The one card that `text` names, in any spelling that `parse_cards` reads."""
        cards = parse_cards(text, field)
        if len(cards) != 1:
            raise NotationError(field, f"expected one card, such as 10H, not {quoted(text)}")
        return cards[0]

    @property
    def rank(self) -> str:
        """As written: `A`, `2` to `10`, `J`, `Q` or `K`, or `X` for a Jester."""
        return _NAMES[self][:-1] or _NAMES[self]

    @property
    def suit(self) -> str:
        """As written: `C`, `D`, `H` or `S`. A Jester's is empty."""
        return _NAMES[self][1:][-1:]

    @property
    def value(self) -> int:
        """What the card is worth, played or discarded (S4)."""
        return _VALUES[self]

    def __str__(self) -> str:
        return _NAMES[self]

    def __repr__(self) -> str:
        return f"Card.parse({_NAMES[self]!r})"

    def __format__(self, spec: str) -> str:
        return format(_NAMES[self], spec)

    def __bool__(self) -> bool:
        """True even for the Ace of Clubs, whose index is 0."""
        return True


_DECK = tuple(Card(index) for index in range(CARDS))
JESTER = _DECK[FIRST_JESTER]

_ORDER = (
    *(RANKS * suit + rank for rank in range(RANKS) for suit in range(SUITS)),
    *range(FIRST_JESTER, CARDS),
)
_place_in_order = [_ORDER.index(index) for index in range(CARDS)].__getitem__
_BITS_IN_ORDER = tuple((1 << index, _DECK[index]) for index in _ORDER)


def format_cards(cards: Iterable[Card]) -> str:
    """The cards' names, with spaces between them."""
    return " ".join(_NAMES[card] for card in cards)


def sorted_cards(cards: object, field: str = "cards") -> tuple[Card, ...]:
    """A tuple or list of cards in the canonical order: by rank, then suit, with Jesters last."""
    if isinstance(cards, tuple) and not cards:
        return ()
    return tuple(sorted(checked_items(cards, field, Card), key=_place_in_order))


@lru_cache(maxsize=_REMEMBERED_MASKS)
def cards_of(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, in the canonical order."""
    return tuple([card for bit, card in _BITS_IN_ORDER if mask & bit]) if mask else ()


def mask_of(cards: Iterable[Card]) -> int:
    """The mask of some cards. A second Jester takes the second Jester's bit."""
    mask = 0
    for card in cards:
        bit = 1 << card
        mask |= bit << 1 if card == FIRST_JESTER and mask & bit else bit
    return mask


def distinct_cards(cards: object, field: str) -> tuple[Card, ...]:
    """As `sorted_cards`, but refuses cards that one deck cannot supply."""
    ordered = sorted_cards(cards, field)
    if mask_of(ordered).bit_count() == len(ordered):
        return ordered
    if ordered.count(JESTER) > MAX_JESTERS:
        raise InputError(field, f"X appears more than {MAX_JESTERS} times")
    doubled = next(card for at, card in enumerate(ordered) if card == ordered[at + 1])
    raise InputError(field, f"{doubled} appears twice")


def parse_cards(text: str, field: str = "") -> tuple[Card, ...]:
    """The cards that `text` names, in the order written. `field` goes into any error.

    Cards may be split by spaces or punctuation, or run together; see docs/notation.md.
    """
    if (card := _BY_NAME.get(checked_type(text, field, str))) is not None:
        return (card,)
    groups = _BETWEEN_CARDS.split(plain(text).replace("_", " ").rstrip().removesuffix("."))
    return tuple(card for group in groups for card in _read_words(group.split(), field))


class _Half(NamedTuple):
    """A rank or a suit. A card's index is the sum of its halves' offsets."""

    is_suit: bool
    offset: int


def _halves(is_suit: bool, step: int, spellings: Iterable[str]) -> dict[str, _Half]:
    return {
        word: _Half(is_suit, step * number)
        for number, words in enumerate(spellings)
        for word in words.lower().split("/")
    }


_BY_NAME = {str(card): card for card in _DECK}
_BETWEEN_CARDS = re.compile(r"""[,;+&|/()\[\]{}"'`]|\band\b""", re.IGNORECASE)
_SUIT_SPELLINGS = (
    "c/club/clubs/♣/♧",
    "d/diamond/diamonds/♦/♢",
    "h/heart/hearts/♥/♡/❤",
    "s/spade/spades/♠/♤",
)
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_JOINABLE = {
    **_halves(True, RANKS, _SUIT_SPELLINGS),
    **_halves(False, 1, ("A/1", *_RANK_NAMES[1:9], "10/T", *_RANK_NAMES[10:])),
}
_HALVES = _JOINABLE | _halves(False, 1, _RANK_WORDS.split())
"""Rank words must stand alone, or "kings" would be the King of Spades."""
_JESTER_WORDS = ("x", "joker", "jester")
_TOKEN = re.compile(
    "|".join(sorted((*_JOINABLE, *_JESTER_WORDS), key=len, reverse=True)) + "|.", re.DOTALL
)


def _read_words(words: list[str], field: str) -> Iterator[Card]:
    """Each word is a run of whole cards, or starts a phrase such as `8 of diamonds` or `A ♠`."""
    remaining = iter(words)
    for word in remaining:
        if word.lower() not in _HALVES:
            yield from _read_run(word, field)
            continue
        phrase = [word, next(remaining, "")]
        if phrase[-1].lower() == "of":
            phrase.append(next(remaining, ""))
        first, second = (_HALVES.get(half.lower()) for half in (word, phrase[-1]))
        yield _joined(first, second, " ".join(phrase).strip(), field)


def _read_run(word: str, field: str) -> Iterator[Card]:
    tokens = iter(_TOKEN.findall(word.lower()))
    for token in tokens:
        if token in _JESTER_WORDS:
            yield JESTER
        else:
            yield _joined(_JOINABLE.get(token), _JOINABLE.get(next(tokens, "")), word, field)


def _joined(first: _Half | None, second: _Half | None, text: str, field: str) -> Card:
    if first is None or second is None or first.is_suit == second.is_suit:
        cause = f" (it has a {letter})" if (letter := foreign_letter(text)) else ""
        advice = "write a rank and a suit, as in AS, 10H or QD"
        raise NotationError(field, f"{quoted(text)} is not a card{cause}; {advice}")
    return _DECK[first.offset + second.offset]
