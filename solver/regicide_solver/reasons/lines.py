"""A move with its planned payment, and the facts about it that the ideas of the game rest on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from regicide_engine import Card, Effects, Game, Move, MoveKind, Position
from regicide_engine.cards import JESTER, format_cards
from regicide_engine.game import world_of
from regicide_engine.kernel.constants import RANKS
from regicide_engine.position.packing import effects_by_move
from regicide_engine.words import royal_name, seat_name
from regicide_solver.advice import Recommendation

USUAL_CARD = 6
"""The value of a card that is not known."""
THIN_TAVERN = 10


class Merit(NamedTuple):
    """How far a line follows an idea. Without words, nothing certain can be said of that side."""

    amount: float
    if_better: str = ""
    if_worse: str = ""


@dataclass(frozen=True)
class Line:
    """Only what the mover knows. A sampled game stands in for the open counts alone."""

    position: Position
    advised: Recommendation

    @property
    def move(self) -> Move:
        return self.advised.move

    @property
    def effects(self) -> Effects:
        return self.advised.effects

    @property
    def is_flip(self) -> bool:
        return self.move.kind is MoveKind.FLIP_JESTER

    @cached_property
    def kept(self) -> tuple[Card, ...]:
        """Of the present hand, after the move and its payment."""
        hand = Counter(() if self.is_flip else self.position.hand)
        return tuple((hand - Counter(self.move.cards + self.advised.planned_discard)).elements())

    @property
    def unpaid(self) -> int:
        """The attack that waits for a draw or a flip. Any card may yet go to pay it."""
        return 0 if self.advised.planned_discard else self.effects.attack_to_pay

    @property
    def spare_value(self) -> int:
        """Of the kept cards, once they have covered that attack."""
        return sum(card.value for card in self.kept) - self.unpaid

    @property
    def is_known(self) -> bool:
        """Whether `kept` is the whole hand at the end of the turn."""
        return not (self.unpaid or self.effects.own_cards_drawn)

    def kept_of(self, suit: int) -> list[Card]:
        return cards_in(self.kept, suit)

    @property
    def hand_limit(self) -> int:
        return self.position.rules.hand_limit_for(self.position.players)

    @cached_property
    def after(self) -> Game:
        game = Game.sample(self.position, 0)
        game.play(self.move)
        if self.advised.planned_discard:
            game.play(Move(MoveKind.DISCARD, self.advised.planned_discard))
        return game

    @cached_property
    def next_plays(self) -> dict[Move, Effects]:
        """If the mover goes next, against the same enemy and with no new card."""
        game = self.after
        if self.effects.defeats_enemy or not self.is_known or game.seat:
            return {}
        world = world_of(game)
        return effects_by_move(world.board, world.hands[0])

    @property
    def planned_effects(self) -> Effects | None:
        """Of the search's next play, if that is against the same enemy."""
        return self.next_plays.get(self.advised.planned_play) if self.advised.planned_play else None

    @property
    def tavern_before(self) -> int:
        drawn, healed = self.effects.cards_drawn, self.effects.cards_healed
        return len(self.after.tavern) + drawn - healed - self.effects.exact_kill

    @property
    def attack_left(self) -> int:
        """What the enemy will deal each turn from now on."""
        if self.effects.defeats_enemy:
            return 0
        return max(self.position.attack_due - self.effects.shield_added, 0)

    @property
    def enemy(self) -> str:
        return f"the {royal_name(self.position.enemy)}"

    @property
    def doing(self) -> str:
        return doing(self.move)


def cards_in(cards: Iterable[Card], suit: int) -> list[Card]:
    """The highest first."""
    return sorted(
        (card for card in cards if card != JESTER and card // RANKS == suit), reverse=True
    )


def thinness(tavern: int) -> float:
    return THIN_TAVERN / (THIN_TAVERN + tavern)


def doing(move: Move) -> str:
    """The move as the subject of a sentence."""
    cards = format_cards(move.cards)
    if move.kind is MoveKind.PLAY and JESTER in move.cards:
        seat = move.next_player
        return f"playing the Jester {f'to {seat_name(seat)}' if seat else 'and going again'}"
    return {
        MoveKind.PLAY: f"playing {cards}",
        MoveKind.DISCARD: f"paying with {cards}",
        MoveKind.YIELD: "yielding",
        MoveKind.FLIP_JESTER: "flipping a Jester",
    }[move.kind]
