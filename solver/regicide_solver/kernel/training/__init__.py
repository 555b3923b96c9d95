"""Self-play and backpropagation, compiled."""
