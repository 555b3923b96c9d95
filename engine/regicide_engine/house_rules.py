"""The house rules, and the values that each may take.

The notation reads a new field as it is. `position/packing.py` hands it to the kernel.
"""

from dataclasses import dataclass, fields

from regicide_engine.checks import checked_number, checked_type
from regicide_engine.kernel.constants import (
    ATTACK_BONUS_RANGE,
    HAND_LIMITS,
    HEALTH_BONUS_RANGE,
    JESTER_COUNTS,
    MAX_HAND,
    MAX_PLAYERS,
    NUMBERS,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """House rules H1 to H4. The defaults are the official rules."""

    hand_limit: int | None = None
    jesters: int | None = None
    enemy_health_bonus: int = 0
    enemy_attack_bonus: int = 0
    solo_yield: bool = False

    def hand_limit_for(self, players: int) -> int:
        """The most cards in a hand at a table of this size."""
        return HAND_LIMITS[players - 1] if self.hand_limit is None else self.hand_limit

    def jesters_for(self, players: int) -> int:
        """How many the game has: set aside in solo, otherwise among the cards."""
        return JESTER_COUNTS[players - 1] if self.jesters is None else self.jesters


def rule_ranges(players: int) -> dict[str, tuple[int, int]]:
    """The least and the most of each rule that is a number."""
    return {
        "hand_limit": (1, min(MAX_HAND, NUMBERS.bit_count() // players)),
        "jesters": (0, JESTER_COUNTS[players - 1]),
        "enemy_health_bonus": HEALTH_BONUS_RANGE,
        "enemy_attack_bonus": ATTACK_BONUS_RANGE,
    }


def checked_rules(players: int, rules: Rules) -> Rules:
    """The rules with a default for whatever is official at this table, so equal games are equal."""
    ranges = rule_ranges(checked_number(players, "players", 1, MAX_PLAYERS))
    if checked_type(rules, "rules", Rules) is OFFICIAL:
        return rules
    changed = {}
    for field in fields(Rules):
        value, path = getattr(rules, field.name), f"rules.{field.name}"
        if field.name not in ranges:
            changed[field.name] = checked_type(value, path, type(getattr(OFFICIAL, field.name)))
        elif value is not field.default:
            changed[field.name] = checked_number(value, path, *ranges[field.name])
    no_change = {"hand_limit": HAND_LIMITS[players - 1], "jesters": JESTER_COUNTS[players - 1]}
    no_change["solo_yield"] = players > 1  # With partners, turning it on changes nothing.
    return Rules(**{name: value for name, value in changed.items() if value != no_change.get(name)})


OFFICIAL = Rules()
