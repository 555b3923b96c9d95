"""Sets this checkout against one of a release, in the same run."""
