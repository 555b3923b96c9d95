"""How a better move differs from a worse one, in facts that follow from the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from regicide_engine import Card, Effects, Game, Move, MoveKind, Position
from regicide_engine.cards import SUIT_NAMES, format_cards
from regicide_engine.errors import counted
from regicide_engine.game import world_of
from regicide_engine.kernel.constants import DIAMONDS, HEARTS, RANKS
from regicide_engine.move import unpack_move
from regicide_engine.position.packing import effects_of, listed_moves
from regicide_engine.position.view import view_of
from regicide_engine.record.fields import seat_name
from regicide_solver.advice import Recommendation

_LOW_TAVERN = 10


@dataclass(frozen=True, slots=True)
class _Option:
    move: Move
    effects: Effects
    position: Position
    payment: tuple[Card, ...]
    kept: tuple[Card, ...]
    """Of the present hand, after the move and that payment."""

    @property
    def is_paid(self) -> bool:
        """If not, a draw or a flip comes first, and any card may yet have to go."""
        return bool(self.payment) or not self.effects.attack_to_pay


class _Fact(NamedTuple):
    merit: float
    words: str
    """Those that follow the move's name."""
    rests_on_payment: bool = False


_Respect = Callable[[_Option], _Fact | None]


def decisive_contrasts(
    position: Position, better: Recommendation, worse: Recommendation
) -> list[str]:
    """The game's end or a Jester, if either tells the moves apart."""
    good, bad = _option(position, better), _option(position, worse)
    return list(_contrasts(good, bad, (_ending, _jester)))[:1]


def lesser_contrasts(
    position: Position, better: Recommendation, worse: Recommendation
) -> list[str]:
    """At least one sentence, the weightiest first."""
    good, bad = _option(position, better), _option(position, worse)
    sentences = list(_contrasts(good, bad, _LESSER_RESPECTS))
    if not sentences or set() < set(good.move.cards) < set(bad.move.cards):
        sentences.insert(1, _sentence(good, bad, *_plain_difference(good, bad)))
    return sentences


def _option(position: Position, advised: Recommendation) -> _Option:
    move, payment = advised.move, advised.planned_discard
    hand = Counter(() if move.kind is MoveKind.FLIP_JESTER else position.hand)
    kept = tuple((hand - Counter(move.cards + payment)).elements())
    return _Option(move, advised.effects, position, payment, kept)


def _contrasts(good: _Option, bad: _Option, respects: Sequence[_Respect]) -> Iterator[str]:
    for respect in respects:
        first, second = respect(good), respect(bad)
        if first is not None and second is not None and first.merit > second.merit:
            yield _sentence(good, bad, first, second)


def _sentence(good: _Option, bad: _Option, first: _Fact, second: _Fact) -> str:
    text = f"{_clause(good, first)}; {_clause(bad, second)}"
    return f"{text[0].upper()}{text[1:]}."


def _clause(option: _Option, fact: _Fact) -> str:
    names_payment = fact.rests_on_payment and option.payment
    paying = f", paying with {format_cards(option.payment)}," if names_payment else ""
    return f"{option.move}{paying} {fact.words}"


def _plain_difference(good: _Option, bad: _Option) -> tuple[_Fact, _Fact]:
    if good.move.kind is MoveKind.FLIP_JESTER:
        drawn = counted(good.effects.cards_drawn, "new card")
        return _Fact(1, f"draws {drawn}"), _Fact(0, "goes on with the old hand")
    if bad.move.kind is MoveKind.FLIP_JESTER:
        return _Fact(1, "goes on with the old hand"), _Fact(0, "gives it up")
    if saved := Counter(good.kept) - Counter(bad.kept):
        cards, used = format_cards(saved.elements()), Counter(bad.kept) - Counter(good.kept)
        first = f"keeps {cards} for later" if good.is_paid else f"leaves {cards} unplayed"
        second = f"spends {cards}"
        if used and bad.is_paid:
            second += f" and keeps {format_cards(used.elements())}"
        return _Fact(1, first, True), _Fact(0, second, True)
    if used := Counter(good.move.cards) - Counter(bad.move.cards):
        return _Fact(1, f"uses {format_cards(used.elements())} now"), _Fact(0, "does not")
    if unused := Counter(bad.move.cards) - Counter(good.move.cards):
        return _Fact(1, f"leaves {format_cards(unused.elements())} unplayed"), _Fact(0, "does not")
    first, second = (f"gives the turn to {seat_name(o.move.next_player)}" for o in (good, bad))
    return _Fact(1, first), _Fact(0, second)


def _ending(option: _Option) -> _Fact:
    effects, worth = option.effects, _worth(option.kept)
    if effects.wins_game:
        return _Fact(2, "wins the game")
    if effects.loses_game and (attack := effects.attack_to_pay):
        return _Fact(0, f"loses, with cards worth {worth} against an attack of {attack}")
    if effects.loses_game:
        return _Fact(0, "loses, since it leaves the next player no move")
    return _Fact(1, "keeps the game going")


def _jester(option: _Option) -> _Fact | None:
    if option.move.kind is MoveKind.FLIP_JESTER:
        return _Fact(0, "spends one")
    if not view_of(option.position)[0].jesters_left:
        return None
    if option.is_paid or option.effects.own_cards_drawn:
        return _Fact(1, "spends no Jester")
    worth, attack = _worth(option.kept), option.effects.attack_to_pay
    return _Fact(0, f"needs one, with cards worth {worth} against an attack of {attack}")


def _kill(option: _Option) -> _Fact:
    effects, enemy = option.effects, option.position.enemy
    if effects.exact_kill:
        return _Fact(2, f"defeats {enemy} exactly, which puts it on top of the tavern")
    if effects.defeats_enemy:
        return _Fact(1, f"defeats {enemy}, which goes to the discard pile")
    return _Fact(0, f"leaves it {effects.enemy_health_left} health")


def _last_diamond(option: _Option) -> _Fact | None:
    if diamonds := _of_suit(option.kept, DIAMONDS):
        return _Fact(1, f"keeps {diamonds} to draw with", True) if option.is_paid else None
    if option.effects.own_cards_drawn:
        return _Fact(0, "depends on drawing another Diamond")
    return _Fact(0, "leaves no Diamond in hand", True)


def _next_turn(option: _Option) -> _Fact | None:
    if not (plays := _next_plays(option)):
        return None
    for merit, kill, how in ((3, "exact_kill", "an exact kill"), (2, "defeats_enemy", "a kill")):
        if play := next((play for play, effects in plays.items() if getattr(effects, kill)), None):
            return _Fact(merit, f"keeps {format_cards(play.cards)} for {how} next turn", True)
    if all(effects.loses_game for effects in plays.values()):
        return _Fact(0, "leaves no play whose attack can be paid", True)
    return _Fact(1, "keeps no kill for next turn", True)


def _next_plays(option: _Option) -> dict[Move, Effects]:
    """If the same player goes next against this enemy, with no new card seen."""
    if option.effects.defeats_enemy or option.effects.own_cards_drawn or not option.is_paid:
        return {}
    game = Game.sample(option.position, 0)
    game.play(option.move)
    if option.payment:
        game.play(Move(MoveKind.DISCARD, option.payment))
    board, hand = world_of(game).board, int(world_of(game).hands[0])
    moves = [] if game.seat or board.paying else listed_moves(board, hand)
    return {unpack_move(move): effects_of(board, hand, move) for move in moves}


def _draw(option: _Option) -> _Fact | None:
    drawn = option.effects.cards_drawn
    if option.move.kind is MoveKind.FLIP_JESTER:
        return None
    return _Fact(drawn, f"draws {counted(drawn, 'card')}" if drawn else "draws none")


def _attack(option: _Option) -> _Fact | None:
    attack = option.effects.attack_to_pay
    if option.move.kind in (MoveKind.DISCARD, MoveKind.FLIP_JESTER) or option.effects.defeats_enemy:
        return None
    return _Fact(-attack, f"leaves {attack or 'nothing'} to pay")


def _heal(option: _Option) -> _Fact:
    healed, tavern = option.effects.cards_healed, _tavern_size(option.position)
    adds = f"adds {counted(healed, 'card')} to a tavern of {tavern}"
    return _Fact(healed, adds if healed else "adds none")


def _last_heart(option: _Option) -> _Fact | None:
    tavern, effects = _tavern_size(option.position), option.effects
    if tavern >= _LOW_TAVERN or effects.cards_healed or effects.cards_drawn or not option.is_paid:
        return None
    if hearts := _of_suit(option.kept, HEARTS):
        return _Fact(1, f"keeps {hearts} to refill a tavern of {tavern}", True)
    return _Fact(0, "leaves no Heart in hand", True)


def _immunity(option: _Option) -> _Fact | None:
    if option.effects.cancels_immunity:
        return _Fact(2, "ends the enemy's immunity")
    if option.effects.power_blocked:
        return _Fact(0, f"has its {SUIT_NAMES[option.position.enemy // RANKS]} blocked by immunity")
    return _Fact(1, "loses no power to immunity") if option.move.kind is MoveKind.PLAY else None


def _cards_left(option: _Option) -> _Fact | None:
    if option.effects.own_cards_drawn or not option.is_paid:
        return None
    worth = _worth(option.kept)
    return _Fact(worth, f"keeps {counted(len(option.kept), 'card')} worth {worth}", True)


def _damage(option: _Option) -> _Fact | None:
    damage = option.effects.damage
    return None if option.effects.defeats_enemy else _Fact(damage, f"deals {damage or 'no'} damage")


def _worth(cards: Sequence[Card]) -> int:
    return sum(card.value for card in cards)


def _of_suit(cards: tuple[Card, ...], suit: int) -> str:
    return format_cards(card for card in cards if card // RANKS == suit)


def _tavern_size(position: Position) -> int:
    return sum(size for size, _ in view_of(position)[0].layers)


_LESSER_RESPECTS: tuple[_Respect, ...] = (
    _kill,
    _last_diamond,
    _next_turn,
    _draw,
    _attack,
    _last_heart,
    _heal,
    _cards_left,
    _immunity,
    _damage,
)
