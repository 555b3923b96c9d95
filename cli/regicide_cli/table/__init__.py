"""The dialogues of `assist` and `play`."""
