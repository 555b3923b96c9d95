"""The players that the guide is compared with: each lacks one maxim, or follows one saying."""

from regicide_solver.guide import maxims
from regicide_solver.guide.maxims import SHORT_HAND, Choices
from regicide_solver.guide.player import PARTNER, PLANNING_PARTNER, SOLO, Player
from regicide_solver.guide.turn import Turn

TABLE = 3
"""The players with whom a maxim for partners is measured. Two have no Jester."""


def _draw_when_low(turn: Turn, choices: Choices) -> Choices:
    is_low = turn.cards_held(0) <= SHORT_HAND
    return [each for each in choices if is_low and each.effects.cards_drawn]


def _play_combos(turn: Turn, choices: Choices) -> Choices:
    return [each for each in choices if each.spent.bit_count() > 1]


def _stay_alive_with_no_flip(turn: Turn, choices: Choices) -> Choices:
    return [each for each in maxims.stay_alive(turn, choices) if each not in turn.flips]


SOLO_WITHOUT: dict[str, Player] = {
    step.__name__: SOLO.without(step)
    for step in (*SOLO.playing, *SOLO.paying)
    if step is not maxims.set_up_a_kill
} | {"kill_exactly": SOLO.without(maxims.kill_exactly, maxims.set_up_a_kill)}

PARTNER_WITHOUT: dict[str, Player] = {
    step.__name__: PARTNER.without(step) for step in PARTNER.playing if step not in SOLO.playing
} | {"make_no_plans": PLANNING_PARTNER}

FOLLOWING: dict[str, Player] = {
    "diamonds_when_low": SOLO.putting_first(_draw_when_low),
    "combos": SOLO.putting_first(_play_combos),
    "exact_kills": SOLO.putting_first(maxims.kill_exactly),
    "save_the_jesters": SOLO._replace(playing=(_stay_alive_with_no_flip, *SOLO.playing[1:])),
}
