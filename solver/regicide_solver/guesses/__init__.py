"""Advice for a position that leaves facts out, by averaging over what they are likely to be."""
