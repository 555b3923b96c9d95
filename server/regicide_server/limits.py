"""What the server takes on."""

MAX_REQUEST_BYTES = 256 * 1024
"""Some 500 times a state that names every card."""

MAX_CALLS = 256
"""Solver calls running or waiting. One more is RESOURCE_EXHAUSTED."""

SEARCHES_PER_CORE = 2
"""More than one, so that a few long searches slow the short ones but do not block them."""

DEADLINE_MARGIN_SECONDS = 0.05
"""How long before a call's deadline its search ends, to leave time to plan discards and reply."""
