"""The ideas of the game that a reason can name, and what each is worth."""

from collections.abc import Callable

from regicide_solver.reasons import deeds, foresight, holding
from regicide_solver.reasons.lines import Line, Merit

Idea = Callable[[Line], Merit]
"""Measures a line, and has words for it."""

WORTH: dict[Idea, tuple[float, float]] = {
    deeds.save_the_jester: (1.629, 0.0),
    deeds.exact_kill: (0.219, 0.0),
    deeds.refill: (0.131, 0.106),
    deeds.shield: (0.022, 0.03),
    deeds.heal_the_tavern: (0.073, 0.099),
    deeds.mind_the_immunity: (0.043, 0.025),
    deeds.spare_a_short_hand: (0.0, 0.04),
    deeds.waste_no_diamond: (0.011, 0.033),
    deeds.wait_for_an_exact_kill: (0.011, 0.359),
    holding.keep_a_second_heart: (0.09, 0.0),
    deeds.shield_to_zero: (0.087, 0.027),
    holding.keep_a_diamond: (0.297, 0.0),
    holding.keep_a_second_diamond: (0.331, 0.068),
    holding.keep_a_large_diamond: (0.381, 0.198),
    holding.keep_a_spade: (0.013, 0.004),
    holding.keep_a_club: (0.015, 0.0),
    holding.keep_a_combo: (0.096, 0.016),
    holding.keep_an_ace: (0.174, 0.134),
    holding.keep_high_cards: (0.0, 0.014),
    holding.keep_the_jester_card: (0.0, 0.144),
    holding.keep_more_diamonds: (0.214, 0.0),
    holding.keep_a_heart: (0.041, 0.01),
    holding.keep_your_highest_card: (0.019, 0.015),
    foresight.set_up_a_kill: (0.095, 0.0),
    foresight.make_room: (0.129, 0.054),
    foresight.last_another_turn: (0.082, 2.072),
}
"""What one unit of each idea adds to the log-odds, in solo and with partners.

`python -m scripts.ideas` fits these to the network's estimates.
"""
