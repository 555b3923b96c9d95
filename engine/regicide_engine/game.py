"""A game in progress, with its hidden cards."""

from typing import Any

from regicide_engine.cards import JESTER, Card, cards_of
from regicide_engine.checks import checked_number, checked_type
from regicide_engine.deal import MAX_SEED, Deal
from regicide_engine.errors import InputError
from regicide_engine.house_rules import Rules, checked_rules
from regicide_engine.kernel import entry
from regicide_engine.kernel.constants import ACES, ENEMIES, RANKS
from regicide_engine.kernel.records import bytes_of, new
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.move import Effects, Move, unpack_move
from regicide_engine.position.fields import Layer, Partner, Phase
from regicide_engine.position.legality import checked_move, too_late
from regicide_engine.position.packing import effects_of, listed_moves, pack_rules, pack_view
from regicide_engine.position.position import Position
from regicide_engine.position.view import View, view_of


class GameBase:
    """What a dealt `Game` and a record's `Moment` share: a world in the kernel, and its rules."""

    def _open(self, rules: Rules, copied: World | bytes | None = None) -> None:
        self._rules = rules
        self._world: World = new(World, copied)
        self._board = self._world.board

    def _sample(self, view: View, seed: int, mover: int = 0) -> None:
        self._open(view.rules)
        entry.sample_game(pack_view(view), seed, self._world)
        self._board.seat = mover
        if view.paying and not entry.left_to_pay(self._board, 0):  # The turn passes (A1, A2).
            self._board.paying, self._board.seat = False, (mover + 1) % view.players

    def __getstate__(self) -> dict[str, Any]:
        """The board is a view into the world, and would be copied apart from it."""
        return vars(self) | {"_world": bytes_of(self._world), "_board": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(self._rules, state["_world"])

    @property
    def players(self) -> int:
        """How many seats the table has."""
        return self._board.players

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self._board.seat

    @property
    def is_paying(self) -> bool:
        """Whether that player has an attack to pay."""
        return bool(self._board.paying)

    @property
    def enemy(self) -> Card:
        """The face-up royal of a game that is not won."""
        return Card(self._board.enemy)

    @property
    def is_won(self) -> bool:
        """Whether the last King is defeated."""
        return self.enemies_defeated == ENEMIES

    @property
    def enemies_defeated(self) -> int:
        """From 0 to 12."""
        return self._board.defeated

    @property
    def jesters_used(self) -> int:
        """The solo Jesters flipped, which decide the medal (J4)."""
        board = self._board
        return self._rules.jesters_for(1) - board.jesters_left if board.players == 1 else 0

    @property
    def _hand(self) -> int:
        return self._world.hands[self.seat]

    def _seen_by(self, seat: int, *, blurred: bool = False) -> Position:
        if self.is_won:
            raise InputError("", "the game is won, so there is no position")
        seen: SeatView = new(SeatView)
        entry.look(self._world, seat, seen)
        return position_of(seen, self._rules, blurred=blurred)


class Game(GameBase):
    """A game with every card known, and its referee. Seats count from 0, and seat 0 moves first.

    >>> game = Game(Deal(seed=7))
    >>> game.play(Move.parse("play 9C")).damage
    18
    """

    def __init__(self, deal: Deal = Deal(), *, players: int = 1, rules: Rules = Rules()) -> None:
        checked_type(deal, "deal", Deal)
        self._open(checked_rules(players, rules))
        pack_rules(self._board, players, self._rules)
        self._world.seed = deal.seed
        entry.shuffle_new_game(self._world, self._rules.jesters_for(players))
        if deal.tavern is not None:
            self._stack_tavern(deal.tavern)
        for place, royal in enumerate(deal.castle or ()):
            self._world.enemies[place] = royal
        entry.deal_new_game(self._world)

    @staticmethod
    def sample(position: Position, seed: int) -> "Game":
        """One of the games that fit a position, all equally likely. Its mover is seat 0.

        If that player is to pay an attack of 0, the turn has passed to seat 1.
        """
        game = Game.__new__(Game)
        game._sample(view_of(position)[0], checked_number(seed, "seed", 0, MAX_SEED))
        return game

    def _stack_tavern(self, cards: tuple[Card, ...]) -> None:
        jesters = self._rules.jesters_for(self._board.players) if self._board.players > 1 else 0
        if cards.count(JESTER) != jesters:
            raise InputError("tavern", f"must hold X {jesters} times in this game (rule S2)")
        for depth, card in enumerate(cards):
            second_jester = card == JESTER and JESTER in cards[:depth]
            self._world.tavern[len(cards) - 1 - depth] = card + second_jester

    def legal_moves(self) -> tuple[Move, ...]:
        """Every move of the player whose turn it is, but over-payments."""
        return tuple(map(unpack_move, listed_moves(self._board, self._hand)))

    def play(self, move: Move) -> Effects:
        """Makes a move, or raises `IllegalMoveError` and changes nothing."""
        if self.is_over:
            raise too_late(checked_type(move, "move", Move))
        packed = checked_move(move, self._board, self._hand)
        effects = effects_of(self._board, self._hand, packed)
        entry.play_move(self._world, packed)
        return effects

    def position(self, seat: int | None = None, *, blurred: bool = False) -> Position:
        """What a seat knows, by default the mover's, written as if it were that seat's turn.

        A blurred position names no card of the piles or of other hands. A won game has none.
        """
        last_seat = self._board.players - 1
        seat = self.seat if seat is None else checked_number(seat, "seat", 0, last_seat)
        return self._seen_by(seat, blurred=blurred)

    @property
    def is_over(self) -> bool:
        """Whether the game is won or lost (E1, E2)."""
        return not listed_moves(self._board, self._hand)

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every seat's cards."""
        return tuple(cards_of(self._world.hands[seat]) for seat in range(self._board.players))

    @property
    def tavern(self) -> tuple[Card, ...]:
        """The draw pile, top first."""
        return tuple(map(Card, self._world.tavern[: self._board.tavern_size][::-1]))

    @property
    def castle(self) -> tuple[Card, ...]:
        """The face-down enemies, top first."""
        return tuple(map(Card, self._world.enemies[self.enemies_defeated + 1 :]))

    @property
    def discard(self) -> tuple[Card, ...]:
        """The discard pile."""
        return cards_of(self._world.discard)

    @property
    def table(self) -> tuple[Card, ...]:
        """The cards played against the current enemy."""
        return cards_of(self._board.table)


def world_of(game: Game) -> World:
    """The game as the kernel holds it, for compiled code that may see every card."""
    return game._world


def spelt_out(game: Game) -> Deal:
    """The deal of a game that has not begun. Its hands still lie above the tavern's top."""
    tavern = game._world.tavern[: game._board.tavern_size + sum(game._board.hand_sizes)][::-1]
    castle = game._world.enemies
    return Deal(game._world.seed, tuple(map(Card, tavern)), tuple(map(Card, castle)))


def position_of(seen: SeatView, rules: Rules, *, blurred: bool = False) -> Position:
    """The position that leaves nothing to a default, other than official rules."""
    board, viewer, named = seen.board, seen.seat, 0 if blurred else -1
    players, enemy, yielded = board.players, Card(board.enemy), board.yielded
    layers = [
        Layer(size=seen.layers.sizes[at], cards=cards_of(seen.layers.cards[at]))
        for at in reversed(range(0 if blurred else seen.layers.count))
    ]
    return Position(
        players=players,
        hand=cards_of(seen.hands[viewer]),
        enemy=enemy,
        phase=Phase.DISCARD if board.paying and board.seat == viewer else Phase.PLAY,
        damage=board.damage,
        shield=board.shield,
        table=cards_of(board.table),
        discard=cards_of(seen.discard & named),
        defeated=cards_of(ACES << enemy % RANKS & ~board.castle & ~(1 << enemy)),
        tavern=tuple(layers) or (Layer(size=board.tavern_size),),
        jesters_left=board.jesters_left if players == 1 else None,
        partners=tuple(
            Partner(
                hand_size=board.hand_sizes[seat],
                known_cards=cards_of(seen.hands[seat] & named),
                yielded=bool(yielded >> seat & 1),
            )
            for seat in (*range(viewer + 1, players), *range(viewer))
        ),
        yielded=bool(yielded >> viewer & 1),
        immunity_cancelled=board.immunity_cancelled,
        pending_shield=board.pending_shield,
        rules=rules,
    )
