"""Apart from the sensor's other facts, so that the daemon's supervisor need not load NumPy to know it."""

FRAME_BUDGET_S = 5.0
"""The time from one frame to the next."""
