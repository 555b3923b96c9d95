"""The rules a second time, slowly and plainly, to check the compiled ones against.

Nothing here comes from the product. A card is a string such as "10H", and the Jesters are "X1"
and "X2". Piles are lists, top first. A move is (verb, cards, next_player), with "X" for either
Jester and the cards sorted.
"""

from dataclasses import dataclass
from itertools import combinations, takewhile

SUITS = ["C", "D", "H", "S"]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
JESTERS = ["X1", "X2"]
DECK = [rank + suit for suit in SUITS for rank in RANKS] + JESTERS
HAND_LIMIT = {1: 8, 2: 7, 3: 6, 4: 5}
JESTER_COUNT = {1: 2, 2: 0, 3: 1, 4: 2}
ATTACK = {"J": 10, "Q": 15, "K": 20}
VALUE = {"X": 0, "A": 1, **{str(n): n for n in range(2, 11)}, "J": 10, "Q": 15, "K": 20}
HEALTH = {"J": 20, "Q": 30, "K": 40}


def face(card):
    """The card as a player sees it: the Jesters look alike."""
    return "X" if card in JESTERS else card


def rank(card):
    return "X" if card[0] == "X" else card[:-1]


def suit(card):
    return None if card[0] == "X" else card[-1]


def value(card):
    return VALUE[rank(card)]


def total(cards):
    return sum(value(card) for card in cards)


def mix(z):
    """SplitMix64's output function."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def shuffled(cards, seed, k):
    def key(card):
        return mix((seed + (64 * k + DECK.index(card) + 1) * 0x9E3779B97F4A7C15) % 2**64)

    return sorted(cards, key=key)


def subsets(cards, largest):
    return [chosen for size in range(1, largest + 1) for chosen in combinations(cards, size)]


def is_play(cards, set_limit=10, ace_partner_limit=20):
    ranks = [rank(card) for card in cards]
    if len(cards) == 1:
        return True
    if "X" in ranks:
        return False
    if "A" in ranks:
        return len(cards) == 2 and max(map(value, cards)) <= ace_partner_limit
    return len(set(ranks)) == 1 and total(cards) <= set_limit


def tight_discards(hand, attack):
    """The discards that cover `attack` with no card to spare."""
    return [
        cards
        for cards in [(), *subsets(hand, len(hand))]
        if (paid := total(cards)) >= attack and all(paid - value(card) < attack for card in cards)
    ]


@dataclass
class Outcome:
    """What a move did."""

    damage: int = 0
    defeats_enemy: bool = False
    exact_kill: bool = False
    wins_game: bool = False
    enemy_health_left: int = 0
    shield_added: int = 0
    cards_healed: int = 0
    cards_drawn: int = 0
    own_cards_drawn: int = 0
    attack_to_pay: int = 0
    cancels_immunity: bool = False
    power_blocked: bool = False


class Oracle:
    """One game."""

    def __init__(
        self,
        seed,
        players=1,
        *,
        hand_limit=None,
        jesters=None,
        enemy_health_bonus=0,
        enemy_attack_bonus=0,
        solo_yield=False,
        set_limit=10,
        ace_partner_limit=20,
        never_yield=False,
        yield_after_play=False,
    ):
        self.seed = seed
        self.players = players
        self.hand_limit = HAND_LIMIT[players] if hand_limit is None else hand_limit
        self.health_bonus = enemy_health_bonus
        self.attack_bonus = enemy_attack_bonus
        self.solo_yield = solo_yield
        self.limits = set_limit, ace_partner_limit
        self.never_yield = never_yield
        self.yield_after_play = yield_after_play
        jesters = JESTER_COUNT[players] if jesters is None else jesters
        self.jesters_left = jesters if players == 1 else 0
        self.jesters_used = 0

        cards = [card for card in DECK if rank(card) not in ("J", "Q", "K", "X")]
        self.tavern = shuffled(cards + (JESTERS[:jesters] if players > 1 else []), seed, 0)
        self.castle = [c for r in "JQK" for c in shuffled([r + s for s in SUITS], seed, 1)]
        self.shuffles = 2
        self.layer_of = dict.fromkeys(self.tavern, "deal")
        """How each card last entered the tavern. Cards that came together form a layer."""
        self.hands = [
            [self.tavern.pop(0) for _ in range(self.hand_limit)] for _seat in range(players)
        ]
        self.discard = []
        self.seat = 0
        self.paying = False
        self.turns = []
        """Each turn's seat and verb."""
        self.next_enemy()

    def next_enemy(self):
        self.enemy = self.castle.pop(0) if self.castle else None
        self.plays = []
        self.damage = 0

    @property
    def hand(self):
        return self.hands[self.seat]

    @property
    def table(self):
        return [card for play in self.plays for card in play]

    @property
    def is_won(self):
        return self.enemy is None

    @property
    def enemies_defeated(self):
        return 12 if self.is_won else 11 - len(self.castle)

    @property
    def health(self):
        return HEALTH[rank(self.enemy)] + self.health_bonus

    @property
    def immunity_cancelled(self):
        return any(card in JESTERS for card in self.table)

    @property
    def immune_to(self):
        return None if self.immunity_cancelled else suit(self.enemy)

    @property
    def spades_played(self):
        return sum(total(play) for play in self.plays if "S" in map(suit, play))

    @property
    def shield(self):
        return 0 if self.immune_to == "S" else self.spades_played

    @property
    def attack(self):
        return max(0, ATTACK[rank(self.enemy)] + self.attack_bonus - self.shield)

    @property
    def yielded(self):
        """By seat: on their last turn or, where a play allows yielding again, since the last."""
        turns = reversed(self.turns)
        if self.yield_after_play:
            turns = takewhile(lambda turn: turn[1] == "yield", turns)
        latest = dict(reversed(list(turns)))
        return [latest.get(seat) == "yield" for seat in range(self.players)]

    def may_yield(self):
        if self.never_yield:
            return False
        if self.players == 1:
            return self.solo_yield and not self.yielded[0]
        if self.yield_after_play:
            others = self.players - 1
            return [verb for _, verb in self.turns[-others:]] != ["yield"] * others
        return not all(did for seat, did in enumerate(self.yielded) if seat != self.seat)

    def legal_moves(self):
        """Every legal move but over-payments."""
        if self.is_won:
            return set()
        faces = sorted(face(card) for card in self.hand)
        moves = {("flip", (), 0)} if self.jesters_left else set()
        if self.paying:
            return moves | {("discard", cards, 0) for cards in tight_discards(faces, self.attack)}
        for cards in (cards for cards in subsets(faces, 4) if is_play(cards, *self.limits)):
            seats = range(self.players) if cards == ("X",) else [0]
            moves |= {("play", cards, seat) for seat in seats}
        if self.may_yield():
            moves.add(("yield", (), 0))
        return moves

    def make(self, move):
        verb, faces, next_player = move
        outcome = Outcome()
        cards = [self.take_from_hand(wanted) for wanted in faces]
        if verb in ("play", "yield"):
            self.turns.append((self.seat, verb))
        if verb == "flip":
            self.flip_jester(outcome)
        elif verb == "discard":
            self.discard += cards
            self.pass_turn(1)
        elif verb == "yield":
            self.take_attack()
        elif faces == ("X",):
            self.play_jester(cards, next_player, outcome)
        else:
            self.play(cards, outcome)
        if not outcome.defeats_enemy:
            outcome.enemy_health_left = self.health - self.damage
        outcome.attack_to_pay = self.attack if self.paying else 0
        outcome.wins_game = self.is_won
        return outcome

    def take_from_hand(self, wanted):
        card = min(card for card in self.hand if face(card) == wanted)
        self.hand.remove(card)
        return card

    def flip_jester(self, outcome):
        self.jesters_left -= 1
        self.jesters_used += 1
        self.discard += self.hand
        self.hand.clear()
        while self.tavern and len(self.hand) < self.hand_limit:
            self.hand.append(self.tavern.pop(0))
        outcome.cards_drawn = outcome.own_cards_drawn = len(self.hand)

    def play_jester(self, cards, next_player, outcome):
        outcome.cancels_immunity = not self.immunity_cancelled
        shield_before = self.shield
        self.plays.append(cards)
        outcome.shield_added = self.shield - shield_before
        self.pass_turn(next_player)

    def play(self, cards, outcome):
        self.plays.append(cards)
        suits = {suit(card) for card in cards}
        powers = suits - {self.immune_to}
        outcome.power_blocked = powers != suits
        strength = total(cards)
        if "H" in powers:
            self.heal(strength, outcome)
        if "D" in powers:
            self.deal(strength, outcome)
        if "S" in powers:
            outcome.shield_added = strength
        outcome.damage = 2 * strength if "C" in powers else strength
        self.damage += outcome.damage
        if self.damage >= self.health:
            self.defeat_enemy(outcome)
        else:
            self.take_attack()

    def heal(self, count, outcome):
        if not self.discard:
            return
        for card in shuffled(self.discard, self.seed, self.shuffles)[:count]:
            self.discard.remove(card)
            self.tavern.append(card)
            self.layer_of[card] = f"heal {self.shuffles}"
            outcome.cards_healed += 1
        self.shuffles += 1

    def deal(self, count, outcome):
        seat = self.seat
        while outcome.cards_drawn < count and self.tavern:
            if all(len(hand) == self.hand_limit for hand in self.hands):
                break
            if len(self.hands[seat]) < self.hand_limit:
                self.hands[seat].append(self.tavern.pop(0))
                outcome.cards_drawn += 1
                outcome.own_cards_drawn += seat == self.seat
            seat = (seat + 1) % self.players

    def defeat_enemy(self, outcome):
        outcome.defeats_enemy = True
        outcome.exact_kill = self.damage == self.health
        if outcome.exact_kill:
            self.tavern.insert(0, self.enemy)
            self.layer_of[self.enemy] = f"kill {self.enemy}"
        else:
            self.discard.append(self.enemy)
        self.discard += self.table
        self.next_enemy()

    def take_attack(self):
        if self.attack:
            self.paying = True
        else:
            self.pass_turn(1)

    def pass_turn(self, seats):
        self.paying = False
        self.seat = (self.seat + seats) % self.players
