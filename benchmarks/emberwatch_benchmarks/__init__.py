"""The latency suite, and the peers that the detector is timed against."""
