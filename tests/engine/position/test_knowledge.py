"""What a player is told (K1 to K4), and the worlds that are sampled from it."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, permutations

import pytest

from regicide_engine import Deal, Game, Move, Position, parse_cards
from regicide_engine.cards import JESTER, cards_of, format_cards, mask_of, sorted_cards
from regicide_engine.kernel.constants import NUMBERS
from regicide_engine.position.view import view_of
from tests.engine.playthroughs import RULE_SETS, playthrough
from tests.engine.positions import possible_positions


def moments(players, games=4):
    """(game, oracle) at each decision of some long games."""
    for house_rules in (RULE_SETS["official"], RULE_SETS["weak enemies"]):
        for seed in range(games):
            for game, plain, _, _ in playthrough(seed, players, house_rules):
                if not game.is_over:
                    yield game, plain


def assert_fits(game, seat, view):
    """The game's true cards are one of the worlds that `view`, seen from `seat`, allows."""
    hands = [*game.hands[seat:], *game.hands[:seat]]
    assert tuple(map(len, hands)) == view.hand_sizes
    assert sorted_cards(game.table) == cards_of(view.table)
    assert sorted_cards(game.castle) == cards_of(view.castle)
    assert len(game.discard) == view.discard_size
    assert len(game.tavern) == sum(size for size, _ in view.layers)

    unnamed = Counter()
    for pile, known in [*zip(hands, view.hands, strict=True), (game.discard, view.discard)]:
        assert Counter(cards_of(known)) <= Counter(pile)
    for hand, known in zip(hands, view.hands, strict=True):
        unnamed += Counter(hand) - Counter(cards_of(known))
    top = 0
    for size, cards in view.layers:
        layer, named = Counter(game.tavern[top : top + size]), Counter(cards_of(cards))
        top += size
        if named.total() <= size:
            assert named <= layer
        else:
            assert layer <= named
            assert named - layer <= unnamed
            unnamed -= named - layer
    assert unnamed <= Counter(cards_of(view.unplaced))


@pytest.mark.parametrize("players", range(1, 5))
def test_the_true_cards_fit_every_seats_view(players):
    for game, _ in moments(players):
        for seat in range(players):
            assert_fits(game, seat, view_of(game.position(seat))[0])
        assert_fits(game, game.seat, view_of(game.position(blurred=True))[0])


def test_a_solo_view_is_exactly_the_layers():
    for game, plain in moments(1):
        layers = [set(cards) for _, cards in groupby(plain.tavern, plain.layer_of.get)]
        seen = game.position().tavern
        assert [set(map(str, layer.cards)) for layer in seen if layer.size] == layers


@pytest.mark.parametrize("players", range(1, 5))
def test_worlds_sampled_during_a_game_look_like_the_real_one(players):
    for seed, (game, _) in enumerate(moments(players, games=2)):
        for blurred in (False, True):
            position = game.position(blurred=blurred)
            view, world = view_of(position)[0], Game.sample(position, seed)
            assert_fits(world, 0, view)
            assert view_of(world.position(blurred=blurred))[0] == view
            assert set(world.legal_moves()) == set(game.legal_moves())


def test_worlds_sampled_from_any_position_fit_it_and_look_like_it():
    for seed, position in enumerate(possible_positions(600, seed=1)):
        view, world = view_of(position)[0], Game.sample(position, seed)
        assert_fits(world, 0, view)
        if view.paying and not position.attack_due:  # Nothing is owed, so the turn has passed.
            view = replace(view, paying=False)
        assert view_of(world.position(0))[0] == view, str(position)


@pytest.mark.parametrize("players", range(1, 5))
def test_a_view_shows_nothing_that_is_hidden(players):
    """Two worlds get the same move. If the player sees the same happen, the views stay equal."""
    compared = 0
    for seed, (game, _) in enumerate(moments(players, games=2)):
        worlds = [Game.sample(game.position(), 2 * seed + twin) for twin in range(2)]
        moves = game.legal_moves()
        first, second = (world.play(moves[seed % len(moves)]) for world in worlds)
        assert first == second
        if not first.wins_game and in_plain_sight(worlds[0]) == in_plain_sight(worlds[1]):
            assert worlds[0].position(0) == worlds[1].position(0)
            compared += 1
    assert compared > 30


def in_plain_sight(game):
    return sorted_cards(game.hands[0]), sorted_cards(game.discard), game.position().enemy


def test_a_view_does_not_show_which_jester_is_which():
    """A partner plays a Jester: the one seen to be drawn, or the other, if they hold it too."""
    position = Position.parse("players=4 enemy=JH shield=10 partners=2:X/1/1 tavern=38")
    seen = {}
    for seed in range(200):
        game = Game.sample(position, seed)
        holds_both = list(game.hands[1]).count(JESTER) == 2
        game.play(Move.parse("yield"))
        game.play(Move.parse("X"))
        seen.setdefault(game.position(0), set()).add(holds_both)
    assert list(seen.values()) == [{False, True}]


@pytest.mark.parametrize(
    "line",
    [
        "hand=AH discard=X tavern=2:X,AD,2D,3D,2H",
        "hand=X discard=X,AD tavern=1:AH,2D,3D,2H",
        "hand=AD tavern=1:X,AH,2D,3D/2:X,4D",
    ],
)
def test_a_view_follows_from_what_the_player_has_seen(line):
    """With few cards in play, many games share a history. They must share the view too."""
    named = Position.parse(
        f"players=4 enemy=JS partners=1/1/1 {line} rules.hand_limit=2 "
        "rules.enemy_attack_bonus=-10 rules.enemy_health_bonus=40"
    )
    out_of_play = view_of(named)[0].discard & NUMBERS & ~mask_of(named.discard)
    position = replace(named, table=cards_of(out_of_play))
    views = {}
    for seed in range(100):
        game, history = Game.sample(position, seed), ()
        while len(history) < 10 and not game.is_over:
            move = min(game.legal_moves(), key=lambda m: (not m.cards, m.next_player != 1, str(m)))
            game.play(move)
            history += ((move, in_plain_sight(game)),)
            seen = game.position(0)
            assert_fits(game, 0, view_of(seen)[0])
            assert str(views.setdefault(history, seen)) == str(seen)


def test_deals_that_differ_in_hidden_cards_look_alike():
    numbers = cards_of(NUMBERS)
    hand, rest = numbers[:5], (JESTER, *numbers[5:], JESTER)
    castles = ("JH JC JS JD QD QC QH QS KC KD KH KS", "JH JD JS JC QS QH QC QD KS KH KD KC")
    first, second = (
        Game(Deal(seed, (*hand, *others), parse_cards(castle)), players=4)
        for seed, others, castle in zip((1, 2), (rest, rest[::-1]), castles, strict=True)
    )
    assert first.position() == second.position()


def assert_uniform(position, feature, outcomes):
    """A chi-squared test, at some five standard deviations, with fixed seeds."""
    each = 60
    counts = Counter(feature(Game.sample(position, seed)) for seed in range(each * outcomes))
    assert len(counts) == outcomes
    freedom = outcomes - 1
    assert sum((n - each) ** 2 / each for n in counts.values()) < freedom + 5 * (2 * freedom) ** 0.5


def test_samples_shuffle_each_layer_and_nothing_across_layers():
    position = Position.parse("enemy=JH tavern=JS/2C,3C,4C/5C,6C")
    orders = {
        f"JS {' '.join(upper)} {' '.join(lower)}"
        for upper in permutations(["2C", "3C", "4C"])
        for lower in permutations(["5C", "6C"])
    }
    assert {format_cards(Game.sample(position, seed).tavern) for seed in range(200)} == orders
    assert_uniform(position, lambda game: tuple(game.tavern), 12)


def test_samples_keep_the_enemy_and_shuffle_each_rank_of_the_castle():
    position = Position.parse("enemy=QH defeated=QS")
    assert {Game.sample(position, seed).position().enemy for seed in range(20)} == {position.enemy}
    assert_uniform(position, lambda game: tuple(game.castle[:3]), 2 * 4)
    assert_uniform(position, lambda game: tuple(game.castle[2:]), 24)


def test_samples_deal_a_surplus_evenly_to_partners():
    position = Position.parse("players=3 enemy=JH partners=1/1 tavern=1:2C,3C/1:4C,5C")
    assert_uniform(position, lambda game: (*game.tavern, *game.hands[1]), 2 * 2 * 2)


def test_samples_spread_unplaced_cards_evenly():
    named = format_cards(cards_of(NUMBERS)[4:])
    position = Position.parse(f"players=2 enemy=JH partners=1 table={named} tavern=2")
    assert_uniform(position, lambda game: (*game.tavern, *game.hands[1]), 24)
