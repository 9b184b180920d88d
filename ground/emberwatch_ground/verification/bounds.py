"""Three-valued verdicts on a rate of failures, from one-sided Clopper–Pearson bounds."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from scipy.special import betaincinv

Verdict = Literal["pass", "fail", "insufficient"]
_MOST_TRIALS = 1 << 60


@dataclass(frozen=True)
class Rate:
    failures: int
    trials: int
    confidence: float

    @property
    def lower(self) -> float:
        if not self.failures:
            return 0.0
        return float(betaincinv(self.failures, self.trials - self.failures + 1, 1 - self.confidence))

    @property
    def upper(self) -> float:
        if self.failures >= self.trials:
            return 1.0
        return float(betaincinv(self.failures + 1, self.trials - self.failures, self.confidence))

    def verdict(self, limit: float) -> Verdict:
        """Whether the true rate is at most `limit`."""
        if self.trials and self.upper <= limit:
            return "pass"
        return "fail" if self.lower > limit else "insufficient"

    def more_trials(self, limit: float) -> int:
        """How many more it would take to pass, if none of them failed."""

        def passes(more: int) -> bool:
            return Rate(self.failures, self.trials + more, self.confidence).verdict(limit) == "pass"

        return bisect_left(range(_MOST_TRIALS), True, key=passes)
