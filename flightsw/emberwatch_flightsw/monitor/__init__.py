"""Knows when not to trust the detector. It routes alerts, and never adds or removes one."""
