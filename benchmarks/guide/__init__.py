"""What the strategy guide wins, and what each of its maxims is worth."""
