"""The ideas that are about the cards that a move and its payment leave in hand."""

from collections import Counter
from collections.abc import Sequence

from regicide_engine import Card, MoveKind
from regicide_engine.cards import JESTER, SUIT_NAMES, format_cards
from regicide_engine.kernel.constants import ACE, CLUBS, DIAMONDS, HEARTS, RANKS, SPADES
from regicide_solver.reasons.lines import THIN_TAVERN, USUAL_CARD, Line, Merit, cards_in, thinness

_LATER = "later, when you need it more"


def keep_a_diamond(line: Line) -> Merit:
    if diamonds := line.kept_of(DIAMONDS):
        return Merit(1, f"keeps {diamonds[0]} to refill your hand {_when(line, DIAMONDS)}")
    if drawn := line.effects.own_cards_drawn:
        return Merit(1 - 0.75**drawn, "", "leaves you hoping to draw another Diamond")
    return Merit(0, "", "leaves you no Diamond")


def keep_a_second_diamond(line: Line) -> Merit:
    diamonds = line.kept_of(DIAMONDS)
    if len(diamonds) > 1:
        return Merit(1, f"keeps {format_cards(diamonds)} for more than one refill")
    drawn = line.effects.own_cards_drawn
    return Merit(
        0.5 * bool(diamonds and drawn), "", "leaves you one Diamond" * (len(diamonds) == 1)
    )


def keep_a_large_diamond(line: Line) -> Merit:
    if not (diamonds := line.kept_of(DIAMONDS)):
        return Merit(min(line.effects.own_cards_drawn, 4) * 0.2)
    best, most = diamonds[0], min(diamonds[0].value, 7)
    better = f"saves {best} for a large refill" * (line.spare_value >= best.value)
    return Merit(most / 7, better, f"leaves {best} as your best Diamond")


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
    held = [card for card in line.position.hand if card != JESTER and card % RANKS == ACE]
    if not line.position.rules.ace_partner_limit:
        return Merit(0)
    better = f"keeps {format_cards(aces)} to add a second power to a later card" * bool(aces)
    spent = [card for card in held if card not in aces]
    worse = f"spends {format_cards(spent)}" * bool(spent)
    return Merit(len(aces) ** 0.5, better, worse)


def keep_high_cards(line: Line) -> Merit:
    worth, due = line.spare_value, line.effects.attack_to_pay
    better = f"keeps cards worth {worth} for the attacks to come" * (
        line.is_known and worth > USUAL_CARD
    )
    worse = (f"keeps only cards worth {worth}" if worth else "empties your hand") * line.is_known
    if not due and line.effects.defeats_enemy:
        better = f"kills {line.enemy} before it can attack"
    return Merit(worth, better, worse or f"costs you an attack of {due}" * bool(due))


def keep_the_jester_card(line: Line) -> Merit:
    if JESTER in line.kept:
        return Merit(1, "keeps the Jester for an emergency")
    return Merit(0, "", "spends the Jester" * (JESTER in line.position.hand))


def keep_more_diamonds(line: Line) -> Merit:
    count = len(line.kept_of(DIAMONDS))
    better, worse = "keeps a third Diamond for refills", f"keeps only {count} Diamonds"
    hoped = line.effects.own_cards_drawn / 4
    return Merit(min(max(count + hoped - 2, 0), 1), better * (count > 2), worse * (count == 2))


def keep_a_heart(line: Line) -> Merit:
    size = len(line.after.tavern)
    tavern = "the thin tavern" if size <= THIN_TAVERN else "the tavern"
    amount, better, worse = _best_card(line, HEARTS, f"to heal {tavern}")
    return Merit(amount * thinness(size), better, worse)


def keep_your_highest_card(line: Line) -> Merit:
    if not (cards := sorted(line.kept, key=lambda card: -card.value)):
        return Merit(0, "", "empties your hand" * line.is_known)
    best = cards[0]
    worse = (
        f"leaves {best} as your highest card" if line.is_known else _spent(line, line.position.hand)
    )
    is_harder = best.value > max(USUAL_CARD, line.effects.damage) and line.spare_value >= best.value
    return Merit(best.value, f"keeps {best} for a harder hit later" * is_harder, worse)


def keep_a_second_heart(line: Line) -> Merit:
    hearts = line.kept_of(HEARTS)
    better = f"keeps {format_cards(hearts[:2])} to heal the tavern twice" * (len(hearts) > 1)
    worse = ("leaves you no Heart", "leaves you one Heart", "")[min(len(hearts), 2)] * line.is_known
    return Merit((len(hearts) > 1) * thinness(len(line.after.tavern)), better, worse)


def _best_card(line: Line, suit: int, use: str) -> Merit:
    name, cards = SUIT_NAMES[suit].removesuffix("s"), line.kept_of(suit)
    worse = _spent(line, cards_in(line.position.hand, suit))
    if line.is_known and not worse.startswith("uses"):
        worse = f"leaves {cards[0]} as your best {name}" if cards else f"leaves you no {name}"
    if not cards:
        return Merit(0, "", worse)
    return Merit(min(cards[0].value, 10), f"keeps {cards[0]} {use} {_when(line, suit)}", worse)


def _when(line: Line, suit: int) -> str:
    if line.effects.defeats_enemy or line.position.enemy // RANKS != suit:
        return _LATER
    return _LATER if line.after.position().immunity_cancelled else "once this enemy is gone"


def _spent(line: Line, cards: Sequence[Card]) -> str:
    """Of the highest of these, if it goes."""
    best = max(cards, key=lambda card: card.value, default=None)
    if best is None or best in line.kept:
        return ""
    is_played = line.move.kind is MoveKind.PLAY and best in line.move.cards
    return f"uses up {best} now" if is_played else f"gives up {best}"
