"""The largest input that the service takes."""

MAX_REQUEST_BYTES = 256 * 1024
"""Some 500 times a state that names every card."""
MAX_COACHED_GAMES = 500
GAMES_WITH_EXAMPLES = 15
"""The notes of the most games fit a request if only so many of them have their errors."""
USUAL_DRILLS, MAX_DRILLS = 8, 50
