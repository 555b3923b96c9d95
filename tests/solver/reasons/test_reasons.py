"""Reasons: what they say, and that the rules bear out every claim in them."""

import copy
import random
import re
from collections import Counter
from itertools import combinations

import pytest

from regicide_engine import Deal, Game, Move, MoveKind, Position, parse_cards
from regicide_solver import Objective, ReasonKind
from regicide_solver.reasons import ideas
from regicide_solver.reasons.explain import explain
from regicide_solver.reasons.lines import Line
from tests.solver.support import EVERY_MOVE, ask, turns

CARDS = r"((?:(?:10|[2-9AJQK])[CDHS]|X)(?: (?:(?:10|[2-9AJQK])[CDHS]|X))*)"
ENEMY = r"the (?:Jack|Queen|King)"
OPENING = "hand=AS,4C,4S,6D,6H,8C,9D,10S enemy=JH"


def said(advice):
    return " ".join(reason.sentence for reason in advice.explanation.reasons)


@pytest.mark.parametrize(
    ("start", "better", "worse", "reason"),
    [
        ("hand=5C,6D,9C enemy=JH damage=10", "5C", "9C", "5C kills the Jack exactly, so the card"),
        ("hand=5C,5D,5H enemy=JH shield=5 phase=discard", "discard 5C", "discard 5D", "no Diamond"),
        ("hand=2D,10S enemy=JH", "10S", "flip", "saves your Jester for later"),
        ("hand=2H,10C enemy=KS damage=20 defeated=KC,KD,KH", "10C", "2H", "10C wins the game"),
    ],
)  # fmt: skip
def test_a_reason_names_an_idea_of_the_game(start, better, worse, reason, solver):
    position, moves = Position.parse(start), [Move.parse(better), Move.parse(worse)]
    rows = ask(solver, position, 60, moves=moves, is_complete=True).recommendations
    explanation = explain(position, *map({each.move: each for each in rows}.get, moves))
    assert reason in " ".join(each.sentence for each in explanation.reasons)


class Played:
    """A move and its planned payment, really made in one of the games that the position allows."""

    def __init__(self, position, advised):
        self.before = Game.sample(position, 5)
        self.game = copy.deepcopy(self.before)
        self.effects = self.game.play(advised.move)
        if advised.planned_discard:
            self.game.play(Move(MoveKind.DISCARD, advised.planned_discard))
        self.hand, self.planned = self.game.hands[0], advised.planned_play
        self.old_cards = [card for card in self.hand if card in position.hand]
        self.diamonds = [card for card in self.old_cards if str(card)[-1] == "D"]
        self.plays = [move for move in self.game.legal_moves() if move.kind is MoveKind.PLAY]
        small = [card for card in self.hand if 2 <= card.value <= 5]
        self.pairs = [Move(MoveKind.PLAY, pair) for pair in combinations(small, 2)]
        self.spent = advised.move.cards + advised.planned_discard or position.hand

    def has_spent(self, cards):
        return set(parse_cards(cards)) <= set(self.spent)

    def survives(self, move):
        game = copy.deepcopy(self.game)
        effects = game.play(move)
        can_pay = sum(card.value for card in game.hands[0]) >= effects.attack_to_pay
        return move.kind is not MoveKind.FLIP_JESTER and bool(effects.own_cards_drawn or can_pay)

    def holds(self, cards):
        return not Counter(parse_cards(cards)) - Counter(self.hand)

    def then(self, move):
        return copy.deepcopy(self.game).play(move)

    def kills_with(self, left, cards, exactly):
        effects = self.then(Move(MoveKind.PLAY, parse_cards(cards)))
        is_kill = effects.exact_kill if exactly else effects.defeats_enemy
        return is_kill and (not left or self.effects.enemy_health_left == int(left))

    def best_of(self, suit):
        return max((card.value for card in self.old_cards if str(card)[-1] == suit), default=0)

    def can_kill(self, exactly):
        tried = [self.then(move) for move in self.game.legal_moves()]
        return any(each.exact_kill if exactly else each.defeats_enemy for each in tried)

    def attack_after(self, move):
        return max(self.game.position().attack_due - self.then(move).shield_added, 0)

    def partner_kills_with(self, card):
        game = copy.deepcopy(self.game)
        if not game.seat:
            game.play(game.legal_moves()[0])
        return game.play(Move(MoveKind.PLAY, parse_cards(card))).exact_kill

    def faces(self, seat, attack, held):
        due = self.game.position().attack_due
        return (len(self.game.hands[int(seat)]), due) == (int(held), int(attack))


CLAIMS = {
    rf"(?:keeps|saves) {CARDS} ": Played.holds,
    rf"(?:{ENEMY} on (\d+), so|makes sure that) {CARDS} kills( exactly)?": Played.kills_with,
    r"sets up no (exact )?kill": lambda played, exactly: not played.can_kill(exactly),
    r"waits a turn for an exact kill": lambda played: played.then(played.planned).exact_kill,
    r"cards worth (?:only )?(\d+)": lambda played, worth: (
        sum(card.value for card in played.hand) == int(worth)
    ),
    r"leaves you no ([CDHS])": lambda played, suit: not played.best_of(suit),
    rf"leaves {CARDS} as your best ([CDS])": lambda played, card, suit: (
        played.best_of(suit) == parse_cards(card)[0].value
    ),
    r"cannot hurt anyone|cuts the attack to 0": lambda played: not played.effects.attack_to_pay,
    r"ends the fight|before it can attack": lambda played: played.effects.defeats_enemy,
    r"you an attack of (\d+)$": lambda played, due: played.effects.attack_to_pay == int(due),
    r"(?:cuts|leaves) the attack (?:to|at) (\d+)": lambda played, due: (
        played.game.position().attack_due == int(due)
    ),
    rf"{ENEMY} on (\d+)": lambda played, left: played.effects.enemy_health_left == int(left),
    r"(?:hands? with|draws only) (\d+)": lambda played, count: (
        played.effects.cards_drawn == int(count)
    ),
    r"heals (?:only )?(\d+)": lambda played, count: played.effects.cards_healed == int(count),
    r"(?:down to|a tavern of) (\d+)": lambda played, size: len(played.before.tavern) == int(size),
    r"the thin tavern": lambda played: len(played.game.tavern) <= 10,
    rf"kills {ENEMY} exactly": lambda played: played.effects.exact_kill,
    r"overkills": lambda played: played.effects.defeats_enemy and not played.effects.exact_kill,
    rf"room for {CARDS} to draw (\d+)": lambda played, cards, count: (
        played.then(Move(MoveKind.PLAY, parse_cards(cards))).cards_drawn == int(count)
    ),
    r"(?:draw at most (\d+)|no draw for) next": lambda played, count: (
        max(played.then(move).cards_drawn for move in played.plays) == int(count or 0)
    ),
    r"to draw only (\d+)": lambda played, count: played.effects.cards_drawn == int(count),
    r"keeps (a third|only 2) Diamond": lambda played, words: (
        min(len(played.diamonds), 3) == 2 + (words == "a third")
    ),
    r"leaves you one ([DH])": lambda played, suit: (
        sum(str(card)[-1] == suit for card in played.old_cards) == 1
    ),
    rf"(?:gives up|spends|uses up) {CARDS}": lambda played, card: played.has_spent(card),
    rf"leaves {CARDS} as your highest": lambda played, card: (
        max(each.value for each in played.hand) == parse_cards(card)[0].value
    ),
    r"empties your hand": lambda played: not played.hand,
    r"(too little to play and pay|a way through)": lambda played, words: (
        any(map(played.survives, played.game.legal_moves())) == (words == "a way through")
    ),
    r"(?:cannot|must then) pay (\d+)": lambda played, due: (
        sum(card.value for card in played.hand) < int(due)
    ),
    r"keeps no pair": lambda played: all(len({c.value for c in m.cards}) > 1 for m in played.pairs),
    r"turn to a hand of (\d+)": lambda played, size: len(played.game.position().hand) == int(size),
    r"draws nothing": lambda played: not played.effects.cards_drawn,
    r"heals nothing": lambda played: not played.effects.cards_healed,
    r"use its suit power": lambda played: not played.effects.power_blocked,
    r"wastes a power": lambda played: played.effects.power_blocked,
    r"partner (\d) facing an attack of (\d+) with (\d+)": Played.faces,
    rf"partner 1's {CARDS} kills exactly": Played.partner_kills_with,
    rf"and leaves you (?:only {CARDS}|no cards)": lambda played, cards: (
        sorted(played.hand) == sorted(parse_cards(cards or ""))
    ),
    rf"lets {CARDS} cut the attack to (\d+)": lambda played, cards, due: (
        played.attack_after(Move(MoveKind.PLAY, parse_cards(cards))) == int(due)
    ),
    r"(?:cut the attack only to (\d+)|keeps no shield) for next": lambda played, due: (
        min(map(played.attack_after, played.plays), default=played.game.position().attack_due)
        == int(due or played.game.position().attack_due)
    ),
    r"deals (?:only )?(\d+)": lambda played, damage: played.effects.damage == int(damage),
    r"deals nothing, and you still pay (\d+)": lambda played, due: (
        (played.effects.damage, played.effects.attack_to_pay) == (0, int(due))
    ),
}


def test_the_rules_bear_out_every_claim_of_every_idea(solver):
    dice, checked = random.Random(1), Counter()
    for seed, players in enumerate((1, 1, 1, 2, 3, 4)):
        for game in turns(solver, seed, players):
            position = game.position()
            ranking = ask(solver, position, 6, top=EVERY_MOVE).recommendations
            for row in {ranking[0], dice.choice(ranking), ranking[-1]}:
                told = [words for idea in ideas.WORTH for words in idea(Line(position, row))[1:]]
                if row.effects.wins_game or row.effects.loses_game:
                    continue
                played = Played(position, row)
                for words in told:
                    for claim, is_true in CLAIMS.items():
                        if found := re.search(claim, words):
                            assert is_true(played, *found.groups()), (position, row.move, words)
                            checked[claim] += 1
    assert set(checked) == set(CLAIMS)


def test_a_hint_explains_itself_only_when_asked_and_ranks_the_same(solver):
    plain, explained = ask(solver, OPENING), ask(solver, OPENING, explain=True)
    assert (plain.explanation, plain.recommendations) == (None, explained.recommendations)
    assert explained.explanation.move == plain.recommendations[0].move


def test_a_hint_has_at_most_two_reasons_and_a_plan_that_is_in_the_hand(solver):
    plans = 0
    for game in turns(solver, 2, 1):
        advice = ask(solver, game.position(), 40, explain=True)
        kinds = Counter(reason.kind for reason in advice.explanation.reasons)
        assert kinds <= Counter({ReasonKind.CONTRAST: 2, ReasonKind.SEQUEL: 1})
        if (best := advice.recommendations[0]).planned_play:
            plans += 1
            assert best.planned_play in Played(game.position(), best).game.legal_moves()
    assert plans > 10


def test_the_obvious_move_is_faulted_even_if_it_is_not_listed(solver):
    line = "hand=6C,6D,7D enemy=JC damage=14 shield=6 tavern=29 jesters_left=0 defeated=JH"
    advice = ask(solver, line, top=1, explain=True)
    assert re.match(r"Playing 6C looks natural, but it draws nothing", said(advice))
    assert advice.obvious.move == Move.parse("6C")
    assert (
        advice.obvious.headline_probability < advice.recommendations[0].headline_probability - 0.1
    )
    assert ask(solver, line, explain=True).obvious is None


def test_a_choice_that_does_not_matter_is_said_not_to(solver):
    line = "hand=9C,10C,JH enemy=KS defeated=KC,KD,KH damage=38 tavern=9 jesters_left=0"
    assert said(ask(solver, line, explain=True)) == "Any of these will do."


PAYING = "hand=3C,3D,4C,4H,6S,9C,10H enemy=JH phase=discard damage=9 shield=9 table=9S"


def test_a_plan_holds_while_it_is_as_good_as_any_other_move(solver):
    tied = [each.move for each in ask(solver, PAYING, 1500).recommendations if each.tied]
    assert len(tied) > 1
    for planned in tied:
        assert ask(solver, PAYING, 1500, planned=planned).recommendations[0].move == planned


def test_a_plan_that_is_dropped_is_listed_and_the_hint_says_so(solver):
    advice = ask(solver, PAYING, planned=(planned := Move.parse("discard 3D")), explain=True)
    assert advice.recommendations[-1].move == planned
    assert said(advice).startswith("Change of plan:")
    assert "no Diamond" in said(advice)
    assert ask(solver, PAYING, planned=Move.parse("discard KD")) == ask(solver, PAYING)


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        (OPENING, Objective.GOLD),
        (f"{OPENING} jesters_left=1", Objective.SILVER),
        ("hand=2C,3H,4S,5C,6H,7S,8C,9H enemy=JD", Objective.SILVER),
        (f"{OPENING} jesters_left=0", Objective.WIN),
        ("hand=2H,10C enemy=KS damage=20 defeated=KC,KD,KH", Objective.WIN),
        (str(Game(Deal(1), players=2).position()), Objective.WIN),
    ],
)
def test_the_headline_is_the_best_medal_in_reach(solver, line, headline):
    advice = ask(solver, line)
    first = advice.recommendations[0]
    assert advice.headline is headline
    chance = first.medals.chance(headline) if first.medals else first.win_probability
    assert first.headline_probability == chance > 0.5
