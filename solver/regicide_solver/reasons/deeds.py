"""The ideas that are about what a move does at once."""

from regicide_engine import MoveKind
from regicide_engine.cards import JESTER, SUIT_NAMES, format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import CLUBS, DIAMONDS, RANKS
from regicide_engine.words import seat_name
from regicide_solver.reasons.lines import THIN_TAVERN, USUAL_CARD, Line, Merit, cards_in, thinness

_SHORT_HAND, _USUAL_DAMAGE = 3, 15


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
        return Merit(-1, "", "uses one up while you could still go on")
    later = "gets one more use out of this hand before you flip"
    if line.unpaid and not line.effects.own_cards_drawn:
        return Merit(-0.8, later, f"forces a flip, as you cannot pay {line.unpaid}")
    if (planned := line.advised.planned_play) and planned.kind is MoveKind.FLIP_JESTER:
        return Merit(0, later)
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


def refill(line: Line) -> Merit:
    drawn = line.effects.cards_drawn
    whose = "your hand" if drawn == line.effects.own_cards_drawn else "the table's hands"
    worse = f"draws only {drawn}" if drawn else "draws nothing"
    if not drawn and line.unpaid and line.position.players == 1:
        worse = f"forces a flip, and you must then pay {line.unpaid} from the new hand"
    elif not drawn and line.is_known and len(line.kept) < _SHORT_HAND - 1:
        worse += f" and leaves you {f'only {format_cards(line.kept)}' if line.kept else 'no cards'}"
    return Merit(drawn, f"refills {whose} with {drawn} cards" * (drawn > 1), worse)


def shield(line: Line) -> Merit:
    if line.effects.defeats_enemy:
        return Merit(0)
    left, turns = line.attack_left, min(line.effects.enemy_health_left / _USUAL_DAMAGE, 2)
    better = f"cuts the attack to {left} for the rest of this fight" * (
        left < line.position.attack_due
    )
    return Merit(-left * turns, better, f"leaves the attack at {left}")


def heal_the_tavern(line: Line) -> Merit:
    healed, size = line.effects.cards_healed, line.tavern_before
    where = f"a tavern {'that is down to' if size <= THIN_TAVERN else 'of'} {size}"
    better = f"heals {counted(healed, 'card')} back into {where if size else 'the empty tavern'}"
    worse = f"heals only {healed}" if healed else "heals nothing"
    return Merit(healed * thinness(size), better, worse)


def mind_the_immunity(line: Line) -> Merit:
    suit = line.position.enemy // RANKS
    if line.effects.cancels_immunity:
        return Merit(1, f"lets {SUIT_NAMES[suit]} work against {line.enemy}")
    if line.effects.power_blocked:
        return Merit(-1, "", f"wastes a power, as {line.enemy} is immune to {SUIT_NAMES[suit]}")
    does = line.effects
    has_power = max(does.cards_drawn, does.cards_healed, does.shield_added) > 1
    is_used = line.move.kind is MoveKind.PLAY and (
        has_power or bool(cards_in(line.move.cards, CLUBS))
    )
    return Merit(0, "gets to use its suit power" * is_used, f"leaves {line.enemy} immune")


def spare_a_short_hand(line: Line) -> Merit:
    """The partner who has to move next."""
    game = line.after
    seat = (game.seat + bool(line.unpaid)) % line.position.players
    if line.effects.defeats_enemy or not seat:
        return Merit(0, "keeps the turn away from your partners" * (line.position.players > 1))
    held, attack = len(game.hands[seat]), line.attack_left
    facing = f"leaves {seat_name(seat)} facing an attack of {attack} with {counted(held, 'card')}"
    strain = max(attack - USUAL_CARD * (held - 1), 0) + (held <= 1) * USUAL_CARD
    return Merit(-strain, facing, facing * (held <= _SHORT_HAND))


def pass_to_a_full_hand(line: Line) -> Merit:
    """After a Jester."""
    if line.move.kind is not MoveKind.PLAY or JESTER not in line.move.cards:
        return Merit(0)
    held = len(line.after.hands[line.after.seat])
    words = f"gives the turn to a hand of {counted(held, 'card')}"
    return Merit(held - line.hand_limit, words, words)


def waste_no_diamond(line: Line) -> Merit:
    played = cards_in(line.move.cards, DIAMONDS) if line.move.kind is MoveKind.PLAY else []
    if not played:
        kept = line.kept_of(DIAMONDS)
        return Merit(0, f"saves {kept[0]} until there is room to draw" if kept else "")
    drawn = line.effects.cards_drawn
    unused = min(sum(card.value for card in line.move.cards), line.hand_limit) - drawn
    worse = f"spends {played[0]} to draw only {drawn}" * (unused > 1 and drawn > 0)
    return Merit(-max(unused, 0), "", worse)


def wait_for_an_exact_kill(line: Line) -> Merit:
    """An enemy that cannot hurt may as well live until someone holds the right card."""
    if line.position.attack_due or line.effects.exact_kill:
        return Merit(0)
    if line.effects.defeats_enemy:
        return Merit(-1, "", "overkills, so the card goes to the discard pile")
    return Merit(0, f"waits for an exact kill, as {line.enemy} cannot hurt anyone")


def shield_to_zero(line: Line) -> Merit:
    if line.effects.defeats_enemy:
        return Merit(0, "", "ends the fight with no free turns")
    if left := line.attack_left:
        return Merit(0, "", f"leaves the attack at {left}")
    better = "cuts the attack to 0, so the next turns cost nothing"
    return Merit(1, better * bool(line.position.attack_due))


def hit_hard(line: Line) -> Merit:
    due, damage = line.effects.attack_to_pay, line.effects.damage
    if line.effects.defeats_enemy:
        return Merit(line.position.health_left, f"kills {line.enemy} now, before it can attack")
    if line.move.kind is MoveKind.YIELD:
        return Merit(0, "", "deals nothing" + f", and you still pay {due}" * bool(due))
    better, worse = f"deals {damage} damage", f"deals only {damage}"
    return Merit(damage, better * bool(damage), worse * bool(damage))


def meet_the_next_enemy_armed(line: Line) -> Merit:
    """Whoever kills must lead against the next enemy, and pay its whole attack."""
    if not line.effects.defeats_enemy:
        is_play = line.move.kind is MoveKind.YIELD or line.effects.damage > 0
        whose = "a partner" if line.position.players > 1 else "a later turn"
        return Merit(0, f"leaves the kill to {whose}" * is_play)
    if not line.is_known:
        return Merit(0, "draws cards for the next enemy")
    worth = sum(card.value for card in line.kept)
    short = max(1 - worth / (line.position.enemy.value + 2 * USUAL_CARD), 0)
    held = f"cards worth only {worth}" if worth else "nothing to pay with"
    worse = f"kills now, so you must face the next enemy with {held}"
    return Merit(-short, "keeps more for the next enemy", worse)


def hand_over_a_kill(line: Line) -> Merit:
    """To the next partner, with a card that they are known to hold."""
    position, left = line.position, line.effects.enemy_health_left
    if not line.effects.damage or line.effects.defeats_enemy or not position.partners:
        return Merit(0)
    doubles = position.immunity_cancelled or position.enemy // RANKS != CLUBS
    for card in position.partners[0].known_cards:
        if card != JESTER and card.value * (1 + (doubles and card // RANKS == CLUBS)) == left:
            kill = f"{seat_name(1)}'s {card} kills exactly"
            return Merit(1, f"leaves {line.enemy} on {left}, so {kill}")
    return Merit(0, "", f"leaves {line.enemy} on {left}")
