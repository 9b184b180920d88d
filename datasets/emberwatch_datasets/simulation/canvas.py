"""The light over a scene, on which fires and look-alikes are painted before the imager records it."""

from dataclasses import dataclass, replace
from math import asin, degrees, radians, sin

import numpy as np
from affine import Affine
from numpy.random import Generator
from rasterio.control import GroundControlPoint

from emberwatch_flightsw import Frame, Grid
from emberwatch_flightsw.arrays import Floats, Mask, Reflectance
from emberwatch_flightsw.sensor import ASSUMED_SUN_DEG, FILL, to_reflectance

from .imager import Imager
from .radiometry import sunlight

Place = tuple[int, int]


@dataclass(eq=False)
class Canvas:
    source: Frame
    """Gives the grid, the time and the bands."""
    imager: Imager
    light: Reflectance
    """Reflectance with no sun correction, as (band, row, column)."""
    sun: float
    """The sine of the sun's elevation."""
    clearness: Reflectance
    """The share of the ground's light that gets through the cloud."""
    missing: Mask
    """No data, as (band, row, column)."""
    noise_share: float

    @classmethod
    def over(cls, frame: Frame, imager: Imager) -> "Canvas":
        """A real background. Where nothing is painted, it records the same counts again."""
        sun = sin(radians(frame.sun_elevation_deg or ASSUMED_SUN_DEG))
        clear = np.ones(frame.shape, np.float32)
        return cls(frame, imager, to_reflectance(frame.counts), sun, clear, frame.counts == FILL, 0.0)

    @property
    def shape(self) -> tuple[int, int]:
        return self.source.shape

    def spectrum(self, values: Floats) -> Reflectance:
        """Values for bands 1–7, ready to multiply this canvas's bands."""
        return values[-len(self.light) :, None, None].astype(np.float32)

    def relight(self, sun_elevation_deg: float) -> None:
        """Scales the reflected light, so it comes before any fire. Noise does not dim, and is topped up."""
        sun = max(sin(radians(sun_elevation_deg)), 0.0)
        self.light *= np.float32(sun / self.sun)
        self.noise_share = max(1 - (1 - self.noise_share) * (sun / self.sun) ** 2, 0.0)
        self.sun = sun
        self.source = replace(self.source, sun_elevation_deg=round(degrees(asin(sun)), 2))

    def cut(self, centre: Place, side: int) -> "Canvas":
        """A copy of the square around `centre`, less what falls outside the canvas."""
        (rows, columns), _ = self.window(centre, side)
        return replace(
            self,
            source=cut_frame(self.source, rows, columns),
            light=self.light[:, rows, columns].copy(),
            clearness=self.clearness[rows, columns].copy(),
            missing=self.missing[:, rows, columns].copy(),
        )

    def window(self, centre: Place, side: int) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
        """Where a square around `centre` falls on the canvas, and which part of the square that is."""
        on_canvas, of_square = [], []
        for middle, size in zip(centre, self.shape, strict=True):
            start = middle - side // 2
            low, high = max(start, 0), min(start + side, size)
            on_canvas.append(slice(low, high))
            of_square.append(slice(low - start, high - start))
        return (on_canvas[0], on_canvas[1]), (of_square[0], of_square[1])

    def add(self, centre: Place, light: Reflectance) -> None:
        """Adds light from the ground, given for bands 1–7."""
        (rows, columns), part = self.window(centre, light.shape[-1])
        self.light[:, rows, columns] += light[-len(self.light) :, *part] * self.clearness[rows, columns]

    def cover(self, centre: Place, shares: Reflectance, surface: Floats) -> None:
        """Replaces a share of each pixel's ground, given for bands 1–7, by a surface's reflectance."""
        (rows, columns), part = self.window(centre, shares.shape[-1])
        gain, haze = sunlight(self.sun)
        light = self.light[:, rows, columns]
        seen = shares[-len(light) :, *part] * self.clearness[rows, columns] ** 2
        light += seen * (self.spectrum(surface * gain + haze) - light)

    def record(self, rng: Generator) -> Frame:
        counts = self.imager.record(rng, self.light, self.noise_share)
        counts[self.missing] = FILL
        return replace(self.source, counts=counts, simulated=True)


def cut_frame(frame: Frame, rows: slice, columns: slice) -> Frame:
    """A part of a frame, at its own place on the Earth."""
    grid = frame.grid
    points = tuple(
        GroundControlPoint(point.row - rows.start, point.col - columns.start, point.x, point.y)
        for point in grid.control_points
    )
    transform = grid.transform and grid.transform @ Affine.translation(columns.start, rows.start)
    return replace(frame, counts=frame.counts[:, rows, columns], grid=Grid(grid.crs, transform, points))
