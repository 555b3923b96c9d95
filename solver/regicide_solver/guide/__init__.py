"""The strategy guide: its words, and a player who follows them."""
