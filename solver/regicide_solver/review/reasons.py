"""How a better move differs from a worse one, in facts that a player can check on the table.

The search decides which move is better. These are the visible differences that point the same way.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from regicide_engine import Card, Effects, Move, MoveKind, Position, Turn
from regicide_engine.cards import SUIT_NAMES, format_cards
from regicide_engine.errors import counted
from regicide_engine.kernel.constants import DIAMONDS, HEARTS, RANKS
from regicide_engine.record.fields import seat_name
from regicide_engine.record.moment import Moment
from regicide_solver.advice import Recommendation

MOST_REASONS = 3
_LOW_TAVERN = 10


@dataclass(frozen=True, slots=True)
class _Option:
    move: Move
    effects: Effects
    position: Position
    kept: tuple[Card, ...]
    """Of the present hand."""
    next_plays: dict[Move, Effects]
    """If the same player goes next against this enemy, with no new card seen."""


_Fact = tuple[float, str]
"""How good a move is in one respect, and the words that follow its name."""


def reasons(moment: Moment, better: Recommendation, worse: Recommendation) -> tuple[str, ...]:
    """At least one sentence, the weightiest first."""
    good, bad = _option(moment, better), _option(moment, worse)
    sentences = list(_contrasts(good, bad))
    if not sentences or set() < set(good.move.cards) < set(bad.move.cards):
        sentences.append(_plain_difference(good, bad))
    return tuple(sentences[:MOST_REASONS])


def _option(moment: Moment, advised: Recommendation) -> _Option:
    move, position = advised.move, moment.position()
    kept = [] if move.kind is MoveKind.FLIP_JESTER else list(position.hand)
    for card in move.cards:
        kept.remove(card)
    return _Option(move, advised.effects, position, tuple(kept), _next_plays(moment, advised))


def _next_plays(moment: Moment, advised: Recommendation) -> dict[Move, Effects]:
    after = None if advised.effects.defeats_enemy else moment.step(Turn(advised.move)).after
    if after is not None and advised.planned_discard:
        after = after.step(Turn(Move(MoveKind.DISCARD, advised.planned_discard))).after
    if after is None or after.is_paying:
        return {}
    return {play: after.effects(play) for play in after.legal_moves()}


def _contrasts(good: _Option, bad: _Option) -> Iterator[str]:
    for respect in _RESPECTS:
        first, second = respect(good), respect(bad)
        if first is not None and second is not None and first[0] > second[0]:
            yield _sentence(f"{good.move} {first[1]}; {bad.move} {second[1]}")
            if respect is _ending:
                return


def _plain_difference(good: _Option, bad: _Option) -> str:
    saved, used = Counter(good.kept) - Counter(bad.kept), Counter(bad.kept) - Counter(good.kept)
    if good.move.kind is MoveKind.FLIP_JESTER:
        first = f"draws {counted(good.effects.cards_drawn, 'new card')}"
        second = "goes on with the old hand"
    elif saved:
        first = f"keeps {format_cards(saved)} for later"
        spends = f"spends {'them' if len(saved) > 1 else 'it'}"
        second = f"keeps {format_cards(used)} instead" if used else spends
    elif used:
        first, second = f"uses {format_cards(used)} now", "does not"
    elif bad.move.kind is MoveKind.FLIP_JESTER:
        first, second = "spends no Jester", "spends one"
    else:
        first, second = (f"gives the turn to {seat_name(o.move.next_player)}" for o in (good, bad))
    return _sentence(f"{good.move} {first}; {bad.move} {second}")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _ending(option: _Option) -> _Fact:
    effects = option.effects
    if effects.wins_game:
        return 2, "wins the game"
    if effects.loses_game and effects.attack_to_pay:
        worth = sum(card.value for card in option.kept)
        return 0, f"loses, with cards worth {worth} against an attack of {effects.attack_to_pay}"
    if effects.loses_game:
        return 0, "loses, since it leaves the next player no move"
    return 1, "keeps the game going"


def _jester(option: _Option) -> _Fact | None:
    if option.move.kind is MoveKind.FLIP_JESTER:
        return 0, "spends one"
    worth, attack = sum(card.value for card in option.kept), option.effects.attack_to_pay
    if attack > worth and not option.effects.own_cards_drawn:
        return 0, f"needs one, with cards worth {worth} against an attack of {attack}"
    return (1, "spends no Jester") if option.position.jesters_left else None


def _kill(option: _Option) -> _Fact | None:
    effects, enemy = option.effects, option.position.enemy
    if effects.exact_kill:
        return 2, f"defeats {enemy} exactly, which puts it on top of the tavern"
    if effects.defeats_enemy:
        return 1, f"defeats {enemy}, which goes to the discard pile"
    return 0, f"leaves it {effects.enemy_health_left} health"


def _last_diamond(option: _Option) -> _Fact | None:
    if diamonds := _of_suit(option.kept, DIAMONDS):
        return 1, f"keeps {diamonds} to draw with"
    if option.move.kind is MoveKind.FLIP_JESTER:
        return None
    drawing = "depends on drawing another Diamond"
    return 0, drawing if option.effects.own_cards_drawn else "leaves no Diamond in hand"


def _draw(option: _Option) -> _Fact | None:
    drawn = option.effects.cards_drawn
    if option.move.kind is MoveKind.FLIP_JESTER:
        return None
    return drawn, f"draws {counted(drawn, 'card')}" if drawn else "draws none"


def _attack(option: _Option) -> _Fact | None:
    attack = option.effects.attack_to_pay
    if option.move.kind in (MoveKind.DISCARD, MoveKind.FLIP_JESTER) or option.effects.defeats_enemy:
        return None
    return -attack, f"leaves {attack or 'nothing'} to pay"


def _next_turn(option: _Option) -> _Fact | None:
    if not option.next_plays:
        return None
    plays = option.next_plays.items()
    for rank, kill in ((3, "exact_kill"), (2, "defeats_enemy")):
        if play := next((play for play, effects in plays if getattr(effects, kill)), None):
            how = "an exact kill" if rank == 3 else "a kill"
            return rank, f"keeps {format_cards(play.cards)} for {how} next turn"
    if all(effects.loses_game for _, effects in plays):
        return 0, "leaves no play whose attack can be paid"
    return 1, "keeps no kill, but a play whose attack can be paid"


def _heal(option: _Option) -> _Fact | None:
    healed, tavern = option.effects.cards_healed, _tavern_size(option.position)
    return (
        healed,
        f"adds {counted(healed, 'card')} to a tavern of {tavern}" if healed else "adds none",
    )


def _last_heart(option: _Option) -> _Fact | None:
    tavern = _tavern_size(option.position)
    if tavern >= _LOW_TAVERN or option.effects.cards_healed:
        return None
    if hearts := _of_suit(option.kept, HEARTS):
        return 1, f"keeps {hearts} to refill a tavern of {tavern}"
    return 0, "leaves no Heart in hand"


def _immunity(option: _Option) -> _Fact | None:
    if option.effects.cancels_immunity:
        return 2, "ends the enemy's immunity"
    if option.effects.power_blocked:
        return 0, f"has its {SUIT_NAMES[option.position.enemy // RANKS]} blocked by immunity"
    return (1, "loses no power to immunity") if option.move.kind is MoveKind.PLAY else None


def _cards_left(option: _Option) -> _Fact | None:
    if option.move.kind is not MoveKind.DISCARD:
        return None
    worth = sum(card.value for card in option.kept)
    return worth, f"keeps {counted(len(option.kept), 'card')} worth {worth}"


def _damage(option: _Option) -> _Fact | None:
    damage = option.effects.damage
    return None if option.effects.defeats_enemy else (damage, f"deals {damage or 'no'} damage")


def _of_suit(cards: tuple[Card, ...], suit: int) -> str:
    return format_cards(card for card in cards if card // RANKS == suit)


def _tavern_size(position: Position) -> int:
    return sum(layer.size or 0 for layer in position.tavern)


_RESPECTS: tuple[Callable[[_Option], _Fact | None], ...] = (
    _ending,
    _jester,
    _kill,
    _last_diamond,
    _draw,
    _attack,
    _next_turn,
    _heal,
    _last_heart,
    _immunity,
    _cards_left,
    _damage,
)
