"""The ideas of the game that a reason can name, and what each is worth."""

from collections.abc import Callable

from regicide_solver.reasons import deeds, foresight, holding
from regicide_solver.reasons.lines import Line, Merit

Idea = Callable[[Line], Merit]
"""Measures a line, and has words for it."""

WORTH: dict[Idea, tuple[float, float]] = {
    deeds.save_the_jester: (1.627, 0.0),
    deeds.exact_kill: (0.22, 0.0),
    deeds.refill: (0.131, 0.105),
    deeds.shield: (0.022, 0.03),
    deeds.heal_the_tavern: (0.073, 0.098),
    deeds.mind_the_immunity: (0.044, 0.028),
    deeds.spare_a_short_hand: (0.0, 0.04),
    deeds.waste_no_diamond: (0.011, 0.033),
    deeds.wait_for_an_exact_kill: (0.008, 0.357),
    holding.keep_a_second_heart: (0.085, 0.0),
    deeds.shield_to_zero: (0.089, 0.026),
    deeds.strike_while_you_pay: (0.0, 0.013),
    holding.keep_a_diamond: (0.292, 0.0),
    holding.keep_a_second_diamond: (0.331, 0.066),
    holding.keep_a_large_diamond: (0.387, 0.197),
    holding.keep_a_spade: (0.012, 0.004),
    holding.keep_a_club: (0.015, 0.0),
    holding.keep_a_combo: (0.097, 0.017),
    holding.keep_an_ace: (0.173, 0.134),
    holding.keep_high_cards: (0.0, 0.015),
    holding.keep_the_jester_card: (0.0, 0.155),
    holding.keep_more_diamonds: (0.215, 0.0),
    holding.keep_a_heart: (0.042, 0.01),
    holding.keep_your_highest_card: (0.019, 0.015),
    foresight.set_up_a_kill: (0.097, 0.0),
    foresight.make_room: (0.129, 0.054),
    foresight.last_another_turn: (0.077, 2.072),
}
"""What one unit of each idea adds to the log-odds, in solo and with partners.

`python -m scripts.ideas` fits these to the network's estimates.
"""
