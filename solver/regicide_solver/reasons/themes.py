"""The theme of each idea, by its function's name, so that looking one up loads no search."""

from regicide_solver.theme import Theme

_IDEAS = {
    Theme.KEEP_A_DIAMOND: (
        "keep_a_diamond",
        "keep_a_second_diamond",
        "keep_a_large_diamond",
        "keep_more_diamonds",
        "waste_no_diamond",
        "make_room",
    ),
    Theme.EXACT_KILL: ("exact_kill", "set_up_a_kill", "hand_over_a_kill", "wait_for_an_exact_kill"),
    Theme.SAVE_THE_JESTER: ("save_the_jester", "keep_the_jester_card"),
    Theme.REFILL_IN_TIME: ("refill",),
    Theme.SHIELD_EARLY: (
        "shield",
        "shield_to_zero",
        "ready_a_shield",
        "keep_a_spade",
        "spare_a_short_hand",
        "pass_to_a_full_hand",
    ),
    Theme.HEAL_THE_TAVERN: ("heal_the_tavern", "keep_a_heart", "keep_a_second_heart"),
    Theme.KEEP_STRONG_CARDS: (
        "keep_high_cards",
        "keep_your_highest_card",
        "keep_a_club",
        "keep_an_ace",
        "keep_a_combo",
        "last_another_turn",
        "meet_the_next_enemy_armed",
    ),
    Theme.MIND_THE_IMMUNITY: ("mind_the_immunity",),
}
THEMES = {idea: theme for theme, ideas in _IDEAS.items() for idea in ideas}
"""`ending` and `hit_hard` have none, since nobody needs to drill those."""
