"""A built-in frame with known fires. It warms a detector up, and catches a blind or jumpy model."""

from datetime import UTC, datetime

import numpy as np
from affine import Affine
from rasterio.crs import CRS

from ..detection.detector import Detection, Detector
from ..errors import ModelError
from ..frame import Frame
from ..grid import Grid
from ..sensor import PIXEL_M, to_counts

_SIDE = 256
# Reflectance in bands 2–7.
_GRASS = (0.09, 0.08, 0.07, 0.24, 0.19, 0.11)
_WATER = (0.08, 0.06, 0.04, 0.02, 0.01, 0.005)
_CLOUD = (0.70, 0.68, 0.70, 0.74, 0.50, 0.36)
_ROOF = (0.50, 0.52, 0.55, 0.60, 0.70, 0.85)
"""It passes the screen, so that the network has something to reject."""
_FLAME = np.array([0, 0, 0, 0, 0.13, 1])  # at 950 K
_BLUR = np.outer([0.14, 0.72, 0.14], [0.14, 0.72, 0.14])
FIRES = {(40, 40): 1.2, (40, 120): 2.0, (40, 200): 4.0, (100, 80): 12.0}
"""What each adds to band 7. All meet the Schroeder conditions, and the last saturates."""


def built_in_frame() -> Frame:
    reflectance = np.empty((_SIDE, _SIDE, len(_GRASS)))
    reflectance[:] = _GRASS
    reflectance[160:, :90], reflectance[160:, 170:] = _WATER, _CLOUD
    reflectance[100:102, 180:182] = reflectance[200, 130] = _ROOF
    reflectance *= 1 + 0.03 * np.random.default_rng(0).standard_normal((_SIDE, _SIDE, 1))
    for (row, column), strength in FIRES.items():
        reflectance[row - 1 : row + 2, column - 1 : column + 2] += strength * _BLUR[..., None] * _FLAME
    grid = Grid(CRS.from_epsg(32610), Affine(PIXEL_M, 0, 600_000, 0, -PIXEL_M, 4_900_000))
    return Frame(
        to_counts(reflectance.transpose(2, 0, 1)), grid, datetime(2020, 8, 1, 19, tzinfo=UTC), 55, True
    )


def pass_self_test(detector: Detector, frame: Frame) -> Detection:
    detection = detector.detect(frame)
    pixels = np.column_stack(np.divmod(detection.fire_pixels, _SIDE))
    near = (abs(pixels[:, None] - np.array(list(FIRES))) <= 3).all(axis=2)
    missed, false = (~near.any(axis=0)).sum(), (~near.any(axis=1)).sum()
    if missed or false:
        raise ModelError(
            f"in the built-in test frame it missed {missed} of {len(FIRES)} fires, and marked {false} pixels "
            "that are not fire; train it further"
        )
    return detection
