"""Describes a move to the network: the mover's view after it, but before its chance events.

The description has three parts, so that sums can be shared: what all moves of a decision have in
common, what depends only on the number of cards drawn, and the rest. The multipliers here only set
how finely a quantity is binned.
"""

from regicide_engine.kernel.cards import (
    rank_cards,
    suit_cards,
    suit_of,
    suit_value,
    suits_in,
    total_value,
)
from regicide_engine.kernel.constants import (
    ALL_CARDS,
    ALL_CLUBS,
    ALL_DIAMONDS,
    ALL_SPADES,
    CLUBS,
    EXACT_KILL,
    JACK,
    MAX_JESTERS,
    MAX_PLAYERS,
    NO_CARD,
    OVERKILL,
    SUITS,
)
from regicide_engine.kernel.intrinsics import count, highest
from regicide_engine.kernel.native import compiled
from regicide_engine.kernel.rules import (
    attack_due,
    health_left,
    may_yield,
    powerless_cards,
    seat_after,
)
from regicide_engine.kernel.state import Board, Outcome, SeatView
from regicide_solver.kernel.net import inputs
from regicide_solver.kernel.net.house_rules import describe_excess, describe_house_rules
from regicide_solver.kernel.net.inputs import Features, turn_on, turn_on_cards, turn_on_cell
from regicide_solver.kernel.net.outlook import Mix, Outlook, mix_of
from regicide_solver.kernel.net.reach import kill_options, killers, play_totals, stamina

_NEAR, _SOON = 3, 7
"""How many cards deep the tavern's summaries look."""
_DEPTH_CLASS_ENDS = (2, 6, 12, 20, 30, 44)
"""In half cards, for the middle of a layer."""
_COARSE_STEPS = 8
_SHORTFALL = 8
"""How far below the attack a hand's value is still told apart."""


@compiled
def describe_decision(view: SeatView, outlook: Outlook, out: Features) -> None:
    """The rules in force, and the cards that no move affects."""
    board = view.board
    turn_on_cell(out, inputs.TABLE_KIND, board.players - 1, int(view.blurred))
    turn_on(out, inputs.HAND_LIMIT, board.hand_limit)
    describe_house_rules(board, out)
    turn_on_cards(out, inputs.UNPLACED_CARD, int(view.blurred), view.unplaced)
    for partner in range(board.players - 1):
        seat = seat_after(board, view.seat, partner + 1)
        turn_on_cards(out, inputs.PARTNER_CARD, partner, view.hands[seat])
        diamonds = int(4 * outlook.partner_diamonds[seat] + 0.9)
        turn_on_cell(out, inputs.PARTNER_DIAMONDS, partner, diamonds)


@compiled
def describe_level(players: int, whose: int, step: int, out: Features) -> None:
    """The mover's level (0) or the partners' (1). Following the advice is step 0, and no input."""
    if step == 0:
        return
    for scale in range(inputs.LEVEL_TILINGS):
        row = inputs.LEVEL_TILINGS * whose + scale
        turn_on_cell(out, inputs.LEVEL, row, (step - 1 + scale) // inputs.LEVEL_TILINGS)
    turn_on_cell(out, inputs.TABLE_LEVEL, MAX_PLAYERS * whose + players - 1, step // _COARSE_STEPS)


@compiled
def describe_tavern(view: SeatView, outlook: Outlook, drawn: int, out: Features) -> None:
    """The tavern's present cards, after `drawn` of them are dealt."""
    depth = -drawn
    for layer in range(view.layers.count - 1, -1, -1):
        size, named = view.layers.sizes[layer], view.layers.cards[layer]
        kind = _layer_class(size, count(named), depth)
        turn_on_cards(out, inputs.TAVERN_CARD, kind, named & ~outlook.sure_cards[drawn])
        depth += size
    end = view.board.tavern_size
    top, near, soon = min(drawn, end), min(drawn + _NEAR, end), min(drawn + _SOON, end)
    diamonds, hearts, value = outlook.diamonds, outlook.hearts, outlook.value
    turn_on(out, inputs.NEAR_DIAMONDS, int(4 * (diamonds[near] - diamonds[top]) + 0.9))
    turn_on(out, inputs.SOON_DIAMONDS, int(3 * (diamonds[soon] - diamonds[top]) + 0.9))
    turn_on(out, inputs.SOON_HEARTS, int(3 * (hearts[soon] - hearts[top]) + 0.9))
    turn_on(out, inputs.SOON_VALUE, int(2 * (value[soon] - value[top]) / max(soon - top, 1)))
    turn_on(out, inputs.TAVERN_DIAMONDS, int(diamonds[end] - diamonds[top] + 0.5))
    turn_on(out, inputs.TAVERN_HEARTS, int(hearts[end] - hearts[top] + 0.5))
    turn_on(out, inputs.TAVERN_VALUE, int((value[end] - value[top]) / 7))


@compiled
def _layer_class(size: int, named: int, depth: int) -> int:
    """How likely a layer's card is to be out of the tavern, or else how deep it lies."""
    pool = max(size, named)
    taken = pool - size + min(max(-depth, 0), size)
    if taken > 0:
        return inputs.DEPTH_CLASSES + (inputs.TAKEN_CLASSES - 1) * taken // pool
    kind = 0
    for end in _DEPTH_CLASS_ENDS:
        kind += 2 * depth + size - 1 > end
    return kind


@compiled
def describe_move(
    view: SeatView,
    outlook: Outlook,
    after: Board,
    outcome: Outcome,
    kept: int,
    for_medals: bool,
    out: Features,
) -> None:
    """All that differs from move to move. `kept` is the hand after it, without the draw."""
    glance_at_move(view, outlook, after, outcome, kept, for_medals, out)
    hand = kept | outlook.sure_cards[outcome.drawn]
    _describe_fight(outlook, after, outcome, hand, view.seat, out)
    _describe_piles(view, outlook, after, outcome, view.hands[view.seat] & ~kept, out)
    if after.players > 1:
        _describe_help(view, outlook, after, outcome, hand, out)


@compiled
def glance_at_move(
    view: SeatView,
    outlook: Outlook,
    after: Board,
    outcome: Outcome,
    kept: int,
    for_medals: bool,
    out: Features,
) -> None:
    """The part of `describe_move` that says most for its cost."""
    saved = after.jesters_left + (MAX_JESTERS if for_medals and after.jesters_left else 0)
    turn_on_cell(out, inputs.JESTERS_LEFT, saved, after.defeated)
    _describe_enemy(view.board, after, outcome, out)
    hand = kept | outlook.sure_cards[outcome.drawn]
    _describe_hand(outlook, after, outcome, hand, view.seat, out)
    _describe_reach(after, hand, out)
    describe_excess(after, view.seat, out)
    turn_on(out, inputs.TAVERN_SIZE, after.tavern_size)
    if outcome.healed:
        turn_on(out, inputs.HEALED, outcome.healed)
    if after.players > 1:
        _describe_partners(view, outlook, after, outcome, out)
    elif after.solo_yield:
        turn_on_cell(out, inputs.NEXT_SEAT, 0, int(may_yield(after)))


@compiled
def _enemy_kind(board: Board) -> int:
    if board.enemy == NO_CARD:
        return inputs.ENEMY_UNKNOWN
    return inputs.ENEMY_NOT_IMMUNE if board.immunity_cancelled else suit_of(board.enemy)


@compiled
def _describe_enemy(before: Board, after: Board, outcome: Outcome, out: Features) -> None:
    rank = after.defeated // SUITS
    turn_on_cell(out, inputs.ENEMY, after.defeated, _enemy_kind(after))
    turn_on_cell(out, inputs.SUITS_TO_COME, rank, suits_in(after.castle & rank_cards(JACK + rank)))
    no_doubling = int(powerless_cards(after) == ALL_CLUBS)
    turn_on_cell(out, inputs.HEALTH, no_doubling, health_left(after))
    turn_on_cell(out, inputs.ATTACK, int(after.paying), attack_due(after))
    if after.pending_shield and after.players > 1:
        turn_on(out, inputs.PENDING_SHIELD, after.pending_shield)
    if outcome.kill == EXACT_KILL:
        turn_on_cell(out, inputs.EXACT_KILL_OF, before.defeated // SUITS, suit_of(before.enemy))


@compiled
def _describe_hand(
    outlook: Outlook, after: Board, outcome: Outcome, hand: int, seat: int, out: Features
) -> None:
    turn_on_cards(out, inputs.HAND_CARD, 2 * _enemy_kind(after) + after.paying, hand)
    unknown = after.hand_sizes[seat] - count(hand)
    turn_on_cell(out, inputs.HAND_SIZE, count(hand), unknown)
    for suit in range(SUITS):
        cards = min(count(hand & suit_cards(suit)), 3)
        turn_on_cell(out, inputs.SUIT_IN_HAND, 4 * suit + cards, suit_value(hand, suit) // 4)
    if unknown:
        risk = int(10 * outlook.no_diamond[outcome.drawn] + 0.9)
        turn_on_cell(out, inputs.DIAMOND_RISK, int(hand & ALL_DIAMONDS != 0), risk)
        turn_on(out, inputs.HEARTS_TO_DRAW, int(3 * outlook.hearts[outcome.drawn] + 0.9))
    margin = expected_value(outlook, outcome.drawn, hand, unknown) - attack_due(after) + _SHORTFALL
    # Single points matter in a poor hand; a rich one is binned by threes.
    turn_on_cell(out, inputs.MARGIN, int(after.paying), min(margin, 20 + margin // 3))


@compiled
def expected_value(outlook: Outlook, drawn: int, hand: int, unknown: int) -> int:
    """Of the known cards in a hand, and of so many unknown ones among those that are drawn."""
    if not unknown:
        return total_value(hand)
    sure = outlook.sure_cards[drawn]
    unsure = outlook.value[drawn] - total_value(sure)
    return total_value(hand) + int(unsure * unknown / (drawn - count(sure)) + 0.5)


@compiled
def _describe_reach(after: Board, hand: int, out: Features) -> None:
    powers, health = ALL_CARDS & ~powerless_cards(after), health_left(after)
    options, most_damage = kill_options(after, hand, powers, health)
    turn_on_cell(out, inputs.KILL_OPTIONS, int(after.paying), options)
    turn_on(out, inputs.OUT_OF_REACH, health - most_damage)
    best_shield = highest(play_totals(after, hand, ALL_SPADES & powers))
    turn_on(out, inputs.UNSHIELDED, attack_due(after) - best_shield)
    best_draw = highest(play_totals(after, hand, ALL_DIAMONDS))
    turn_on_cell(out, inputs.BEST_DRAW, int(powers & ALL_DIAMONDS == 0), best_draw)


@compiled
def _describe_fight(
    outlook: Outlook, after: Board, outcome: Outcome, hand: int, seat: int, out: Features
) -> None:
    """Whether the hand is enough to finish this enemy."""
    powers, health, attack = (
        ALL_CARDS & ~powerless_cards(after),
        health_left(after),
        attack_due(after),
    )
    to_kill, to_pay, exact_ways = stamina(hand, powers, health, attack)
    paying, size = int(after.paying), after.hand_sizes[seat]
    turn_on_cell(out, inputs.CARDS_TO_KILL, 4 * paying + to_kill - 1, exact_ways)
    turn_on_cell(out, inputs.CARDS_TO_PAY, 5 * paying + to_pay, size - to_pay)
    worth = total_value(hand) + suit_value(hand & powers, CLUBS)
    margin = worth - health - attack * (to_kill - 1 + paying)
    unknown = size - count(hand)
    turn_on_cell(out, inputs.FIGHT_MARGIN, unknown, (margin + 8 * _SHORTFALL) >> 2)
    if unknown:
        exact, any_way = _finishers(after, outlook.likely_cards[outcome.drawn] & ~hand, unknown)
        turn_on_cell(out, inputs.FINISHERS_TO_DRAW, exact, any_way)


@compiled
def _finishers(after: Board, pool: int, cards: int) -> tuple[int, int]:
    """How many of some cards from the pool would kill exactly, and at all, in fractions."""
    powers, health = ALL_CARDS & ~powerless_cards(after), health_left(after)
    any_way = pool & killers(powers, health)
    exact, share = any_way & ~killers(powers, health + 1), cards / max(count(pool), 1)
    return min(int(5 * share * count(exact) + 0.9), 5), min(
        int(3 * share * count(any_way) + 0.9), 5
    )


@compiled
def _describe_piles(
    view: SeatView, outlook: Outlook, after: Board, outcome: Outcome, spent: int, out: Features
) -> None:
    before = view.board
    turn_on(out, inputs.DISCARD_SIZE, after.discard_size)
    old = Mix(outlook.discard_value, outlook.discard_diamonds, outlook.discard_hearts)
    healed = outcome.healed / max(before.discard_size, 1)
    if outcome.healed:
        turn_on(out, inputs.HEALED_DIAMONDS, int(2 * healed * old.diamonds + 0.9))
        turn_on(out, inputs.HEALED_VALUE, int(old.value / before.discard_size))
    added = (spent | before.table) & ~after.table
    if outcome.kill == OVERKILL:
        added |= 1 << before.enemy
    new, stays = mix_of(added, count(added)), 1.0 - healed
    turn_on(out, inputs.DISCARD_DIAMONDS, int(stays * old.diamonds + new.diamonds + 0.5))
    turn_on(out, inputs.DISCARD_HEARTS, int(stays * old.hearts + new.hearts + 0.5))
    mean_value = (stays * old.value + new.value) / max(after.discard_size, 1)
    turn_on(out, inputs.DISCARD_VALUE, int(2 * mean_value))
    turn_on_cell(out, inputs.TABLE_CARDS, count(after.table), count(after.table & ALL_DIAMONDS))


@compiled
def _describe_partners(
    view: SeatView, outlook: Outlook, after: Board, outcome: Outcome, out: Features
) -> None:
    steps = after.seat - view.seat + (after.players if after.seat < view.seat else 0)
    turn_on_cell(out, inputs.NEXT_SEAT, steps, int(may_yield(after)))
    from_mover = (after.yielded | after.yielded << after.players) >> view.seat
    turn_on(out, inputs.YIELDED, from_mover & ((1 << after.players) - 1))
    card_value = outlook.value[outcome.drawn] / max(outcome.drawn, 1)
    for partner in range(after.players - 1):
        seat = seat_after(after, view.seat, partner + 1)
        size = after.hand_sizes[seat]
        drawn = size - view.board.hand_sizes[seat]
        turn_on_cell(out, inputs.PARTNER_HAND_SIZE, 3 * partner + min(drawn, 2), size)
        value = int(outlook.partner_value[seat] + drawn * card_value)
        margin = value - attack_due(after) + 2 * _SHORTFALL
        turn_on_cell(out, inputs.PARTNER_MARGIN, partner, margin // 3)
    known = view.hands[seat_after(after, view.seat, max(steps, 1))]
    if known:
        powers = ALL_CARDS & ~powerless_cards(after)
        options, _ = kill_options(after, known, powers, health_left(after))
        turn_on(out, inputs.PARTNER_KILL_OPTIONS, options)


@compiled
def _describe_help(
    view: SeatView, outlook: Outlook, after: Board, outcome: Outcome, hand: int, out: Features
) -> None:
    """What the partners' unknown cards may bring."""
    dealt = outcome.drawn - outcome.own_drawn
    diamonds = dealt * outlook.diamonds[outcome.drawn] / max(outcome.drawn, 1)
    pool = (outlook.partner_cards | outlook.likely_cards[outcome.drawn]) & ~hand
    for partner in range(after.players - 1):
        seat = seat_after(after, view.seat, partner + 1)
        diamonds += outlook.partner_diamonds[seat]
        if partner < 2:
            unknown = after.hand_sizes[seat] - count(view.hands[seat])
            exact, any_way = _finishers(after, pool, unknown)
            turn_on_cell(out, inputs.PARTNER_FINISHERS, 6 * partner + exact, any_way)
    own = count(hand & ALL_DIAMONDS)
    turn_on_cell(out, inputs.PARTNERS_DIAMONDS, own, int(3 * diamonds + 0.9))
