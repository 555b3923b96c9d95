"""Win rates, calibration and their plots."""
