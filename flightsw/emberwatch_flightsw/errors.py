"""Errors that a user can act on. Each message is one line with the cause and the remedy."""


class EmberwatchError(Exception):
    """Bad input or usage, as opposed to a fault in the program."""


class FrameError(EmberwatchError):
    """A path that cannot be read as a frame."""


class IncompleteFrameError(FrameError):
    """A frame that might be readable once whatever is writing it has finished."""


class DeviceError(EmberwatchError):
    """A device that cannot run the network."""


class ModelError(EmberwatchError):
    """A file that is not an Emberwatch model."""
