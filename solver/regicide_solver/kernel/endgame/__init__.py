"""The endgame solver, compiled."""
