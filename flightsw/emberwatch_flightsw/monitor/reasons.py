"""Why an alert goes to an operator first."""

from enum import IntFlag


class Reason(IntFlag):
    """The values go down in one byte of a packet, so they never change. An `auto` alert has none."""

    UNCERTAIN = 1
    WEAK_SCORE = 2
    UNCERTAIN_FRAME = 4
    LOW_COVERAGE = 8
    CANNOT_TELL = 16
    IMAGER_ANOMALY = 32
    RECOVERING = 64


NO_REASON = Reason(0)
_WORDS = {
    Reason.UNCERTAIN: "the model is not sure that this is a fire",
    Reason.WEAK_SCORE: "its score is weak, and the frame had too many fires to sample them all",
    Reason.UNCERTAIN_FRAME: "the model is unsure of most of the fires in this frame",
    Reason.LOW_COVERAGE: "the light, weather or land is unlike what the model was trained on",
    Reason.CANNOT_TELL: "the frame could not be judged in full",
    Reason.IMAGER_ANOMALY: "the imager may be faulty",
    Reason.RECOVERING: "the model was unreliable in the frames just before",
}


def in_words(reasons: int) -> str:
    """For an operator. Empty if there is no reason."""
    return "; ".join(words for reason, words in _WORDS.items() if reasons & reason)
