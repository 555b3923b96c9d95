"""What the players can work out about hidden cards (K1 to K4), and one seat's view of it.

Everything tracked here follows from public events alone, so it is the same for all seats. A seat's
view adds its own hand.
"""

from regicide_engine.kernel.constants import JESTERS, MAX_PLAYERS
from regicide_engine.kernel.intrinsics import copy_record
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.state import Layers, SeatView, World


@compiled
def add_top_layer(layers: Layers, size: int, cards: int) -> None:
    """K3, and the building of a tavern from the bottom up."""
    layers.sizes[layers.count] = size
    layers.cards[layers.count] = cards
    layers.count += 1


@compiled
def add_bottom_layer(layers: Layers, size: int, cards: int) -> None:
    """K2."""
    for i in range(layers.count, 0, -1):
        layers.sizes[i] = layers.sizes[i - 1]
        layers.cards[i] = layers.cards[i - 1]
    layers.sizes[0] = size
    layers.cards[0] = cards
    layers.count += 1


@compiled
def note_healed(world: World, size: int, cards: int) -> None:
    """These cards went under the tavern, and are no longer in `world.discard`."""
    add_bottom_layer(world.layers, size, cards)
    if world.blurred:
        world.untracked |= cards | world.discard


@compiled
def note_drawn(world: World, seat: int) -> None:
    """K4: the seat took one of the top layer's cards."""
    layers = world.layers
    top = layers.count - 1
    world.could_hold[seat] |= layers.cards[top]
    layers.sizes[top] -= 1
    if layers.sizes[top] == 0:
        layers.count = top


@compiled
def note_shown(world: World, seat: int, cards: int) -> None:
    """These cards left the seat's hand face up."""
    # The Jesters look alike. If the seat could have held either, the one still hidden may be
    # wherever either could have been.
    either = (cards & JESTERS) != 0 and (world.could_hold[seat] & JESTERS) == JESTERS
    for i in range(world.layers.count):
        world.layers.cards[i] = _without(world.layers.cards[i], cards, either)
    for other in range(world.board.players):
        world.could_hold[other] = _without(world.could_hold[other], cards, either)
    world.untracked &= ~cards
    if world.hands[seat] == 0:
        world.could_hold[seat] = 0


@compiled
def _without(possible: int, shown: int, either_jester: bool) -> int:
    if either_jester and possible & JESTERS:
        possible |= JESTERS
    return possible & ~shown


@compiled
def note_discarded(world: World, cards: int) -> None:
    """These cards went to the discard pile."""
    if world.blurred:
        world.untracked |= cards


@compiled
def lose_track(world: World) -> None:
    """Blurs the game: the players forget where every hidden or discarded card is."""
    world.blurred = True
    world.untracked = world.discard
    for i in range(world.board.tavern_size):
        world.untracked |= 1 << world.tavern[i]
    for seat in range(world.board.players):
        world.untracked |= world.hands[seat]


@compiled
def observe(world: World, seat: int, view: SeatView) -> None:
    """Fills `view` with what the seat knows, and with nothing else."""
    copy_record(view.board, world.board)
    view.seat = seat
    view.blurred = world.blurred
    view.discard = world.discard & ~world.untracked
    own_or_untracked = world.hands[seat] | world.untracked
    in_layers = 0
    view.layers.count = world.layers.count
    for i in range(world.layers.count):
        view.layers.sizes[i] = world.layers.sizes[i]
        view.layers.cards[i] = world.layers.cards[i] & ~own_or_untracked
        in_layers |= world.layers.cards[i]
    view.unplaced = world.untracked & ~world.hands[seat]
    for other in range(MAX_PLAYERS):
        view.hands[other] = 0
        if other != seat and other < world.board.players:
            _observe_partner(world, other, in_layers, view)
    view.hands[seat] = world.hands[seat]


@compiled
def _observe_partner(world: World, partner: int, in_layers: int, view: SeatView) -> None:
    """A card that is in no pile is in a hand; it is placed if only one partner could hold it."""
    doubtful = world.untracked
    for other in range(world.board.players):
        if other != partner and other != view.seat:
            doubtful |= world.could_hold[other]
    held = world.hands[partner] & ~in_layers
    view.hands[partner] = held & ~doubtful
    view.unplaced |= held & doubtful
