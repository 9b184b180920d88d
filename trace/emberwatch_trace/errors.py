"""Errors that a user can act on. Each message is one line with the cause and the remedy."""


class TraceError(Exception):
    """Bad input or usage, as opposed to a gap in the evidence."""
