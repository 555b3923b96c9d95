"""The ideas of the game that a reason can name, and what each is worth."""

from collections.abc import Callable

from regicide_solver.reasons import deeds, foresight, holding
from regicide_solver.reasons.lines import Line, Merit

Idea = Callable[[Line], Merit]
"""Measures a line, and has words for it."""

WORTH: dict[Idea, tuple[float, float]] = {
    deeds.save_the_jester: (1.641, 0.0),
    deeds.exact_kill: (0.237, 0.116),
    deeds.refill: (0.127, 0.094),
    deeds.shield: (0.022, 0.031),
    deeds.heal_the_tavern: (0.074, 0.11),
    deeds.mind_the_immunity: (0.041, 0.01),
    deeds.spare_a_short_hand: (0.0, 0.048),
    deeds.waste_no_diamond: (0.01, 0.025),
    deeds.wait_for_an_exact_kill: (0.0, 0.016),
    holding.keep_a_second_heart: (0.085, 0.0),
    deeds.shield_to_zero: (0.071, 0.0),
    deeds.hit_hard: (0.0, 0.0),
    deeds.meet_the_next_enemy_armed: (0.281, 1.458),
    deeds.pass_to_a_full_hand: (0.0, 0.0),
    deeds.hand_over_a_kill: (0.0, 0.161),
    foresight.ready_a_shield: (0.0, 0.007),
    holding.keep_a_diamond: (0.304, 0.0),
    holding.keep_a_second_diamond: (0.332, 0.094),
    holding.keep_a_large_diamond: (0.386, 0.203),
    holding.keep_a_spade: (0.011, 0.006),
    holding.keep_a_club: (0.014, 0.0),
    holding.keep_a_combo: (0.1, 0.03),
    holding.keep_an_ace: (0.173, 0.145),
    holding.keep_high_cards: (0.0, 0.016),
    holding.keep_the_jester_card: (0.0, 0.191),
    holding.keep_more_diamonds: (0.245, 0.007),
    holding.keep_a_heart: (0.04, 0.014),
    holding.keep_your_highest_card: (0.018, 0.012),
    foresight.set_up_a_kill: (0.089, 0.0),
    foresight.make_room: (0.125, 0.057),
    foresight.last_another_turn: (0.109, 2.124),
}
"""What one unit of each idea adds to the log-odds, in solo and with partners.

`python -m scripts.ideas` fits these to the network's estimates.
"""
