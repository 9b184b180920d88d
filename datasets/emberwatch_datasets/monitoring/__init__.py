"""Fits the monitor's models, and measures the monitor and imager health."""
