"""The compiled rules against the plain ones, move for move."""

import random
from collections import Counter
from dataclasses import asdict

import pytest

from regicide_engine import IllegalMoveError, Phase, Position, Rules, parse_cards
from tests import oracle
from tests.engine.playthroughs import RULE_SETS, playthrough, product_move

GAMES = 10


def faces(cards):
    return [oracle.face(str(card)) for card in cards]


def assert_same_cards(game, plain):
    assert [sorted(faces(hand)) for hand in game.hands] == [sorted(faces(h)) for h in plain.hands]
    assert faces(game.tavern) == faces(plain.tavern)
    assert faces(game.castle) == plain.castle
    assert sorted(faces(game.discard)) == sorted(faces(plain.discard))
    assert sorted(faces(game.table)) == sorted(faces(plain.table))


def assert_same_state(game, plain):
    assert (game.seat, game.is_won) == (plain.seat, plain.is_won)
    assert (game.enemies_defeated, game.jesters_used) == (
        plain.enemies_defeated,
        plain.jesters_used,
    )
    if plain.is_won:
        return
    seen = game.position()
    assert (str(seen.enemy), seen.damage, seen.shield) == (plain.enemy, plain.damage, plain.shield)
    assert seen.pending_shield == plain.spades_played - plain.shield
    assert seen.immunity_cancelled == plain.immunity_cancelled
    assert (seen.phase is Phase.DISCARD) == plain.paying
    assert (seen.jesters_left or 0) == plain.jesters_left
    yielded = [seen.yielded, *(partner.yielded for partner in seen.partners)]
    assert yielded == plain.yielded[plain.seat :] + plain.yielded[: plain.seat]


def assert_same_moves(game, plain):
    moves = plain.legal_moves()
    assert Counter(game.legal_moves()) == Counter(map(product_move, moves))
    assert game.is_over == (not moves)


def assert_same_effects(effects, outcome, game, mover):
    claimed = asdict(effects)
    loses_game, lost = claimed.pop("loses_game"), game.is_over and not game.is_won
    assert claimed == asdict(outcome)
    if game.seat == mover and not outcome.own_cards_drawn:
        assert loses_game == lost
    else:
        # The loss may hang on cards that the mover had not seen.
        assert lost or not loses_game


def every_card(game, enemy):
    piles = (*game.hands, game.tavern, game.castle, game.discard, game.table)
    return sorted(faces(card for pile in piles for card in pile) + ([enemy] if enemy else []))


@pytest.mark.parametrize("players", range(1, 5))
def test_random_games_agree_with_the_oracle(players):
    endings = Counter()
    for house_rules in RULE_SETS.values():
        for seed in range(GAMES):
            for game, plain, effects, outcome in playthrough(seed, players, house_rules):
                if effects is None:
                    deck, mover = every_card(game, plain.enemy), plain.seat
                else:
                    assert_same_effects(effects, outcome, game, mover)
                assert_same_cards(game, plain)
                assert_same_state(game, plain)
                assert_same_moves(game, plain)
                assert every_card(game, plain.enemy) == deck
                mover = plain.seat
            endings[game.is_won] += 1
    assert min(endings[True], endings[False]) >= 5, "the games must cover both wins and losses"


@pytest.mark.parametrize("set_limit", range(19))
def test_the_plays_of_a_hand_agree_with_the_oracle_at_every_limit(set_limit):
    rng = random.Random(set_limit)
    for ace_partner_limit in (set_limit, 19, 20):
        rules = Rules(hand_limit=12, set_limit=set_limit, ace_partner_limit=ace_partner_limit)
        low, high = str(max(set_limit // 4, 2)), str(max(set_limit // 2 + rng.randint(0, 1), 5))
        hand = [rank + suit for rank in (low, high) for suit in "CDHS"]
        hand += ["AC", "AH", "QD", "KD"]
        position = Position(
            hand=parse_cards(" ".join(hand)), enemy=parse_cards("KS")[0], rules=rules
        )
        plays = [
            cards
            for cards in oracle.subsets(hand, 4)
            if oracle.is_play(cards, set_limit, ace_partner_limit)
        ]
        expected = [*(("play", cards, 0) for cards in plays), ("flip", (), 0)]
        assert Counter(position.legal_moves()) == Counter(map(product_move, expected))


@pytest.mark.parametrize("players", range(1, 5))
def test_moves_that_the_oracle_forbids_are_refused(players):
    rng = random.Random(players)
    for seed in range(8):
        for game, plain, _, _ in playthrough(seed, players, RULE_SETS["weak enemies"]):
            legal = plain.legal_moves()
            offered = sorted({*faces(plain.hand), rng.choice(oracle.DECK[:52])})
            cards = tuple(sorted(rng.sample(offered, rng.randint(1, min(4, len(offered))))))
            moves = [("yield", (), 0), ("flip", (), 0), ("play", cards, 0), ("discard", cards, 0)]
            held = set(cards) <= set(faces(plain.hand))
            if plain.paying and held and oracle.total(cards) >= plain.attack:
                legal.add(("discard", cards, 0))
            for move in moves:
                if move not in legal:
                    with pytest.raises(IllegalMoveError):
                        game.play(product_move(move))
            assert_same_cards(game, plain)
