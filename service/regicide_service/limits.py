"""The largest input that the service takes."""

MAX_REQUEST_BYTES = 256 * 1024
"""Some 500 times a state that names every card."""
