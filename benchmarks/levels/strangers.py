"""Two kinds of player that no network was trained on, and that share no code with the models."""

import functools
from collections.abc import Callable

import numpy as np

from regicide_engine import Effects, Move, MoveKind, Position
from regicide_engine.kernel.constants import ALL_DIAMONDS
from regicide_engine.kernel.records import new
from regicide_engine.move import pack_move, unpack_move
from regicide_engine.position.packing import effects_by_move, pack_view
from regicide_engine.position.view import view_of
from regicide_solver.bots import Bot
from regicide_solver.kernel.net import inputs
from regicide_solver.kernel.net.layers import Network
from regicide_solver.kernel.players.unaided import choose_move
from regicide_solver.levels import ADVISED
from regicide_solver.models import table_at
from regicide_solver.network.skills import judgement

_FAIR_DRAW, _GOOD_DRAW, _GOOD_HEAL, _LOW_TAVERN, _USUAL_CARD = 3, 4, 5, 12, 6
_SHAKE, _SHAKEN_NETWORKS = 1.0, 16
"""The first is a share of the spread of the first layer's weights."""


def rule_of_thumb(position: Position, _seat: int) -> Move:
    """Takes the move that comes first by a list of maxims. It has no network and no dice."""
    seen = pack_view(view_of(position)[0])
    board, hand = seen.board, seen.hands[0]
    options = effects_by_move(board, hand)
    low_tavern = board.tavern_size < _LOW_TAVERN
    return max(options, key=lambda move: _maxims(position, hand, low_tavern, move, options[move]))


def _maxims(
    position: Position, hand: int, low_tavern: bool, move: Move, does: Effects
) -> tuple[float, ...]:
    spent = sum(card.value for card in move.cards)
    kept = sum(card.value for card in position.hand) - spent
    flips = move.kind is MoveKind.FLIP_JESTER
    can_pay = kept + _USUAL_CARD * does.own_cards_drawn >= does.attack_to_pay
    has_diamond = bool(hand & ~pack_move(move) & ALL_DIAMONDS)
    musts = does.wins_game, not does.loses_game, can_pay or flips, not flips
    if move.kind is MoveKind.DISCARD:
        return *musts, has_diamond, -spent - 2 * len(move.cards)
    drawn = does.cards_drawn if does.cards_drawn >= _FAIR_DRAW else 0
    shield = 0 if does.defeats_enemy else position.attack_due - does.attack_to_pay
    gain = min(does.damage, position.health_left) + shield + does.cards_healed + 2 * drawn
    return (
        *musts,
        has_diamond or drawn > 0,
        does.cards_drawn >= _GOOD_DRAW,
        low_tavern and does.cards_healed >= _GOOD_HEAL,
        gain + _USUAL_CARD * does.exact_kill - spent - does.attack_to_pay,
    )


def _muddled(_level: float, seed: int) -> Bot:
    """Follows a network whose weights were shaken: no noise, but wrong ideas of its own."""

    def choose(position: Position, seat: int) -> Move:
        view = view_of(position)[0]
        table = table_at(view.players, ADVISED)
        table.seat_view = pack_view(view)
        network = _shaken(view.players, (seed + seat) % _SHAKEN_NETWORKS)
        return unpack_move(choose_move(table, network, seed, seat))

    return choose


@functools.cache
def _shaken(players: int, seed: int) -> Network:
    network: Network = new(Network, judgement(players))
    used = inputs.CARD_PROSPECT.start  # by a shallow network
    first = np.asarray(network.first)[0, :used]
    first += np.random.default_rng(seed).normal(0, _SHAKE * first.std(), first.shape).astype("i2")
    return network


STRANGERS: dict[str, Callable[[float, int], Bot]] = {
    "rule of thumb": lambda _level, _seed: rule_of_thumb,
    "muddled": _muddled,
}
