"""A game in progress, with its hidden cards."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from regicide_engine.bridge import effects_of, listed_moves, record_of, set_rules, view_of
from regicide_engine.cards import JESTER, Card, cards_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.deal import MAX_SEED, Deal
from regicide_engine.errors import InputError
from regicide_engine.kernel import entry
from regicide_engine.kernel.constants import ENEMIES, JESTERS
from regicide_engine.kernel.records import new
from regicide_engine.kernel.state import MoveList, SeatView, World
from regicide_engine.legality import checked_move, too_late
from regicide_engine.move import Effects, Move, unpack_move
from regicide_engine.position.fields import Position, Rules
from regicide_engine.position.resolve import position_of, resolve, resolve_rules
from regicide_engine.position.view import View


class Game:
    """A referee. Seats count from 0, and seat 0 moves first.

    >>> game = Game(Deal(seed=7))
    >>> game.play(Move.parse("play 9C")).damage
    18
    """

    def __init__(self, deal: Deal = Deal(), *, players: int = 1, rules: Rules = Rules()) -> None:
        checked_type(deal, "deal", Deal)
        resolved = resolve_rules(players, rules)
        self._open(resolved.jesters)
        set_rules(self._board, players, resolved)
        self._world.seed = np.uint64(deal.seed)
        entry.shuffle_new_game(self._world, resolved.jesters)
        if deal.tavern is not None:
            self._stack_tavern(deal.tavern)
        for place, royal in enumerate(deal.castle or ()):
            self._world.enemies[place] = royal
        entry.deal_new_game(self._world)

    @staticmethod
    def sample(position: Position, seed: int) -> "Game":
        """One of the games that fit a position, all equally likely. Its mover is seat 0."""
        view, _ = resolve(position)
        seed = checked_number(seed, "seed", 0, MAX_SEED)
        game = Game.__new__(Game)
        game._open(view.jesters)
        entry.sample_game(record_of(view), np.uint64(seed), game._world)
        return game

    def _open(self, jesters: int) -> None:
        self._jesters = jesters
        self._world: World = new(World)
        self._board = self._world.board
        self._moves: MoveList = new(MoveList)

    def _stack_tavern(self, cards: tuple[Card, ...]) -> None:
        jesters = self._jesters if self._board.players > 1 else 0
        if cards.count(JESTER) != jesters:
            raise InputError("tavern", f"must hold X {jesters} times in this game (rule S2)")
        for depth, card in enumerate(cards):
            second_jester = card == JESTER and JESTER in cards[:depth]
            self._world.tavern[len(cards) - 1 - depth] = card + second_jester

    def legal_moves(self) -> tuple[Move, ...]:
        """Every move of the player whose turn it is, but over-payments."""
        return tuple(map(unpack_move, self._packed_moves()))

    def play(self, move: Move) -> Effects:
        """Makes a move, or raises `IllegalMoveError` and changes nothing."""
        checked_type(move, "move", Move)
        if not (listed := self._packed_moves()):
            raise too_late(move)
        packed = checked_move(move, self._board, self._hand, listed)
        effects = effects_of(self._board, self._hand, packed)
        entry.play_move(self._world, packed)
        return effects

    def position(self, seat: int | None = None, *, blurred: bool = False) -> Position:
        """What a seat knows, by default the mover's, written as if it were that seat's turn.

        A blurred position names no card of the piles or of other hands. A won game has none.
        """
        if self.is_won:
            raise InputError("", "the game is won, so there is no position")
        last_seat = int(self._board.players) - 1
        record: SeatView = new(SeatView)
        seat = self.seat if seat is None else checked_number(seat, "seat", 0, last_seat)
        entry.look(self._world, seat, record)
        view = view_of(record, self._jesters)
        return position_of(_blur(view) if blurred else view)

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return int(self._board.seat)

    @property
    def is_over(self) -> bool:
        """Whether the game is won or lost (E1, E2)."""
        return not self._packed_moves()

    @property
    def is_won(self) -> bool:
        """Whether the last King is defeated."""
        return self.enemies_defeated == ENEMIES

    @property
    def enemies_defeated(self) -> int:
        """From 0 to 12."""
        return int(self._board.defeated)

    @property
    def jesters_used(self) -> int:
        """The solo Jesters flipped, which decide the medal (J4)."""
        return self._jesters - int(self._board.jesters_left) if self._board.players == 1 else 0

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every seat's cards."""
        return tuple(cards_of(int(self._world.hands[seat])) for seat in range(self._board.players))

    @property
    def tavern(self) -> tuple[Card, ...]:
        """The draw pile, top first."""
        tavern = self._world.tavern
        return _cards(tavern[place] for place in reversed(range(self._board.tavern_size)))

    @property
    def castle(self) -> tuple[Card, ...]:
        """The face-down enemies, top first."""
        enemies = self._world.enemies
        return _cards(enemies[place] for place in range(self.enemies_defeated + 1, ENEMIES))

    @property
    def discard(self) -> tuple[Card, ...]:
        """The discard pile."""
        return cards_of(int(self._world.discard))

    @property
    def table(self) -> tuple[Card, ...]:
        """The cards played against the current enemy."""
        return cards_of(int(self._board.table))

    @property
    def _hand(self) -> int:
        return int(self._world.hands[self.seat])

    def _packed_moves(self) -> list[int]:
        entry.find_moves(self._board, self._hand, self._moves)
        return listed_moves(self._moves)


def world_of(game: Game) -> World:
    """The game as the kernel holds it, for compiled code that may see every card."""
    return game._world


def _cards(indices: Iterable[int]) -> tuple[Card, ...]:
    return tuple(JESTER if 1 << int(index) & JESTERS else Card(int(index)) for index in indices)


def _blur(view: View) -> View:
    """Drops the names; `position_of` reads nothing else that would have to change."""
    tavern_size = sum(size for size, _ in view.layers)
    return replace(
        view,
        hands=view.hands[:1] + (0,) * (view.players - 1),
        discard=0,
        layers=((tavern_size, 0),) if tavern_size else (),
    )
