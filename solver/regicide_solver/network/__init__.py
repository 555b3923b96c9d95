"""The trained networks: their files, and the calibration that goes with each."""
