"""How far a frame's detections can be trusted, and how that trust is lost and won back."""

from dataclasses import dataclass
from enum import IntEnum

from .reasons import NO_REASON, Reason


class State(IntEnum):
    CONFIDENT = 0
    UNCERTAIN = 1
    """Near a limit. Certain fires still go out on their own."""
    NO_CONFIDENCE = 2
    """Reliability is lost, and every alert goes to review."""

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


LEAST_COVERAGE = {State.CONFIDENT: 0.01, State.UNCERTAIN: 0.001}
MOST_UNCERTAINTY = {State.CONFIDENT: 0.25, State.UNCERTAIN: 0.75}
RECOVERY_FRAMES = 3
# To win a state back, a frame must be this far inside its limits.
_COVERAGE_BAND, _UNCERTAINTY_BAND = 2.0, 0.1


@dataclass(frozen=True)
class Anomaly:
    band: int
    """The number of the band likeliest to be at fault."""
    score: float
    """As a multiple of the health model's limit."""
    new: bool
    """True in the one frame that raises the event."""


@dataclass(frozen=True)
class Reliability:
    state: State
    reasons: Reason
    """Why there is no confidence, and otherwise empty. Every alert of the frame has them."""
    uncertainty: float
    """From 0 to 1: about the share of the frame's fires that are not certain."""
    coverage: float | None
    """The share of known scenes that training covers less well. None with no data or no coverage model."""
    expected_detection_rate: float | None
    """Of visible in-scope fires. None where training does not cover the frame, or it cannot be judged."""
    unsampled: int
    """How many fires were judged on their score alone."""
    anomaly: Anomaly | None = None
    """Only a `Watch` finds one."""


def breaches(state: State, uncertainty: float, coverage: float | None, regaining: bool = False) -> Reason:
    """The limits of `state` that a frame is outside."""
    reasons = NO_REASON
    if uncertainty > MOST_UNCERTAINTY[state] - _UNCERTAINTY_BAND * regaining:
        reasons |= Reason.UNCERTAIN_FRAME
    if coverage is not None and coverage < LEAST_COVERAGE[state] * _COVERAGE_BAND**regaining:
        reasons |= Reason.LOW_COVERAGE
    return reasons


def best_state(uncertainty: float, coverage: float | None, regaining: bool = False) -> State:
    kept = (state for state in LEAST_COVERAGE if not breaches(state, uncertainty, coverage, regaining))
    return next(kept, State.NO_CONFIDENCE)


@dataclass(frozen=True)
class Hysteresis:
    """Trust falls at once. It rises after `RECOVERY_FRAMES` in a row that are well inside the limits."""

    state: State = State.CONFIDENT
    better_frames: int = 0
    worst_of_them: State = State.CONFIDENT

    def after(self, frame: Reliability) -> "Hysteresis":
        earned = max(frame.state, best_state(frame.uncertainty, frame.coverage, regaining=True))
        if earned >= self.state:
            return Hysteresis(max(self.state, frame.state))
        earned = max(earned, self.worst_of_them)
        if self.better_frames + 1 >= RECOVERY_FRAMES:
            return Hysteresis(earned)
        return Hysteresis(self.state, self.better_frames + 1, earned)
