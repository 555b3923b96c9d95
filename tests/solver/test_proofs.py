"""Certain wins, against an exhaustive search of the referee."""

import random

from regicide_engine import Card, Game, Layer, MoveKind, Position
from regicide_engine.cards import cards_of
from regicide_engine.kernel.constants import NUMBERS, ROYALS
from regicide_solver import StopReason
from tests.solver.support import EVERY_MOVE, ask, best

KINGS = [Card.parse(name) for name in ("KC", "KD", "KH", "KS")]


def endgames(count, tavern_size):
    rng = random.Random(tavern_size)
    deck = [card for card in cards_of(NUMBERS | ROYALS) if card not in KINGS]
    for _ in range(count):
        enemy, *others = rng.sample(KINGS, 4)
        yield Position(
            hand=rng.sample(deck, rng.randint(2, 5)),
            enemy=enemy,
            defeated=others[: rng.choice([2, 3, 3])],
            damage=rng.randint(5, 39),
            shield=rng.randint(5, 20),
            tavern=(Layer(size=tavern_size),),
            jesters_left=0,
        )


def after(position, moves, seed=0):
    game = Game.sample(position, seed)
    for move in moves:
        game.play(move)
    return game


def wins_without_drawn_cards(position, moves):
    game = after(position, moves)
    held = set(position.hand) - {card for move in moves for card in move.cards}
    return game.is_won or any(
        wins_without_drawn_cards(position, [*moves, move])
        for move in game.legal_moves()
        if set(move.cards) <= held
    )


def test_exactly_the_moves_that_win_from_the_hand_are_certain(solver):
    found = set()
    for position in endgames(60, tavern_size=0):
        for each in ask(solver, position, simulations=4, top=EVERY_MOVE).recommendations:
            certain = each.win_probability == 1
            assert certain == wins_without_drawn_cards(position, [each.move]), position
            found.add((certain, each.effects.wins_game))
    assert found == {(True, True), (True, False), (False, False)}


def test_a_certain_win_comes_true_whatever_is_drawn(solver):
    followed = 0
    for seed, position in enumerate(endgames(60, tavern_size=15)):
        if best(solver, position, simulations=0).win_probability == 1:
            game = Game.sample(position, seed)
            while not game.is_over:
                game.play(best(solver, game.position(), simulations=0).move)
            assert game.is_won, position
            followed += 1
    assert followed > 10


def test_the_planned_discard_keeps_a_proved_win(solver):
    line = "hand=8H,9C,10C,10H,10S enemy=KS defeated=KC,KD,KH damage=10 jesters_left=0"
    advice = ask(solver, line, top=EVERY_MOVE)
    assert advice.stats.stop_reason is StopReason.DECIDED
    (club,) = (each for each in advice.recommendations if str(each.move) == "play 10C")
    assert club.win_probability == 1
    game = after(Position.parse(line), [club.move])
    (discard,) = (move for move in game.legal_moves() if move.cards == club.planned_discard)
    assert discard.kind is MoveKind.DISCARD
    assert wins_without_drawn_cards(Position.parse(line), [club.move, discard])
