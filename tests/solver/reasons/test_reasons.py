"""Reasons: what they say, and that the rules bear out every fact in them."""

import copy
import random
import re
from collections import Counter

import pytest

from regicide_engine import Game, Move, MoveKind, Position, parse_cards
from regicide_solver import Levels, ReasonKind
from regicide_solver.reasons.contrasts import decisive_contrasts, lesser_contrasts
from tests.solver.support import EVERY_MOVE, ask, turns

CARDS = r"((?:(?:10|[2-9AJQK])[CDHS]|X)(?: (?:(?:10|[2-9AJQK])[CDHS]|X))*)"


def contrasts(position, better, worse):
    return decisive_contrasts(position, better, worse) + lesser_contrasts(position, better, worse)


@pytest.mark.parametrize(
    ("start", "better", "worse", "reason"),
    [
        ("hand=5C,9C enemy=JH damage=10", "5C", "9C", "5C defeats JH exactly, which puts it on"),
        ("hand=2C,9S,10S enemy=JH", "9S", "2C", "9S leaves 1 to pay; play 2C leaves 10 to pay."),
        ("hand=5C,5D,5H enemy=JH shield=5 phase=discard", "discard 5C", "discard 5D", "no Diamond"),
        ("hand=2C,10S enemy=JH", "10S", "flip", "10S spends no Jester; flip jester spends one."),
        ("hand=3C,4H,5S enemy=JD shield=7 damage=14 phase=discard", "discard 4H", "discard 3C",
         "keeps 3C for an exact kill next turn"),
        ("hand=AH,9S,10S enemy=JD damage=15", "9S", "AH 9S", "keeps AH for later"),
        ("players=3 hand=X enemy=JS", "X next 1", "X next 2", "gives the turn to partner 1"),
    ],
)  # fmt: skip
def test_a_reason_is_a_fact_on_the_table(start, better, worse, reason, solver):
    position, moves = Position.parse(start), [Move.parse(better), Move.parse(worse)]
    by_move = {each.move: each for each in ask(solver, position, 0, moves=moves).recommendations}
    assert reason in " ".join(contrasts(position, *map(by_move.get, moves)))


class Played:
    """A move and its planned payment, really made in one of the games that the position allows."""

    def __init__(self, position, advised):
        self.before = Game.sample(position, 5)
        self.game = copy.deepcopy(self.before)
        self.effects = self.game.play(advised.move)
        if advised.planned_discard:
            self.game.play(Move(MoveKind.DISCARD, advised.planned_discard))
        self.hand = self.game.hands[0]

    def holds(self, cards):
        return not Counter(parse_cards(cards)) - Counter(self.hand)

    def kills_with(self, cards, exactly=False):
        effects = copy.deepcopy(self.game).play(Move(MoveKind.PLAY, parse_cards(cards)))
        return effects.exact_kill if exactly else effects.defeats_enemy

    def worth(self):
        return sum(card.value for card in self.hand)

    def lacks(self, suit):
        return not any(str(card).endswith(suit) for card in self.hand)


CLAIMS = {
    rf"keeps {CARDS}": Played.holds,
    rf"keeps {CARDS} for a kill": Played.kills_with,
    rf"keeps {CARDS} for an exact kill": lambda played, cards: played.kills_with(cards, True),
    r"keeps (\d+) cards? worth (\d+)": lambda played, count, worth: (
        (len(played.hand), played.worth()) == (int(count), int(worth))
    ),
    rf"spends {CARDS}": lambda played, cards: not played.holds(cards) or played.effects.cards_drawn,
    r"leaves no (D|H)(?:iamond|eart) in hand": lambda played, suit: (
        played.lacks(suit) or played.effects.cards_drawn
    ),
    r"leaves (\d+) to pay": lambda played, due: played.effects.attack_to_pay == int(due),
    r"leaves it (\d+) health": lambda played, left: played.effects.enemy_health_left == int(left),
    r"draws (\d+) card": lambda played, count: played.effects.cards_drawn == int(count),
    r"adds (\d+) cards? to a tavern of (\d+)": lambda played, count, size: (
        (played.effects.cards_healed, len(played.before.tavern)) == (int(count), int(size))
    ),
    r"deals (\d+) damage": lambda played, damage: played.effects.damage == int(damage),
    r"defeats (\w+) exactly": lambda played, enemy: (
        played.game.is_won or str(played.game.tavern[0]) == enemy
    ),
}


def test_the_rules_bear_out_every_fact_of_every_contrast(solver):
    dice, checked = random.Random(1), Counter()
    for seed, players in enumerate((1, 1, 1, 2, 3, 4)):
        for game in turns(solver, seed, players):
            position = game.position()
            ranking = ask(solver, position, 0, top=EVERY_MOVE).recommendations
            pair = dice.sample(ranking, 2) if len(ranking) > 1 else []
            for sentence in contrasts(position, *pair) if pair else ():
                assert re.fullmatch(r"[A-Z](\S+ )+\S+; (\S+ )+\S+\.", sentence)
                for clause, advised in zip(sentence.split("; "), pair, strict=True):
                    assert clause.lower().startswith(str(advised.move).lower())
                    for claim, is_true in CLAIMS.items():
                        if found := re.search(claim, clause):
                            assert is_true(Played(position, advised), *found.groups()), sentence
                            checked[claim] += 1
    assert set(checked) == set(CLAIMS)


def test_a_hint_explains_itself_only_when_asked_and_ranks_the_same(solver):
    line = "hand=AS,4C,4S,6D,6H,8C,9D,10S enemy=JH"
    plain, explained = ask(solver, line), ask(solver, line, explain=True)
    assert (plain.explanation, plain.recommendations) == (None, explained.recommendations)
    assert explained.explanation.move == plain.recommendations[0].move
    kinds = [reason.kind for reason in explained.explanation.reasons]
    assert (kinds[0], *kinds[-2:]) == (ReasonKind.CONTRAST, ReasonKind.SEQUEL, ReasonKind.RISK)


@pytest.mark.parametrize("levels", [Levels(), Levels(own=0.2)])
def test_a_risk_comes_with_its_true_chance(levels, solver):
    """AD draws one of two cards, and only the King pays the attack."""
    line = "hand=AD,2C enemy=KS defeated=KC,KD,KH jesters_left=0 tavern=3H,KH"
    advice = ask(solver, line, moves=[Move.parse("AD")], levels=levels, explain=True)
    risk = advice.explanation.reasons[-1]
    assert risk.kind is ReasonKind.RISK
    assert "cannot pay" in risk.sentence
    assert risk.chance >= 0.35
