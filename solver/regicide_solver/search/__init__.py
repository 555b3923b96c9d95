"""From a position to ranked, calibrated advice."""
