"""A game as one seat saw it: its notation, and following it by the rules."""
