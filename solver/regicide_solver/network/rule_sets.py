"""The house rules that people use. They get most of the training, so their figures are surest."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from regicide_engine.house_rules import OFFICIAL, Rules, rule_ranges
from regicide_solver.kernel.net.sizes import USUAL_ATTACK, USUAL_HAND_CHANGE, USUAL_HEALTH


def is_official(players: int, rules: Rules) -> bool:
    """Fewer solo Jesters count as official, since a game for a medal has fewer."""
    return (
        rules is OFFICIAL or (replace(rules, jesters=None) if players == 1 else rules) == OFFICIAL
    )


def is_usual(players: int, rules: Rules) -> bool:
    """Whether every setting is within its usual range."""
    return (
        abs(rules.hand_limit_for(players) - OFFICIAL.hand_limit_for(players)) <= USUAL_HAND_CHANGE
        and USUAL_HEALTH[0] <= rules.enemy_health_bonus <= USUAL_HEALTH[1]
        and USUAL_ATTACK[0] <= rules.enemy_attack_bonus <= USUAL_ATTACK[1]
    )


def usual_settings(players: int) -> dict[str, Sequence[Any]]:
    """For each rule that matters at this table, its values other than the official one."""
    hand = OFFICIAL.hand_limit_for(players)
    official = {"hand_limit": hand, "jesters": OFFICIAL.jesters_for(players)}
    ranges = rule_ranges(players) | {
        "hand_limit": (hand - USUAL_HAND_CHANGE, hand + USUAL_HAND_CHANGE),
        "enemy_health_bonus": USUAL_HEALTH,
        "enemy_attack_bonus": USUAL_ATTACK,
    }
    return {
        name: [type(most)(value) for value in range(least, most + 1) if value != usual]
        for name, (least, most) in ranges.items()
        for usual in [official.get(name, getattr(OFFICIAL, name))]
        if most
    }


def usual_mix(players: int, dice: random.Random) -> Rules:
    """One to four changes."""
    settings = usual_settings(players)
    names = dice.sample(list(settings), dice.randint(1, 4))
    if "never_yield" in names:
        names = [name for name in names if name != "yield_after_play"]
    return Rules(**{name: dice.choice(settings[name]) for name in names})
