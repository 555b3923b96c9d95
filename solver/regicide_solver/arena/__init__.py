"""Measuring strength: seeded games, and the baselines to compare with."""
