"""The players that the arena measures the solver against."""
