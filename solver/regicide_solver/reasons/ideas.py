"""The ideas of the game that a reason can name, and what each is worth."""

from collections.abc import Callable

from regicide_solver.reasons import deeds, foresight, holding
from regicide_solver.reasons.lines import Line, Merit

Idea = Callable[[Line], Merit]
"""Measures a line, and has words for it."""

WORTH: dict[Idea, tuple[float, float]] = {
    deeds.save_the_jester: (1.629, 0.0),
    deeds.exact_kill: (0.219, 0.0),
    deeds.refill: (0.131, 0.105),
    deeds.shield: (0.022, 0.03),
    deeds.heal_the_tavern: (0.074, 0.098),
    deeds.mind_the_immunity: (0.042, 0.025),
    deeds.spare_a_short_hand: (0.0, 0.04),
    deeds.waste_no_diamond: (0.011, 0.033),
    deeds.wait_for_an_exact_kill: (0.009, 0.354),
    holding.keep_a_second_heart: (0.092, 0.0),
    deeds.shield_to_zero: (0.086, 0.025),
    deeds.hit_hard: (0.0, 0.0),
    deeds.hand_over_a_kill: (0.0, 0.164),
    foresight.ready_a_shield: (0.0, 0.01),
    holding.keep_a_diamond: (0.298, 0.0),
    holding.keep_a_second_diamond: (0.336, 0.068),
    holding.keep_a_large_diamond: (0.386, 0.199),
    holding.keep_a_spade: (0.013, 0.004),
    holding.keep_a_club: (0.015, 0.0),
    holding.keep_a_combo: (0.098, 0.017),
    holding.keep_an_ace: (0.171, 0.133),
    holding.keep_high_cards: (0.0, 0.015),
    holding.keep_the_jester_card: (0.0, 0.161),
    holding.keep_more_diamonds: (0.216, 0.0),
    holding.keep_a_heart: (0.042, 0.01),
    holding.keep_your_highest_card: (0.019, 0.015),
    foresight.set_up_a_kill: (0.097, 0.0),
    foresight.make_room: (0.128, 0.053),
    foresight.last_another_turn: (0.079, 2.097),
}
"""What one unit of each idea adds to the log-odds, in solo and with partners.

`python -m scripts.ideas` fits these to the network's estimates.
"""
