"""The ideas of the game that a reason can name. Each measures a line, and has words for it."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from regicide_engine import MoveKind
from regicide_engine.cards import JESTER, SUIT_NAMES, format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import ACE, CLUBS, DIAMONDS, HEARTS, RANKS, SPADES
from regicide_engine.record.fields import seat_name
from regicide_solver.reasons.lines import USUAL_CARD, Line

_THIN_TAVERN, _SHORT_HAND = 10, 3


class Merit(NamedTuple):
    """Without words, nothing certain can be said of that side of the comparison."""

    amount: float
    if_better: str = ""
    if_worse: str = ""


Idea = Callable[[Line], Merit]


def ending(line: Line) -> Merit:
    if line.effects.wins_game:
        return Merit(1, "wins the game")
    if not line.effects.loses_game:
        return Merit(0, "keeps the game going", "does not win it yet")
    if line.unpaid:
        return Merit(-1, "", f"loses, as you cannot pay the attack of {line.unpaid}")
    return Merit(-1, "", "loses, as it leaves no move for the next turn")


def save_the_jester(line: Line) -> Merit:
    if line.is_flip:
        return Merit(-1, "", "uses one up now")
    if line.unpaid and not line.effects.own_cards_drawn:
        return Merit(-1, "", f"forces a flip, as you cannot pay {line.unpaid}")
    if (planned := line.advised.planned_play) and planned.kind is MoveKind.FLIP_JESTER:
        return Merit(0, "gets one more use out of this hand before you flip")
    return Merit(0, "saves your Jester for later")


def exact_kill(line: Line) -> Merit:
    if line.effects.exact_kill:
        return Merit(1, f"kills {line.enemy} exactly, so the card goes on top of the tavern")
    if (planned := line.planned_effects) and planned.exact_kill:
        return Merit(
            1, f"waits a turn for an exact kill, which puts {line.enemy} on top of the tavern"
        )
    if line.effects.defeats_enemy:
        return Merit(0, "", "overkills, so the card goes to the discard pile")
    return Merit(
        0,
        "",
        f"leaves {line.enemy} on {line.effects.enemy_health_left}" * bool(line.effects.damage),
    )


def set_up_a_kill(line: Line) -> Merit:
    """The better line names only the kill that the search plans."""
    plays, planned = line.next_plays, line.advised.planned_play
    amount = max((each.defeats_enemy + each.exact_kill for each in plays.values()), default=0)
    worse = ("sets up no kill", "sets up no exact kill", "")[amount] if plays else ""
    if planned not in plays or not plays[planned].defeats_enemy:
        return Merit(amount, "", worse)
    exactly = " exactly" * plays[planned].exact_kill
    left, cards = line.effects.enemy_health_left, format_cards(planned.cards)
    better = f"leaves {line.enemy} on {left}, so {cards} kills{exactly} next turn"
    return Merit(1 + plays[planned].exact_kill, better, worse)


def keep_a_diamond(line: Line) -> Merit:
    if diamonds := line.kept_of(DIAMONDS):
        return Merit(1, f"keeps {diamonds[0]} to refill your hand later")
    if drawn := line.effects.own_cards_drawn:
        return Merit(1 - 0.75**drawn, "", "leaves you hoping to draw another Diamond")
    return Merit(0, "", "leaves you no Diamond")


def keep_a_second_diamond(line: Line) -> Merit:
    diamonds = line.kept_of(DIAMONDS)
    if len(diamonds) > 1:
        return Merit(1, f"keeps {format_cards(diamonds[:2])} for two refills")
    drawn = line.effects.own_cards_drawn
    return Merit(
        0.5 * bool(diamonds and drawn), "", "leaves you one Diamond" * (len(diamonds) == 1)
    )


def keep_a_large_diamond(line: Line) -> Merit:
    if not (diamonds := line.kept_of(DIAMONDS)):
        return Merit(min(line.effects.own_cards_drawn, 4) * 0.2)
    best, most = diamonds[0], min(diamonds[0].value, 7)
    return Merit(
        most / 7, f"saves {best} for a large refill", f"leaves {best} as your best Diamond"
    )


def refill(line: Line) -> Merit:
    drawn = line.effects.cards_drawn
    whose = "your hand" if drawn == line.effects.own_cards_drawn else "the table's hands"
    worse = f"draws only {drawn}" if drawn else "draws nothing"
    return Merit(drawn, f"refills {whose} with {counted(drawn, 'card')}", worse)


def shield(line: Line) -> Merit:
    if line.effects.defeats_enemy:
        return Merit(0)
    left, turns = line.attack_left, min(line.effects.enemy_health_left / 15, 2)
    better = f"cuts the attack to {left} for the rest of this fight" * bool(
        line.effects.shield_added
    )
    return Merit(-left * turns, better, f"leaves the attack at {left}")


def heal_the_tavern(line: Line) -> Merit:
    healed, size = line.effects.cards_healed, line.tavern_before
    where = f"a tavern that is down to {size}" if size <= _THIN_TAVERN else "the tavern"
    worse = f"puts back only {healed}" if healed else "puts back none"
    return Merit(
        healed * _thinness(size), f"puts {counted(healed, 'card')} back into {where}", worse
    )


def keep_a_heart(line: Line) -> Merit:
    size, hearts = len(line.after.tavern), line.kept_of(HEARTS)
    if hearts:
        left = f", which has {counted(size, 'card')}" * (size <= _THIN_TAVERN)
        return Merit(0, f"keeps {hearts[0]} to heal the tavern{left}")
    return Merit(-(_thinness(size) ** 2), "", "leaves you no Heart" * line.is_known)


def keep_a_spade(line: Line) -> Merit:
    return _best_card(line, SPADES, "as a shield")


def keep_a_club(line: Line) -> Merit:
    return _best_card(line, CLUBS, "for double damage")


def keep_a_combo(line: Line) -> Merit:
    ranks = Counter(card % RANKS for card in line.kept if card != JESTER and card % RANKS != ACE)
    for rank in sorted(ranks, reverse=True):
        cards = [card for card in line.kept if card != JESTER and card % RANKS == rank]
        if len(cards) > 1 and 2 * cards[0].value <= line.position.rules.set_limit:
            return Merit(1, f"keeps {format_cards(cards[:2])} together for a combo")
    return Merit(0, "", "keeps no pair" * line.is_known)


def keep_an_ace(line: Line) -> Merit:
    aces = [card for card in line.kept if card != JESTER and card % RANKS == ACE]
    if aces and line.position.rules.ace_partner_limit:
        return Merit(1, f"keeps {aces[0]} to add its power to another card")
    return Merit(0, "", "keeps no Ace" * (line.is_known and not aces))


def keep_high_cards(line: Line) -> Merit:
    worth, due = sum(card.value for card in line.kept) - line.unpaid, line.effects.attack_to_pay
    better = f"keeps cards worth {worth} for the attacks to come" * line.is_known
    worse = f"keeps only {worth}" * line.is_known
    return Merit(worth, better, worse or f"costs you an attack of {due}" * bool(due))


def mind_the_immunity(line: Line) -> Merit:
    suit = line.position.enemy // RANKS
    if line.effects.cancels_immunity:
        return Merit(1, f"lets {SUIT_NAMES[suit]} work against {line.enemy}")
    if line.effects.power_blocked:
        return Merit(-1, "", f"wastes a power, as {line.enemy} is immune to {SUIT_NAMES[suit]}")
    return Merit(0, "wastes no suit power", f"leaves {line.enemy} immune")


def keep_the_jester_card(line: Line) -> Merit:
    if JESTER in line.kept:
        return Merit(1, "keeps the Jester for an emergency")
    return Merit(0, "", "spends it" * (JESTER in line.position.hand))


def spare_a_short_hand(line: Line) -> Merit:
    """The partner who has to move next."""
    game = line.after
    seat = (game.seat + bool(line.unpaid)) % line.position.players
    if line.effects.defeats_enemy or not seat:
        return Merit(0, "keeps the turn away from your partners" * (line.position.players > 1))
    held, attack = len(game.hands[seat]), line.attack_left
    facing = f"{seat_name(seat)} an attack of {attack} to face with {counted(held, 'card')}"
    strain = max(attack - USUAL_CARD * (held - 1), 0) + (held <= 1) * USUAL_CARD
    return Merit(-strain, f"gives {facing}", f"leaves {facing}" * (held <= _SHORT_HAND))


def _thinness(tavern: int) -> float:
    return _THIN_TAVERN / (_THIN_TAVERN + tavern)


def _best_card(line: Line, suit: int, use: str) -> Merit:
    name = SUIT_NAMES[suit].removesuffix("s")
    if not (cards := line.kept_of(suit)):
        return Merit(0, "", f"leaves you no {name}" * line.is_known)
    worse = f"leaves {cards[0]} as your best {name}" * line.is_known
    return Merit(cards[0].value, f"keeps {cards[0]} {use}", worse)


WORTH: dict[Idea, tuple[float, float]] = {
    save_the_jester: (1.793, 0.0),
    exact_kill: (0.278, 0.068),
    set_up_a_kill: (0.169, 0.054),
    keep_a_diamond: (0.825, 0.161),
    keep_a_second_diamond: (0.506, 0.043),
    keep_a_large_diamond: (0.536, 0.282),
    refill: (0.088, 0.1),
    shield: (0.023, 0.024),
    heal_the_tavern: (0.047, 0.078),
    keep_a_heart: (0.13, 0.0),
    keep_a_spade: (0.016, 0.006),
    keep_a_club: (0.019, 0.002),
    keep_a_combo: (0.085, 0.0),
    keep_an_ace: (0.153, 0.149),
    keep_high_cards: (0.003, 0.018),
    mind_the_immunity: (0.021, 0.037),
    keep_the_jester_card: (0.0, 0.285),
    spare_a_short_hand: (0.0, 0.041),
}
"""What one unit of each idea adds to the log-odds, in solo and with partners.

`python -m scripts.ideas` fits these to the network's estimates.
"""
