"""What goes wrong with an imager. Each fault strikes from one frame on, and stays."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw import Frame
from emberwatch_flightsw.arrays import Counts
from emberwatch_flightsw.sensor import FILL, REQUIRED_BANDS, noise_variance, to_counts, to_reflectance

from ..simulation.chance import log_uniform, normal, pick
from ..simulation.planes import shift

Damage = Callable[[Counts, int], Counts]
"""From a band's counts and the fault's age, which is 1 in its first frame."""


@dataclass(frozen=True)
class Fault:
    bands: tuple[int, ...]
    """The numbers of those that it strikes."""
    damage: Damage | None
    """None if the two bands change places."""

    def strike(self, frame: Frame, age: int) -> Frame:
        counts, places = frame.counts.copy(), [frame.band_numbers.index(band) for band in self.bands]
        if self.damage:
            counts[places[0]] = self.damage(counts[places[0]], age) * counts.any(axis=0)
        else:
            counts[places] = counts[places[::-1]]
        return replace(frame, counts=counts, simulated=True)


def _dead(rng: Generator, shape: tuple[int, int], severity: float) -> Damage:
    """Zeros, or the noise of a detector that sees no light."""
    if rng.random() < 0.5:
        return lambda counts, age: np.full_like(counts, FILL)
    seed, deviation = int(rng.integers(2**63)), np.sqrt(noise_variance(np.zeros(1, np.float32)))
    return lambda counts, age: to_counts(deviation * normal(np.random.default_rng([seed, age]), shape))


def _stuck(rng: Generator, shape: tuple[int, int], severity: float) -> Damage:
    """At one count, in all the columns or in half or more."""
    value, share = to_counts([log_uniform(rng, 0.02, 1.3)]), pick(rng, [1, rng.uniform(0.5, 1)]) * severity
    stuck = np.arange(shape[1]) < share * shape[1]
    return lambda counts, age: np.where(stuck, value, counts)


def _drifting(rng: Generator, shape: tuple[int, int], severity: float) -> Damage:
    """Up or down in each frame: the gain by 4–10%, or the offset by a reflectance of 0.004–0.01."""
    rate = rng.uniform(0.04, 0.1) * severity * pick(rng, [-1, 1])
    if rng.random() < 0.5:
        return lambda counts, age: to_counts(to_reflectance(counts) * np.exp(rate * age))
    return lambda counts, age: to_counts(to_reflectance(counts) + rate / 10 * age)


def _striped(rng: Generator, shape: tuple[int, int], severity: float) -> Damage:
    """Rows or columns whose gains scatter by 8–25%, at random or in a pattern of 2 to 16 lines."""
    axis = int(rng.integers(2))
    pattern = rng.standard_normal(pick(rng, [shape[axis], int(rng.integers(2, 17))]))
    pattern = (pattern - pattern.mean()) / pattern.std() * rng.uniform(0.08, 0.25) * severity
    gains = np.expand_dims(np.exp(np.resize(pattern, shape[axis])), 1 - axis)
    return lambda counts, age: to_counts(to_reflectance(counts) * gains)


def _misregistered(rng: Generator, shape: tuple[int, int], severity: float) -> Damage:
    """By 1 to 3 pixels, in any direction."""
    offset = rng.uniform(1, 3) * severity * np.exp(2j * np.pi * rng.random())
    margin = int(abs(offset)) + 2
    return lambda counts, age: to_counts(
        shift(np.pad(to_reflectance(counts), margin, "edge"), margin, float(offset.real), float(offset.imag))
    )


def _hot_pixels(rng: Generator, shape: tuple[int, int], severity: float) -> Damage:
    """From 0.02% to 0.5% of the pixels, always the same ones, read 0.4–1.5 too high."""
    hot = rng.random(shape) < log_uniform(rng, 2e-4, 5e-3) * severity
    excess = hot * rng.uniform(0.4, 1.5, shape)
    return lambda counts, age: to_counts(to_reflectance(counts) + excess)


_DAMAGES = {
    "dead": _dead,
    "stuck": _stuck,
    "drifting": _drifting,
    "striped": _striped,
    "swapped": None,
    "misregistered": _misregistered,
    "hot pixels": _hot_pixels,
}
KINDS = tuple(_DAMAGES)
GRADUAL = ("stuck", "drifting", "striped", "misregistered", "hot pixels")
"""The kinds that have a severity."""


def draw_fault(rng: Generator, kind: str, shape: tuple[int, int], severity: float = 1.0) -> Fault:
    """In any of bands 2–7, for frames of this shape."""
    first, second = rng.permutation(REQUIRED_BANDS)[:2].tolist()
    draw = _DAMAGES[kind]
    return Fault((first,), draw(rng, shape, severity)) if draw else Fault((first, second), None)
