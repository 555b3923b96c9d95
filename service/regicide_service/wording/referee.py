"""What the referee says of a followed game: its rules, a preview, the chores, and a defeat."""

from dataclasses import replace

from regicide_engine import Card, Effects, Follower, Move
from regicide_engine.cards import format_cards
from regicide_engine.errors import counted
from regicide_engine.record.fields import Outcome
from regicide_engine.record.moment import Fact
from regicide_engine.words import seat_title
from regicide_service.wording.moves import chores, prospects


def house_rule(name: str, value: int) -> str:
    """What a field of `Rules` means at a value that is not the official one."""
    bonus = f"{abs(value)} {'more' if value > 0 else 'less'}"
    sets = f"can go together if they total {value} or less" if value else "cannot go together"
    aces = f"can go with one other card worth {value} or less" if value else "is played alone"
    return {
        "hand_limit": f"A full hand is {counted(value, 'card')}.",
        "jesters": f"The game has {counted(value, 'Jester')}.",
        "enemy_health_bonus": f"Each enemy has {bonus} health.",
        "enemy_attack_bonus": f"Each enemy has {bonus} attack.",
        "solo_yield": "You may yield, but not twice running.",
        "set_limit": f"Cards of one rank {sets}.",
        "ace_partner_limit": f"An Ace {aces}.",
        "never_yield": "Nobody may yield.",
        "yield_after_play": "You may yield, unless all the others yielded since the last play.",
    }[name]


def preview(move: Move, effects: Effects, enemy: Card, *, forces_jester: bool) -> str:
    """What a move of one's own would do and cost."""
    if not forces_jester:
        return ", ".join(prospects(move, effects, enemy))
    if effects.attack_to_pay:
        return ", ".join(prospects(move, replace(effects, own_cards_drawn=0), enemy, ()))
    return ", ".join((*prospects(move, effects, enemy), "must flip a Jester to go on"))


def chores_left(follower: Follower) -> list[str]:
    """The last turn's. They come in order, so naming a card shows that all up to it are done."""
    if not follower.steps or follower.outcome is not Outcome.UNFINISHED:
        return []
    step, told = follower.steps[-1], follower.record.turns[-1]
    if told.revealed is not None:
        return []
    if told.drawn and not step.need(Fact.DRAWN):
        without_kill = replace(step.effects, defeats_enemy=False)
        done = len(list(chores(replace(step, effects=without_kill))))
    else:
        done = int(bool(step.effects.cards_healed and (told.healed or told.drawn)))
    return list(chores(step, follower.names))[done:]


def defeat(follower: Follower) -> str:
    """Why a lost game was lost."""
    now, mover = follower.now, seat_title(follower.now.seat, follower.names)
    if giving_up := follower.giving_up:
        return f"{giving_up[0].upper()}{giving_up[1:]}."
    if follower.is_waiting:
        return "The game ended with the last move, before its cards were named."
    if not now.is_paying:
        return f"{mover} had no card to play, and could not yield."
    if now.seat:
        return f"{mover} could not pay {now.attack}."
    hand = format_cards(now.possible_cards()) or "an empty hand"
    return f"{mover} could not pay {now.attack} with {hand}."
