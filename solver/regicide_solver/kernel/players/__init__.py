"""The model players, compiled: people who are not perfect, at any level."""
