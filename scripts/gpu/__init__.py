"""Self-play on an NVIDIA GPU, with the product's own rules, inputs and mix of games."""
