"""Why a move is better, in sentences that a player can check."""
