"""Whether levels mean what they say, and whether the advice for them is true."""
