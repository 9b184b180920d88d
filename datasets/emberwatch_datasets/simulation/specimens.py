"""Single fires, each in a chip of its own, with their intensity measured against the Schroeder conditions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from emberwatch_flightsw import Frame
from emberwatch_flightsw.arrays import Mask

from ..published import schroeder
from ..truth import Footprint
from .canvas import Canvas, Place
from .fires import Blaze, Fire, paint_fire
from .table import Intensity

CHIP_PX = 65
"""Holds the 61-pixel window of the Schroeder conditions."""


@dataclass(frozen=True, eq=False)
class Specimen:
    frame: Frame
    fire: Fire
    corner: Place
    """Where the chip's first pixel is in the background."""

    @property
    def footprint(self) -> Footprint:
        """All its burning pixels, in the background's rows and columns."""
        return self.fire.rows + self.corner[0], self.fire.columns + self.corner[1]

    @cached_property
    def near(self) -> Mask:
        """The burning pixels and those beside them."""
        burning = np.zeros(self.frame.shape, np.bool_)
        burning[self.fire.rows, self.fire.columns] = True
        near: Mask = ndimage.maximum_filter(burning, 3)
        return near


def light_specimen(
    rng: Generator, background: Canvas, site: Place, blaze: Blaze, high_factor: float
) -> tuple[Specimen, Intensity]:
    """The fire is `HIGH` if it still meets the conditions with `high_factor` times less alight."""
    canvas = background.cut(site, CHIP_PX)
    top, left = (max(at - CHIP_PX // 2, 0) for at in site)
    fire = paint_fire(rng, canvas, (site[0] - top, site[1] - left), blaze)
    specimen = Specimen(canvas.record(rng), fire, (top, left))
    if not schroeder(specimen.frame, specimen.near).any():
        return specimen, Intensity.LOW
    canvas.add(fire.centre, fire.emission * np.float32(1 / high_factor - 1))
    high = schroeder(canvas.record(rng), specimen.near).any()
    return specimen, Intensity.HIGH if high else Intensity.MEDIUM
