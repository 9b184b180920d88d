"""Measures the model and the published algorithms on the same real pixels."""

OVERSHOOT_PX = 6.0
"""MLSR1: every mask pixel of a fire is nearer to it than this."""
POSITION_M = 200.0
"""REQ-SAFE-ER-1"""
