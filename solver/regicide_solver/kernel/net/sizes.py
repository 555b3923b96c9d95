"""The sizes that a network may have. This module is quick to import."""

PART = 128
"""The elements of a row that are handled as one vector."""
PARTS = 3
WIDE = PARTS * PART
"""The units in one block of the first layer."""
MAX_BLOCKS = 3
MAX_WIDTH = MAX_BLOCKS * WIDE
MAX_DEPTH = 6
STEPS_TO_ONE, LAST_STEP = 40, 36
"""Levels are modelled in steps of a fortieth, from the first step to this one."""

USUAL_HAND_CHANGE, USUAL_HEALTH, USUAL_ATTACK = 2, (-10, 15), (-5, 5)
"""The house rules that people use, which get most of the training."""
