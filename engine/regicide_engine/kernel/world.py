"""A whole game: dealing it, and moving its hidden cards as the rules on the board demand."""

from regicide_engine.kernel.cards import rank_cards
from regicide_engine.kernel.constants import (
    ALL_CARDS,
    DISCARD,
    ENEMIES,
    EXACT_KILL,
    FIRST_JESTER,
    FLIP_JESTER,
    JACK,
    KING,
    MAX_PLAYERS,
    NUMBERS,
    ROYALS,
    SURVIVES,
)
from regicide_engine.kernel.intrinsics import count
from regicide_engine.kernel.knowledge import (
    add_top_layer,
    note_discarded,
    note_drawn,
    note_healed,
    note_shown,
)
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import advance, is_won, kind_of, seat_after
from regicide_engine.kernel.shuffle import (
    CASTLE_SHUFFLE,
    FIRST_HEARTS_SHUFFLE,
    TAVERN_SHUFFLE,
    shuffle,
)
from regicide_engine.kernel.state import World


@compiled
def shuffle_decks(world: World, jesters: int) -> None:
    """S1, S2: orders the tavern and the castle by `world.seed`. The house rules must be set."""
    board = world.board
    board.jesters_left = jesters if board.players == 1 else 0
    cards = NUMBERS | ((1 << (jesters - board.jesters_left)) - 1) << FIRST_JESTER
    size = shuffle(cards, world.seed, TAVERN_SHUFFLE, world.shuffled)
    for i in range(size):
        world.tavern[size - 1 - i] = world.shuffled.cards[i]
    board.tavern_size = size
    board.castle = ROYALS
    shuffle_castle(world)


@compiled
def shuffle_castle(world: World) -> None:
    """S1: orders the face-down royals, rank by rank."""
    place = ENEMIES - count(world.board.castle)
    for rank in range(JACK, KING + 1):
        cards = world.board.castle & rank_cards(rank)
        for i in range(shuffle(cards, world.seed, CASTLE_SHUFFLE, world.shuffled)):
            world.enemies[place] = world.shuffled.cards[i]
            place += 1


@compiled
def start_game(world: World) -> None:
    """S2: deals the hands from the ordered tavern, and turns up the first enemy."""
    board = world.board
    board.seat = board.defeated = board.yielded = board.table = board.discard_size = 0
    board.damage = board.shield = board.pending_shield = 0
    board.paying = board.immunity_cancelled = world.blurred = False
    world.discard = world.untracked = world.layers.count = 0
    world.shuffles = FIRST_HEARTS_SHUFFLE
    cards = 0
    for i in range(board.tavern_size):
        cards |= 1 << world.tavern[i]
    add_top_layer(world.layers, board.tavern_size, cards)
    for seat in range(MAX_PLAYERS):
        world.hands[seat] = world.could_hold[seat] = 0
        board.hand_sizes[seat] = board.hand_limit if seat < board.players else 0
        for _ in range(board.hand_sizes[seat]):
            board.tavern_size -= 1
            _draw_card(world, seat, board.tavern_size)
    _turn_up_enemy(world)


@compiled
def make_move(world: World, move: int) -> None:
    """Makes a legal move. `world.outcome` then says what it did."""
    board, outcome = world.board, world.outcome
    seat, enemy, table, tavern_size = board.seat, board.enemy, board.table, board.tavern_size
    kind = kind_of(move)
    cards = world.hands[seat] if kind == FLIP_JESTER else move & ALL_CARDS
    advance(board, move, outcome)
    world.hands[seat] &= ~cards
    note_shown(world, seat, cards)
    if kind in (DISCARD, FLIP_JESTER):
        _discard(world, cards)
    if outcome.healed:
        _heal(world, tavern_size, outcome.healed)
    if outcome.drawn:
        _deal(world, seat, tavern_size + outcome.healed, outcome.drawn)
    if outcome.kill != SURVIVES:
        _discard(world, table | cards)
        _remove_enemy(world, enemy)


@compiled
def _discard(world: World, cards: int) -> None:
    world.discard |= cards
    note_discarded(world, cards)


@compiled
def _heal(world: World, tavern_size: int, healed: int) -> None:
    """W1."""
    shuffle(world.discard, world.seed, world.shuffles, world.shuffled)
    world.shuffles += 1
    for i in range(tavern_size - 1, -1, -1):
        world.tavern[i + healed] = world.tavern[i]
    cards = 0
    for i in range(healed):
        world.tavern[healed - 1 - i] = world.shuffled.cards[i]
        cards |= 1 << world.shuffled.cards[i]
    world.discard &= ~cards
    note_healed(world, healed, cards)


@compiled
def _deal(world: World, seat: int, tavern_size: int, drawn: int) -> None:
    """W2, J3: goes round the table until each hand has the size that the board gives it."""
    end = tavern_size - drawn
    while tavern_size > end:
        if count(world.hands[seat]) < world.board.hand_sizes[seat]:
            tavern_size -= 1
            _draw_card(world, seat, tavern_size)
        seat = seat_after(world.board, seat, 1)


@compiled
def _draw_card(world: World, seat: int, top: int) -> None:
    world.hands[seat] |= 1 << world.tavern[top]
    note_drawn(world, seat)


@compiled
def _remove_enemy(world: World, enemy: int) -> None:
    """D2, D3."""
    if world.outcome.kill == EXACT_KILL:
        world.tavern[world.board.tavern_size - 1] = enemy
        add_top_layer(world.layers, 1, 1 << enemy)
    else:
        _discard(world, 1 << enemy)
    if not is_won(world.board):
        _turn_up_enemy(world)


@compiled
def _turn_up_enemy(world: World) -> None:
    world.board.enemy = world.enemies[world.board.defeated]
    world.board.castle &= ~(1 << world.board.enemy)
