"""The arena's compiled parts: the luck of a game, and a baseline."""
