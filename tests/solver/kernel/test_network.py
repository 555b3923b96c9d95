"""The compiled evaluator against plain NumPy, and its shortcuts against the rules."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from regicide_engine import Card, MoveKind, Position, Rules
from regicide_engine.cards import mask_of
from regicide_engine.kernel.constants import ALL_CARDS, ALL_CLUBS, NUMBERS, ROYALS
from regicide_engine.kernel.records import new, new_array
from regicide_engine.position.packing import pack_view
from regicide_engine.position.view import view_of
from regicide_solver.kernel.net.evaluator import (
    Evaluator,
)
from regicide_solver.kernel.net.inputs import CARD_PROSPECT, INPUTS, MAX_ACTIVE
from regicide_solver.kernel.net.layers import WIN
from regicide_solver.network.files import load_weights
from regicide_solver.network.folder import weights_path
from regicide_solver.search.tuning import Tuning
from tests.solver.kernel.probes import evaluate, longer_reach, reach, screened
from tests.solver.plain_network import plain_layers, plain_logits
from tests.solver.support import turns

pytestmark = pytest.mark.usefixtures("_probes")


@pytest.mark.parametrize("blurred", [False, True])
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_shared_sums_and_vectors_give_what_a_plain_pass_gives(solver, players, blurred):
    network = load_weights(weights_path(players)).network
    layers, evaluator, rng, checked = plain_layers(network), new(Evaluator), random.Random(0), 0
    for game in turns(solver, 2, players):
        view = pack_view(view_of(game.position(blurred=blurred))[0])
        index = rng.randrange(len(game.legal_moves()))
        if evaluate(network, view, evaluator, index):
            active = evaluator.features.active[: evaluator.features.count]
            once = [each for each in active if each < CARD_PROSPECT.start]  # That counts cards.
            assert len(set(once)) == len(once) <= len(active) < MAX_ACTIVE
            assert 0 <= min(active) <= max(active) < INPUTS
            expected = 1 / (1 + np.exp(-plain_logits(layers, active, evaluator.ranks[index])[WIN]))
            rounding = 2e-3 if network.depth else 1e-5  # A tower's units are whole numbers.
            assert evaluator.estimates[index][WIN] == pytest.approx(expected, abs=rounding)
            checked += 1
    assert checked > 10


def test_the_screen_hides_many_moves_and_hardly_ever_a_much_better_one(solver):
    network, evaluator = load_weights(weights_path(1)).network, new(Evaluator)
    evaluator.goal.weights[WIN], losses, kept = 1, [], np.zeros(2)
    for game in (game for seed in range(10) for game in turns(solver, seed, 1)):
        view = pack_view(replace(view_of(game.position())[0], jesters_left=0))
        if any(move.kind is not MoveKind.FLIP_JESTER for move in game.legal_moves()):
            scores = []
            for place, window in enumerate((1000.0, Tuning().screen_window)):
                scores.append(screened(network, view, evaluator, window))
                kept[place] += evaluator.legal.count
            losses.append(scores[0] - scores[1])
    assert min(losses) == 0
    assert np.mean(losses) < 0.002
    assert kept[1] < 0.6 * kept[0]


@pytest.mark.parametrize(("enemy", "powers"), [("KS", ALL_CARDS), ("KC", ALL_CARDS & ~ALL_CLUBS)])
def test_the_reach_of_a_hand_is_that_of_its_legal_plays(enemy, powers):
    rng = random.Random(enemy)
    deck = [Card(i) for i in range(52) if (NUMBERS | ROYALS) >> i & 1 and str(Card(i))[0] != "K"]
    low_cards = [card for card in deck if card.value <= 5]
    for _ in range(300):
        hand, health = (
            rng.sample(rng.choice([deck, low_cards]), rng.randint(1, 8)),
            rng.randint(1, 24),
        )
        limits = Rules(set_limit=rng.randint(0, 18), ace_partner_limit=rng.randint(0, 20))
        rules = rng.choice([Rules(), limits])
        position = Position(hand=hand, enemy=Card.parse(enemy), damage=40 - health, rules=rules)
        plays = [move for move in position.legal_moves() if move.kind is MoveKind.PLAY]
        damages = {position.effects(move).damage for move in plays}
        found = new_array(int, 2)
        reach(pack_view(view_of(position)[0]).board, mask_of(hand), powers, health, found)
        options, most = found
        assert (most, options & 1, options >> 1 & 1) == (
            max(damages),
            max(damages) >= health,
            health in damages,
        )


def test_the_stamina_of_a_hand_is_that_of_its_subsets():
    def needed(values, wanted):
        return next((n for n in range(4) if sum(sorted(values)[::-1][:n]) >= wanted), 4)

    rng = random.Random(3)
    for _ in range(300):
        hand = [Card(i) for i in rng.sample(range(52), rng.randint(0, 8))]
        health, attack = rng.randint(1, 40), rng.randint(0, 20)
        damage = {card: card.value * (2 if "C" in str(card) else 1) for card in hand}
        exact = [health in map(sum, combinations(damage.values(), size)) for size in (2, 3)]
        found = new_array(int, 4)
        longer_reach(mask_of(hand), ALL_CARDS, health, attack, found)
        deadly = found[0]
        assert deadly & mask_of(hand) == mask_of([card for card in hand if damage[card] >= health])
        assert tuple(found[1:]) == (
            needed(damage.values(), health),
            needed([card.value for card in hand], attack),
            exact[0] + 2 * exact[1],
        )
