"""The guide's player: always legal, blind to hidden cards, and true to its words."""

import random
import subprocess
import sys

import pytest

from benchmarks.guide.play import played
from regicide_engine import Deal, Game, InputError, Move, Position, Rules
from regicide_engine.house_rules import rule_ranges
from regicide_solver.guide.player import choose, player_for


def chosen(line):
    position = Position.parse(line)
    return str(choose(position, position.legal_moves()))


def play_out(game, *, blurred=False):
    made = []
    while moves := game.legal_moves():
        made.append(choose(game.position(blurred=blurred), moves))
        assert made[-1] in moves
        game.play(made[-1])
    return made


@pytest.mark.parametrize(
    ("line", "move"),
    [
        # Winning comes before a refill, and before a Jester.
        ("hand=9D,10C enemy=KS health=15 defeated=KC,KD,KH", "play 10C"),
        ("players=3 hand=10C,X enemy=KD health=15 defeated=KC,KH,KS", "play 10C"),
        # Only cards that really come count as drawn.
        ("hand=9D,10S,10C enemy=JH tavern=1", "play 10C"),
        ("hand=2D,8C,9C,10S enemy=JH", "play 2D"),
        ("hand=2D,7C,8C,9C,10S enemy=JH", "play 9C"),
        # No healing against Diamonds, until a Jester has been played.
        ("hand=7H,8S,9C,10D enemy=QD tavern=9", "play 8S"),
        ("players=3 hand=7H,8S,9C,10C enemy=QD tavern=9 immunity_cancelled=yes", "play 7H"),
        # A kill is set up in solo, but not with partners.
        ("hand=6C,8H,9S,10H enemy=JH", "play 6C"),
        ("players=2 hand=6C,8H,9S,10H enemy=JH", "play 9S"),
        ("hand=4S,5C,9D,10H enemy=QS phase=discard tavern=9", "discard 4S 5C 9D"),
        ("hand=4S,5C,9D,10H enemy=QS phase=discard tavern=10", "discard 5C 10H"),
        # Ties: the top card, its suit, the next card, and no card at all.
        ("hand=3C,4C,6S,7H enemy=JS phase=discard damage=1", "discard 4C 6S"),
        ("hand=10S,10C,10H enemy=JS phase=discard damage=1", "discard 10H"),
        ("hand=10S,10C enemy=JS phase=discard damage=1", "discard 10C"),
        ("hand=2S,3H,8C enemy=JS phase=discard damage=1", "discard 2S 8C"),
        ("hand=AS,9S enemy=JS health=5", "play 9S"),
        # The Jester's turn goes to the fullest hand, counted once the Jester has left it.
        ("players=3 hand=2C,3C,X enemy=JD partners=2/3", "play X next 2"),
        ("players=3 hand=2C,3C,X enemy=JD partners=2/2", "play X next 0"),
        ("players=3 hand=2C,X enemy=JS partners=4/4", "play X next 1"),
        ("hand=2C enemy=JS phase=discard damage=4", "flip jester"),
        ("hand=2C,9H enemy=JS jesters_left=0 rules.solo_yield=yes", "play 2C"),
    ],
)
def test_the_fine_print(line, move):
    assert chosen(line) == move


def test_it_chooses_among_the_moves_given():
    position, move = Position.parse("hand=2H,6C,9D enemy=JS"), Move.parse("play 2H")
    assert choose(position, [move]) == move
    with pytest.raises(InputError, match="moves"):
        choose(position, [])


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_it_is_legal_under_any_house_rules(players):
    dice = random.Random(players)
    for seed in range(25):
        values = {name: dice.randint(*ends) for name, ends in rule_ranges(players).items()}
        values |= {name: bool(value) for name, value in values.items() if "yield" in name}
        game = Game(Deal(seed), players=players, rules=Rules(**values))
        play_out(game)
        assert game.is_over


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_it_counts_no_cards_and_plays_as_in_the_benchmark(players):
    for seed in range(6):
        game, blurred = (Game(Deal(seed), players=players) for _ in range(2))
        assert play_out(game) == play_out(blurred, blurred=True)
        quick = played(player_for(players), players, seed)
        assert (quick.hands, quick.tavern, quick.table) == (game.hands, game.tavern, game.table)


@pytest.mark.parametrize(("players", "least"), [(1, 0.4), (2, 0.35), (3, 0.35)])
def test_it_wins_often(players, least):
    seeds = range(50_001, 50_201)
    wins = sum(played(player_for(players), players, seed).is_won for seed in seeds)
    assert wins >= least * len(seeds)


def test_it_loads_no_network_and_no_search():
    code = "import sys, regicide_solver.guide.player; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("regicide_solver.")}
    assert parts == {"guide"}
