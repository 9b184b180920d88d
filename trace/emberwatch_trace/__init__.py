"""Traces tests to requirements. pytest imports this in every project, so it imports nothing."""

SETTING = "emberwatch_requirements"
"""The pytest setting that names the folder of requirements, and so turns tracing on."""
