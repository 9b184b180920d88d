"""A density model of the conditions that a network was trained in, and how well it detects in each."""

import json
from dataclasses import dataclass, fields

import numpy as np

from ..arrays import Floats
from .covariates import COVARIATES

COVERAGE_KEY = "coverage"
"""Of the model file's metadata."""


@dataclass(frozen=True, eq=False)
class Mixture:
    """Of Gaussians. The first axis of each array is the component."""

    centres: Floats
    whitenings: Floats
    """Each turns an offset from its centre into independent standard deviations."""
    log_peaks: Floats

    def weigh(self, covariates: Floats) -> tuple[Floats, Floats]:
        """The log of the density, and each component's share in it. Leading axes are kept."""
        offsets = (self.whitenings @ (covariates[..., None, :] - self.centres)[..., None])[..., 0]
        logs = self.log_peaks - 0.5 * np.vecdot(offsets, offsets)
        total = np.logaddexp.reduce(logs, axis=-1)
        return total, np.exp(logs - total[..., None])


@dataclass(frozen=True, eq=False)
class CoverageModel(Mixture):
    log_densities: Floats
    shares: Floats
    """Of training's scenes or of those in scope, whichever is more, the share under each `log_densities`."""
    detection_rates: Floats
    """Measured in each component."""

    def assess(self, covariates: Floats) -> tuple[float, float]:
        """The coverage, and the detection rate to expect."""
        log_density, components = self.weigh(covariates)
        coverage = np.interp(log_density, self.log_densities, self.shares)
        return float(coverage), min(float(components @ self.detection_rates), 1.0)

    def to_json(self) -> str:
        return json.dumps({field.name: getattr(self, field.name).round(6).tolist() for field in fields(self)})

    @classmethod
    def from_json(cls, text: str) -> "CoverageModel":
        """Raises an error for a model that could not assess a frame."""
        arrays = {name: np.array(values, float) for name, values in json.loads(text).items()}
        model = cls(**arrays)
        finite = all(np.isfinite(array).all() for array in arrays.values())
        if not (finite and all(0 <= share <= 1 for share in model.assess(np.zeros(len(COVARIATES))))):
            raise ValueError("its coverage model is damaged")
        return model
