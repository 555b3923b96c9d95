"""Whether the figures beside a hint or a review are true."""
