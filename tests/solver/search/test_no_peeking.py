"""Advice depends on no hidden card, and the check for that catches advisers who do peek."""

from dataclasses import replace

import pytest

from regicide_engine import Card, Deal, Game, Layer
from tests.solver.support import ask, best

SEED, MOMENTS = 5, (0, 3, 7, 12)


def twins(solver, players):
    """Pairs of games that look the same to the mover, after each number of moves in `MOMENTS`.

    The twin is dealt and played anew. One sampled from `position()` would share its leaks.
    """
    game, moves, healed = Game(Deal(SEED), players=players), [], False
    tavern = (*(card for hand in game.hands for card in hand), *game.tavern)
    castle = (game.position().enemy, *game.castle)
    held = [set(hand) for hand in game.hands]
    while len(moves) <= MOMENTS[-1]:
        if len(moves) in MOMENTS:
            seen = {Card.parse("X"), *held[game.seat], *(c for move in moves for c in move.cards)}
            deal = Deal(
                SEED if healed else SEED + 1,  # The seed decides what Hearts return.
                tavern=rotated(tavern, set(tavern) - seen),
                castle=sum((rotated(castle[i : i + 4], game.castle) for i in (0, 4, 8)), ()),
            )
            twin = Game(deal, players=players)
            for move in moves:
                twin.play(move)
            yield game, twin
        moves.append(best(solver, game.position(), simulations=0).move)
        healed |= game.play(moves[-1]).cards_healed > 0
        held = [cards | set(hand) for cards, hand in zip(held, game.hands, strict=True)]


def rotated(pile, hidden):
    """The pile with each hidden card in the place of the hidden card before it."""
    cards = [card for card in pile if card in hidden]
    following = dict(zip(cards, cards[1:] + cards[:1], strict=True))
    return tuple(following.get(card, card) for card in pile)


def peeks(adviser, solver, players):
    """Whether the advice differs between any game and its twin."""
    return any(
        adviser(solver, game).recommendations != adviser(solver, twin).recommendations
        for game, twin in twins(solver, players)
    )


def honest(solver, game):
    return ask(solver, game.position())


def reading_the_tavern(solver, game):
    layers = tuple(Layer(size=1, cards=(card,)) for card in game.tavern)
    return ask(solver, replace(game.position(), tavern=layers))


def reading_the_next_hand(solver, game):
    position = game.position(blurred=True)
    next_hand = game.hands[(game.seat + 1) % position.players]
    first, *others = position.partners
    return ask(solver, replace(position, partners=(replace(first, known_cards=next_hand), *others)))


def swayed_by_the_next_enemy(solver, game):
    return ask(solver, game.position(), seed=int(game.castle[0]))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_games_that_differ_only_in_hidden_cards_get_the_same_advice(solver, players):
    assert not peeks(honest, solver, players)


@pytest.mark.parametrize(
    ("adviser", "players"),
    [
        (reading_the_tavern, 1),
        (reading_the_tavern, 3),
        (reading_the_next_hand, 2),
        (reading_the_next_hand, 4),
        (swayed_by_the_next_enemy, 1),
    ],
)
def test_an_adviser_who_peeks_is_caught(solver, adviser, players):
    assert peeks(adviser, solver, players)
