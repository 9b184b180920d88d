"""The instrument: blur, misregistration, noise, saturation and fold-over."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw.arrays import Counts, Floats, Reflectance
from emberwatch_flightsw.sensor import BANDS, FILL, SWIR1, noise_variance, to_counts

from .chance import normal, pick
from .planes import bounds, strips

CELLS = 6
"""Sub-pixel cells along a pixel's side, so each is 5 m."""

Overflow = Literal["clip", "zero", "wrap"]
_OVERFLOWS: tuple[Overflow, ...] = ("clip", "clip", "zero", "wrap")


@dataclass(frozen=True, eq=False)
class Imager:
    blur_px: float
    """σ of the point spread, the pixel's own width included."""
    ringing: float
    """The undershoot that cubic resampling leaves around a bright point."""
    offsets_px: Floats
    """How far each band is misregistered, as (band, axis)."""
    noise: float
    """As a multiple of OLI's."""
    saturation: Floats
    """The reflectance at which bands 6 and 7 saturate."""
    overflow: Overflow
    """What they read beyond that: the top of the range, 0, or a count that starts again from the bottom."""
    _weights: dict[int, Reflectance] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def draw(cls, rng: Generator) -> "Imager":
        return cls(
            blur_px=rng.uniform(0.42, 0.65),
            ringing=rng.uniform(0, 0.2),
            offsets_px=rng.normal(0, rng.uniform(0.02, 0.16), (len(BANDS), 2)),
            noise=rng.uniform(0.7, 1.5),
            saturation=np.minimum(rng.uniform(1.0, 1.5, 2), 1.2107),
            overflow=pick(rng, _OVERFLOWS),
        )

    def observe(self, cells: Reflectance) -> Reflectance:
        """A square of sub-pixel cells as each band sees it. A pixel gets about the mean of its cells."""
        side = len(cells) // CELLS
        if side not in self._weights:
            # A weight depends only on how many cells lie between the cell and the pixel.
            steps = np.arange(len(cells)) - CELLS * np.arange(side)[:, None]
            apart = (np.arange(steps.min(), len(cells)) + 0.5) / CELLS - 0.5 + self.offsets_px.T[:, :, None]
            core, skirt = (np.exp(-0.5 * (apart / s) ** 2) / s for s in (self.blur_px, 1.5 * self.blur_px))
            kernel = (1 + self.ringing) * core - self.ringing * skirt
            kernel[abs(kernel) < 1e-7] = 0
            kernel = (kernel / (np.sqrt(2 * np.pi) * CELLS)).astype(np.float32)
            self._weights[side] = kernel.take(steps - steps.min(), axis=2)
        down, across = self._weights[side]
        rows, columns = bounds(cells != 0)
        seen: Reflectance = down[..., rows] @ cells[rows, columns] @ across[..., columns].swapaxes(1, 2)
        return seen

    def record(self, rng: Generator, light: Reflectance, noise_share: float) -> Counts:
        """Level-1 counts. `noise_share` is how much of the noise's variance is not yet in `light`."""
        counts = np.empty(light.shape, np.uint16)
        for rows in strips(light.shape[1:]):
            self._record_strip(rng, light[:, rows], noise_share, counts[:, rows])
        return counts

    def _record_strip(self, rng: Generator, light: Reflectance, noise_share: float, counts: Counts) -> None:
        for band in range(-len(light), 0):
            signal = light[band]
            if noise_share > 0:
                variance = noise_variance(signal) * (noise_share * self.noise**2)
                signal = signal + np.sqrt(variance) * normal(rng, signal.shape)
            if band < SWIR1:
                counts[band] = to_counts(signal)
                continue
            full = float(self.saturation[band])
            counts[band] = to_counts(np.minimum(signal, full))
            if self.overflow == "zero":
                counts[band][signal > full] = FILL
            elif self.overflow == "wrap":
                over = signal > 1.5 * full
                counts[band][over] = to_counts((signal[over] - 1.5 * full) % full - 0.1)
