"""The themes that hints, reviews, the coach and the guide share. This module is quick to import."""

from enum import Enum


class Theme(Enum):
    """A group of the ideas in `reasons/`. Its value is a title and a line of advice."""

    KEEP_A_DIAMOND = (
        "Keep a Diamond",
        "Only Diamonds refill your hand. Do not pay with them, or play them into a full hand.",
    )
    EXACT_KILL = (
        "Kill exactly",
        "An exact kill puts the royal on top of the tavern. Take it, or set one up for next turn.",
    )
    SAVE_THE_JESTER = (
        "Save the Jester",
        "A Jester is your way out of real trouble. Keep it while your cards can still do the job.",
    )
    REFILL_IN_TIME = (
        "Refill in time",
        "When hands are low, play the Diamond now. Next turn may be too late.",
    )
    SHIELD_EARLY = (
        "Shield early",
        "Play Spades early in a long fight, and leave no short hand to face a large attack.",
    )
    HEAL_THE_TAVERN = (
        "Heal the tavern",
        "Play Hearts before the tavern runs dry, or your Diamonds will draw nothing.",
    )
    KEEP_STRONG_CARDS = (
        "Keep your strong cards",
        "Spend no more than the job needs. Keep royals, Aces and pairs for when they count.",
    )
    MIND_THE_IMMUNITY = (
        "Mind the immunity",
        "Cards of the enemy's suit have no power. Pay with them, or keep them for the next enemy.",
    )

    def __init__(self, title: str, advice: str) -> None:
        self.title, self.advice = title, advice
