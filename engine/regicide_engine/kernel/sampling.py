"""Drawing a whole game, uniformly, from those that fit one player's view."""

from regicide_engine.kernel.constants import MAX_PLAYERS, ROYALS
from regicide_engine.kernel.intrinsics import copy_record, count, unsigned
from regicide_engine.kernel.knowledge import add_top_layer
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.records import Unsigned
from regicide_engine.kernel.shuffle import FIRST_HEARTS_SHUFFLE, TAVERN_SHUFFLE, shuffle, split_mix
from regicide_engine.kernel.state import SeatView, World
from regicide_engine.kernel.world import shuffle_castle

# Negative shuffle numbers, which no game uses, keep each choice independent of the others.
_UNPLACED_SHUFFLE, _PARTNER_SHUFFLE, _SECRET_SHUFFLE, _ROUNDING_STEP = -1, -2, -3, -256


@compiled
def sample_world(view: SeatView, seed: Unsigned, world: World) -> None:
    """Fills `world` with hidden cards that fit the view; the seed also fixes later shuffles."""
    copy_record(world.board, view.board)
    world.seed = seed
    world.shuffles = FIRST_HEARTS_SHUFFLE
    world.blurred = view.blurred
    world.untracked = view.unplaced if view.blurred else 0
    for seat in range(MAX_PLAYERS):
        world.hands[seat] = world.could_hold[seat] = view.hands[seat]
    shuffle_castle(world)
    spare = _fill_tavern(view, world)
    if view.board.players > 1:
        spare = _fill_partners(view, world, spare)
    world.discard = view.discard | spare


@compiled
def shuffle_unseen(world: World, seed: Unsigned) -> None:
    """Only what no seat has seen: the order in each layer, the castle, and the later shuffles."""
    world.seed, bottom = seed, 0
    shuffle_castle(world)
    for layer in range(world.layers.count):
        size, cards = world.layers.sizes[layer], 0
        for place in range(size):
            cards |= 1 << world.tavern[bottom + place]
        shuffle(cards, seed, TAVERN_SHUFFLE, world.shuffled)
        for place in range(size):
            world.tavern[bottom + place] = world.shuffled.cards[place]
        bottom += size


@compiled
def pick(world: World, cards: int, wanted: int, number: int) -> int:
    """A random subset of the cards."""
    if wanted <= 0:
        return 0
    picked = 0
    for i in range(min(wanted, shuffle(cards, world.seed, number, world.shuffled))):
        picked |= 1 << world.shuffled.cards[i]
    return picked


@compiled
def _fill_tavern(view: SeatView, world: World) -> int:
    """Orders each layer; returns the surplus and unplaced cards that are left over."""
    unplaced, surplus, height = view.unplaced, 0, 0
    world.layers.count = 0
    for layer in range(view.layers.count):
        size, named = view.layers.sizes[layer], view.layers.cards[layer]
        filling = pick(world, unplaced, size - count(named), _UNPLACED_SHUFFLE)
        unplaced &= ~filling
        cards = named | filling
        shuffle(cards, world.seed, TAVERN_SHUFFLE, world.shuffled)
        height += size
        for i in range(size):
            world.tavern[height - 1 - i] = world.shuffled.cards[i]
            cards ^= 1 << world.shuffled.cards[i]
        surplus |= cards
        add_top_layer(world.layers, size, named)
    return surplus | unplaced


@compiled
def _fill_partners(view: SeatView, world: World, spare: int) -> int:
    """Deals the surplus, and unplaced cards as needed; returns those for the discard pile."""
    surplus = spare & ~view.unplaced
    slots = held = 0
    for seat in range(view.board.players):
        if seat != view.seat:
            held += view.board.hand_sizes[seat]
            slots += view.board.hand_sizes[seat] - count(view.hands[seat])
    unplaced = spare & view.unplaced
    dealt = surplus | pick(world, unplaced, slots - count(surplus), _UNPLACED_SHUFFLE)
    shuffle(dealt, world.seed, _PARTNER_SHUFFLE, world.shuffled)
    for seat in range(view.board.players):
        while count(world.hands[seat]) < view.board.hand_sizes[seat]:
            slots -= 1
            world.hands[seat] |= 1 << world.shuffled.cards[slots]
    _hide_hands(view, world, count(surplus), held)
    return spare & ~dealt


@compiled
def _hide_hands(view: SeatView, world: World, surplus: int, held: int) -> None:
    """Sets what each seat could hold in the eyes of the others.

    A view does not say what the partners know of the viewer's hand. They are taken to know its
    royals, and to be as unsure of the rest as the viewer is of theirs.
    """
    secret = view.hands[view.seat] & ~ROYALS
    doubtful = view.unplaced | secret
    bits = split_mix(world.seed, _ROUNDING_STEP - world.shuffled.sample)
    dither = int(bits % unsigned(max(held, 1)))
    mixed = pick(world, secret, (count(secret) * surplus + dither) // max(held, 1), _SECRET_SHUFFLE)
    for layer in range(view.layers.count - 1, -1, -1):
        if count(view.layers.cards[layer]) > view.layers.sizes[layer]:
            doubtful |= view.layers.cards[layer]
            world.layers.cards[layer] |= mixed
            mixed = 0
    for seat in range(view.board.players):
        if world.hands[seat]:
            world.could_hold[seat] |= doubtful
    if view.blurred:
        world.untracked |= secret
