"""The adaptation rules: a reliable detection goes out on its own, and any other to an operator first."""

from dataclasses import replace

from ..detection.alerts import Alert
from ..detection.doubts import Doubt, Sample
from ..detection.network import Network, refusing
from ..frame import Frame
from .covariates import measure_covariates
from .coverage import COVERAGE_KEY, CoverageModel
from .reasons import NO_REASON, Reason
from .reliability import Reliability, State, best_state, breaches
from .uncertainty import Sampler, Uncertainty

DROPOUT_KEY = "sampling_dropout"
"""Of the model file's metadata: the rate to sample at, in place of the one that it was trained with."""
SURE_SCORE_KEY = "sure_score"
"""Likewise: the score from which a fire that was not sampled is certain."""
_SURE_ODDS = 20.0  # times the threshold's, for a model that states no sure score
_BENEFIT_OF_DOUBT = 4  # certain fires credited to every frame, so that a few faint ones do not condemn it


class Monitor:
    """Judges one frame at a time, and remembers nothing."""

    def __init__(self, network: Network) -> None:
        self._threshold = network.fire_threshold
        with refusing(network.path):
            dropout = float(network.facts.get(DROPOUT_KEY, network.facts.get("dropout", 0)))
            stated = network.facts.get(COVERAGE_KEY)
            self.coverage = CoverageModel.from_json(stated) if stated else None
            odds = _SURE_ODDS * self._threshold / (1 - self._threshold)
            self.sure_score = float(network.facts.get(SURE_SCORE_KEY, odds / (1 + odds)))
            if not (0 < self.sure_score <= 1 and 0 <= dropout < 1):
                raise ValueError("its sure score or dropout is out of range")
            self.sampler = Sampler(network, dropout)

    def assess(
        self, frame: Frame, sample: Sample, doubts: tuple[Doubt, ...], uncertainty: Uncertainty
    ) -> tuple[Reliability, list[Reason]]:
        """The frame's reliability, and each fire's reasons for review."""
        certain = uncertainty.certain(self._threshold, self.sure_score).tolist()
        unsure = certain.count(False) / (len(certain) + _BENEFIT_OF_DOUBT)
        coverage = rate = None
        if self.coverage and len(sample.pixels):
            coverage, rate = self.coverage.assess(measure_covariates(sample, frame.sun_elevation_deg))
        lost = breaches(State.UNCERTAIN, unsure, coverage)
        if doubts:
            lost |= Reason.CANNOT_TELL
        if doubts or Reason.LOW_COVERAGE in lost:
            rate = None
        state = State.NO_CONFIDENCE if lost else best_state(unsure, coverage)
        sampled = set(uncertainty.sampled.tolist())
        reasons = [
            lost if sure else lost | (Reason.UNCERTAIN if fire in sampled else Reason.WEAK_SCORE)
            for fire, sure in enumerate(certain)
        ]
        return Reliability(state, lost, unsure, coverage, rate, len(certain) - len(sampled)), reasons


def route(alert: Alert, reasons: Reason) -> Alert:
    """The same alert with these reasons added. With any, it goes to review."""
    return alert if reasons == NO_REASON else replace(alert, tier="review", reasons=alert.reasons | reasons)
