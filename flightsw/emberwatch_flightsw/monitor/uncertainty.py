"""How much a fire's score moves under Monte Carlo dropout and the sensor's noise."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ..arrays import Floats, Integers, Mask, Pixels, Scores
from ..detection.network import Network
from ..detection.view import View
from ..sensor import REQUIRED_BANDS, noise_variance

SAMPLES = 10
DEVIATIONS = 3.0
MOST_SAMPLED = 8
"""Fires in a frame. It bounds the time that sampling takes."""
_GAIN_NOISE = 0.05  # how far one band's response to a small source differs from the next band's
_SEED = 0
_NEARLY_ONE = 1 - 1e-6  # single precision holds no odds beyond this


@dataclass(frozen=True, eq=False)
class Peaks:
    """Each fire's best pixel."""

    pixels: Pixels
    unweighed: Scores
    scores: Scores
    """The same after clutter was weighed."""


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """`peaks` are those of every fire, and the rest is for each that was sampled."""

    peaks: Peaks
    sampled: Integers
    """Which fires, weakest first."""
    means: Floats
    deviations: Floats

    def certain(self, threshold: float, sure_score: float, deviations: float = DEVIATIONS) -> Mask:
        """A fire that was not sampled is certain from `sure_score`."""
        certain = self.peaks.scores >= sure_score
        certain[self.sampled] = self.means - deviations * self.deviations >= threshold
        return certain


def _turns(rng: np.random.Generator, channels: int) -> Integers:
    """An order of the samples for each channel. Ten free draws would treat the channels unevenly."""
    return rng.permuted(np.tile(np.arange(SAMPLES)[:, None], channels), axis=0)


class Sampler:
    """Every fire meets the same seeded draws, so its samples depend on nothing but its own chip."""

    def __init__(self, network: Network, dropout: float) -> None:
        rng = np.random.default_rng(_SEED)
        self._network, self._side = network, 2 * network.halo + 1
        self._noise = rng.standard_normal((SAMPLES, len(REQUIRED_BANDS), self._side, self._side), np.float32)
        gains = np.array(
            [NormalDist(0, _GAIN_NOISE).inv_cdf((turn + 0.5) / SAMPLES) for turn in range(SAMPLES)]
        )
        self._gains = gains[_turns(rng, len(REQUIRED_BANDS))].astype(np.float32)[..., None, None]
        self._keeps: dict[str, Scores] = {}
        for name, width in network.dropout_widths.items():
            kept = (_turns(rng, width) + rng.random(width) >= dropout * SAMPLES)[..., None, None]
            self._keeps[name] = np.tile(kept / (1 - dropout), (MOST_SAMPLED, 1, 1, 1)).astype(np.float32)

    def sample(self, view: View, peaks: Peaks) -> Uncertainty:
        weakest = peaks.scores.argsort(kind="stable")[:MOST_SAMPLED]
        if not len(weakest):
            return Uncertainty(peaks, weakest, np.empty(0), np.empty(0))
        rows, columns = np.divmod(peaks.pixels[weakest], view.bands.shape[2])
        chips = view.chips(rows - self._network.halo, columns - self._network.halo, self._side)[:, None]
        noisy = np.sqrt(noise_variance(chips)) * self._noise
        noisy += chips
        noisy += self._gains * (chips - chips.sum(axis=(3, 4), keepdims=True) / self._side**2)
        noisy = noisy.reshape(-1, *noisy.shape[2:])
        keeps = {name: keep[: len(noisy)] for name, keep in self._keeps.items()}
        samples = self._network.run(noisy, keeps).reshape(-1, SAMPLES)

        before, after = np.minimum(
            [peaks.unweighed[weakest], peaks.scores[weakest]], _NEARLY_ONE, dtype=float
        )
        raised = samples * (after * (1 - before) / (before * (1 - after)))[:, None]
        weighed = raised / (raised + (1 - samples))
        means = weighed.sum(axis=1) / SAMPLES
        weighed -= means[:, None]
        return Uncertainty(peaks, weakest, means, np.sqrt(np.vecdot(weighed, weighed) / (SAMPLES - 1)))
