"""The compiled part of deal analysis."""
