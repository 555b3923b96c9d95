"""What each maxim of `words.json` does. Change the two together.

A maxim is given the choices still open, and returns those that fit it best. It returns none to be
skipped. Only the maxims that call for a Jester or a yield bring in a move from outside.
"""

from collections.abc import Callable

from regicide_engine.kernel.constants import ACES, ALL_DIAMONDS, ALL_HEARTS
from regicide_engine.move import unpack_move
from regicide_solver.guide.turn import Choice, Turn, worth

Choices = list[Choice]
Step = Callable[[Turn, Choices], Choices]

SHORT_HAND = 4
_LARGE_DRAW, _SMALL_DRAW, _WITHIN_REACH, _THIN_TAVERN = 4, 2, 10, 10


def stay_alive(turn: Turn, choices: Choices) -> Choices:
    return [each for each in choices if _survives(each)] or turn.flips


def refill(turn: Turn, choices: Choices) -> Choices:
    large = [each for each in choices if each.effects.cards_drawn >= _LARGE_DRAW]
    if large or turn.cards_held(0) > SHORT_HAND:
        return large
    return [each for each in choices if each.effects.cards_drawn >= _SMALL_DRAW]


def keep_a_diamond(turn: Turn, choices: Choices) -> Choices:
    return [each for each in choices if each.kept & ALL_DIAMONDS]


def heal_the_tavern(turn: Turn, choices: Choices) -> Choices:
    return [] if turn.blocks_diamonds else [each for each in choices if each.effects.cards_healed]


def kill_exactly(turn: Turn, choices: Choices) -> Choices:
    return [each for each in choices if each.effects.exact_kill]


def set_up_a_kill(turn: Turn, choices: Choices) -> Choices:
    return [
        each
        for each in choices
        if any(
            play.effects.damage == each.effects.enemy_health_left and not play.spent & each.spent
            for play in turn.plays
        )
    ]


def take_the_smallest_hit(turn: Turn, choices: Choices) -> Choices:
    return _most(choices, lambda each: -each.effects.attack_to_pay)


def get_close(turn: Turn, choices: Choices) -> Choices:
    return [each for each in choices if each.effects.enemy_health_left <= _WITHIN_REACH]


def use_red_powers(turn: Turn, choices: Choices) -> Choices:
    return _most(choices, lambda each: each.effects.cards_drawn + each.effects.cards_healed)


def keep_your_kill(turn: Turn, choices: Choices) -> Choices:
    kills = kill_exactly(turn, turn.plays)
    return [each for each in choices if any(not kill.spent & each.spent for kill in kills)]


def keep_a_heart(turn: Turn, choices: Choices) -> Choices:
    is_thin = turn.board.tavern_size < _THIN_TAVERN
    return [each for each in choices if is_thin and each.kept & ALL_HEARTS]


def keep_your_aces(turn: Turn, choices: Choices) -> Choices:
    return [each for each in choices if not each.spent & ACES]


def hoard_diamonds(turn: Turn, choices: Choices) -> Choices:
    return _most(choices, lambda each: (each.kept & ALL_DIAMONDS).bit_count())


def unblock_diamonds(turn: Turn, choices: Choices) -> Choices:
    return jester_play(turn) if turn.blocks_diamonds else []


def yield_to_stay_alive(turn: Turn, choices: Choices) -> Choices:
    return [] if any(map(_survives, turn.choices)) else jester_play(turn) or turn.yields


def leave_the_kill(turn: Turn, choices: Choices) -> Choices:
    if turn.hand & ALL_DIAMONDS:
        return []
    return [each for each in choices if each.effects.exact_kill or not each.effects.defeats_enemy]


def jester_play(turn: Turn) -> Choices:
    """The one that gives the turn to the fullest hand, or none if the hand holds no Jester."""

    def fullness(choice: Choice) -> tuple[int, int]:
        seats_on = unpack_move(choice.move).next_player
        return turn.cards_held(seats_on) - (not seats_on), -seats_on

    return sorted(turn.jesters, key=fullness)[-1:]


def _survives(choice: Choice) -> bool:
    return choice.effects.cards_drawn > 0 or worth(choice.kept) >= choice.effects.attack_to_pay


def _most(choices: Choices, measure: Callable[[Choice], int]) -> Choices:
    most = max(map(measure, choices), default=0)
    return [each for each in choices if measure(each) == most]
