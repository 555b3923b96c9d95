"""The ideas of the game that a reason can name, and what each is worth."""

from collections.abc import Callable

from regicide_solver.reasons import deeds, foresight, holding
from regicide_solver.reasons.lines import Line, Merit

Idea = Callable[[Line], Merit]
"""Measures a line, and has words for it."""

WORTH: dict[Idea, tuple[float, float]] = {
    deeds.save_the_jester: (1.835, 0.0),
    deeds.exact_kill: (0.255, 0.094),
    deeds.refill: (0.169, 0.107),
    deeds.shield: (0.021, 0.024),
    deeds.heal_the_tavern: (0.044, 0.073),
    deeds.mind_the_immunity: (0.039, 0.019),
    deeds.spare_a_short_hand: (0.0, 0.038),
    deeds.waste_no_diamond: (0.02, 0.038),
    holding.keep_a_diamond: (0.377, 0.015),
    holding.keep_a_second_diamond: (0.468, 0.039),
    holding.keep_a_large_diamond: (0.418, 0.223),
    holding.keep_a_spade: (0.012, 0.005),
    holding.keep_a_club: (0.018, 0.0),
    holding.keep_a_combo: (0.101, 0.007),
    holding.keep_an_ace: (0.141, 0.143),
    holding.keep_high_cards: (0.002, 0.013),
    holding.keep_the_jester_card: (0.0, 0.251),
    holding.keep_more_diamonds: (0.199, 0.0),
    holding.keep_a_heart: (0.011, 0.0),
    holding.keep_your_highest_card: (0.023, 0.016),
    foresight.set_up_a_kill: (0.16, 0.013),
    foresight.make_room: (0.126, 0.05),
    foresight.last_another_turn: (0.023, 2.0),
}
"""What one unit of each idea adds to the log-odds, in solo and with partners.

`python -m scripts.ideas` fits these to the network's estimates.
"""
