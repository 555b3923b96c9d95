"""What a person reads and types."""
