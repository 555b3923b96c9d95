"""The house rules, and the values that each may take.

The notation, the flags and the API's converters all go by the fields of `Rules`. A new one also
needs its field in `HouseRules` of game.proto, and `position/packing.py` hands it to the kernel.
"""

from dataclasses import dataclass, field, fields
from typing import Any

from regicide_engine.checks import checked_number, checked_type
from regicide_engine.errors import InputError
from regicide_engine.kernel.constants import (
    ACE_PARTNER_LIMIT,
    ATTACK_BONUS_RANGE,
    HAND_LIMITS,
    HEALTH_BONUS_RANGE,
    JESTER_COUNTS,
    MAX_HAND,
    MAX_JESTERS,
    MAX_PLAYERS,
    MAX_SET_LIMIT,
    NUMBERS,
    SET_LIMIT,
)


def _rule(official: int | None, meaning: str) -> Any:
    return field(default=official, metadata={"meaning": meaning})


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """House rules H1 to H7. The defaults are the official rules."""

    hand_limit: int | None = _rule(None, "the most cards in a hand")
    jesters: int | None = _rule(None, "how many Jesters the game has")
    enemy_health_bonus: int = _rule(0, "added to each enemy's health")
    enemy_attack_bonus: int = _rule(0, "added to each enemy's attack")
    solo_yield: bool = _rule(False, "a solo player may yield, but not twice running")
    set_limit: int = _rule(SET_LIMIT, "the most that cards of one rank may total; 0 for no sets")
    ace_partner_limit: int = _rule(
        ACE_PARTNER_LIMIT, "the highest value that may go with an Ace; 0 for Aces alone"
    )
    never_yield: bool = _rule(False, "nobody may yield")
    yield_after_play: bool = _rule(False, "any play allows yielding again")

    def hand_limit_for(self, players: int) -> int:
        """The most cards in a hand at a table of this size."""
        return HAND_LIMITS[players - 1] if self.hand_limit is None else self.hand_limit

    def jesters_for(self, players: int) -> int:
        """How many the game has: set aside in solo, otherwise among the cards."""
        return JESTER_COUNTS[players - 1] if self.jesters is None else self.jesters


def rule_ranges(players: int) -> dict[str, tuple[int, int]]:
    """The least and the most of each rule. A switch that does nothing at this table stays off."""
    return {
        "hand_limit": (1, min(MAX_HAND, NUMBERS.bit_count() // players)),
        "jesters": (0, MAX_JESTERS),
        "enemy_health_bonus": HEALTH_BONUS_RANGE,
        "enemy_attack_bonus": ATTACK_BONUS_RANGE,
        "solo_yield": (False, players == 1),
        "set_limit": (0, MAX_SET_LIMIT),
        "ace_partner_limit": (0, ACE_PARTNER_LIMIT),
        "never_yield": (False, players > 1),
        "yield_after_play": (False, players > 1),
    }


def checked_rules(players: int, rules: Rules) -> Rules:
    """The rules with a default for whatever is official at this table, so equal games are equal."""
    players = checked_number(players, "players", 1, MAX_PLAYERS)
    if rules is OFFICIAL:
        return rules
    checked_type(rules, "rules", Rules)
    ranges = rule_ranges(players)
    official = {"hand_limit": HAND_LIMITS[players - 1], "jesters": JESTER_COUNTS[players - 1]}
    changed: dict[str, Any] = {}
    for rule in fields(Rules):
        value, path = getattr(rules, rule.name), f"rules.{rule.name}"
        least, most = ranges[rule.name]
        if rule.type is bool:
            changed[rule.name] = checked_type(value, path, bool) and most
        elif value is not rule.default:
            number = checked_number(value, path, least, most)
            changed[rule.name] = rule.default if number == official.get(rule.name) else number
    if rules.never_yield and changed["solo_yield"]:
        raise InputError("rules.never_yield", "contradicts solo_yield; choose one (rules H4, H7)")
    checked = Rules(**changed)
    return OFFICIAL if checked == OFFICIAL else checked


OFFICIAL = Rules()
