"""Finds a player's habits and level over many games, and drills them with puzzles."""
