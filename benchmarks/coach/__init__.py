"""Whether the coach finds habits and levels, and whether its puzzles are sound."""
