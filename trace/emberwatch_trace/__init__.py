"""Traces tests to requirements. pytest imports this in every project, so it imports nothing."""
