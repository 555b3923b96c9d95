"""A plain expectimax for solo games against the Kings, which shares no code with the solver."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb
from statistics import fmean
from typing import NamedTuple

from regicide_engine import Card, Move, MoveKind, Position

HEALTH, ATTACK, HAND_LIMIT = 40, 20, 8
KINGS = frozenset(Card.parse(f"K{suit}") for suit in "CDHS")

Cards = frozenset[Card]


class TooLargeError(Exception):
    """The endgame has more positions than were allowed."""


class State(NamedTuple):
    hand: Cards
    layers: tuple[Cards, ...]
    discard: Cards
    table: Cards
    enemy: Card
    castle: Cards
    damage: int
    shield: int
    jesters: int
    paying: bool


def state_of(position: Position) -> State:
    """The position must name every card."""
    layers = tuple(frozenset(layer.cards) for layer in position.tavern if layer.cards)
    hand, discard, table = map(frozenset, (position.hand, position.discard, position.table))
    castle = KINGS.difference({position.enemy}, hand, discard, table, *layers)
    facts = (position.damage, position.shield, position.jesters_left or 0)
    return State(hand, layers, discard, table, position.enemy, castle, *facts, False)


class Expectimax:
    """True values, for a player who knows each layer as a set. `per_jester` rewards one kept."""

    def __init__(self, most_positions: int, per_jester: float = 0.0) -> None:
        self._most, self._per_jester = most_positions, per_jester
        self._known: dict[State, float] = {}

    def value(self, state: State) -> float:
        if state not in self._known:
            self._most -= 1
            if self._most < 0:
                raise TooLargeError
            values = (self.after(state, move) for move in moves(state))
            self._known[state] = max(values, default=0.0)
        return self._known[state]

    def after(self, state: State, move: Move) -> float:
        cards = frozenset(move.cards)
        if move.kind is MoveKind.DISCARD:
            hand, discard = state.hand - cards, state.discard | cards
            return self.value(state._replace(hand=hand, discard=discard, paying=False))
        if move.kind is MoveKind.FLIP_JESTER:
            discard, jesters = state.discard | state.hand, state.jesters - 1
            emptied = state._replace(hand=frozenset(), discard=discard, jesters=jesters)
            return fmean(map(self.value, _draws(emptied, HAND_LIMIT)))
        total, suits = _total(cards), {_suit(card) for card in cards} - {_suit(state.enemy)}
        state = state._replace(
            hand=state.hand - cards,
            table=state.table | cards,
            damage=state.damage + total * (2 if "C" in suits else 1),
            shield=state.shield + (total if "S" in suits else 0),
        )
        if state.damage >= HEALTH and not state.castle:
            return 1 + self._per_jester * state.jesters
        return fmean(
            fmean(map(self._after_powers, _draws(healed, total if "D" in suits else 0)))
            for healed in self._heals(state, total if "H" in suits else 0)
        )

    def _heals(self, state: State, most: int) -> Iterator[State]:
        size = min(most, len(state.discard))
        if comb(len(state.discard), size) > self._most:
            raise TooLargeError
        for cards in map(frozenset, combinations(state.discard, size)):
            layers = (*state.layers, cards) if cards else state.layers
            yield state._replace(layers=layers, discard=state.discard - cards)

    def _after_powers(self, state: State) -> float:
        if state.damage < HEALTH:
            return self.value(state._replace(paying=state.shield < ATTACK))
        beaten, discard = frozenset({state.enemy}), state.discard | state.table
        state = state._replace(table=frozenset(), discard=discard)
        if state.damage == HEALTH:
            state = state._replace(layers=(beaten, *state.layers))
        else:
            state = state._replace(discard=discard | beaten)
        return fmean(
            self.value(state._replace(enemy=king, castle=state.castle - {king}, damage=0, shield=0))
            for king in state.castle
        )


def moves(state: State) -> Iterator[Move]:
    """Every legal move. A payment is made a card at a time, so its largest card must be needed."""
    attack = ATTACK - state.shield
    for size in range(1, len(state.hand) + 1):
        for cards in combinations(sorted(state.hand), size):
            if not state.paying and _is_play(cards):
                yield Move(MoveKind.PLAY, cards)
            elif state.paying and 0 <= _total(cards) - attack < max(card.value for card in cards):
                yield Move(MoveKind.DISCARD, cards)
    if state.jesters:
        yield Move(MoveKind.FLIP_JESTER)


def _draws(state: State, most: int) -> Iterator[State]:
    """All outcomes, which are equally likely."""
    most = min(most, HAND_LIMIT - len(state.hand))
    if most == 0 or not state.layers:
        yield state
        return
    top, size = state.layers[0], min(most, len(state.layers[0]))
    for cards in map(frozenset, combinations(top, size)):
        layers = state.layers[1:] if cards == top else (top - cards, *state.layers[1:])
        yield from _draws(state._replace(hand=state.hand | cards, layers=layers), most - size)


def _is_play(cards: tuple[Card, ...]) -> bool:
    values = {card.value for card in cards}
    if 1 in values or len(cards) == 1:
        return len(cards) <= 2
    return len(values) == 1 and _total(cards) <= 10


def _total(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def _suit(card: Card) -> str:
    return str(card)[-1]
