"""Masks and frames as GeoTIFF bytes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from rasterio.io import MemoryFile

from ..detection.detector import Detection
from ..frame import Frame, iso_8601
from ..grid import Grid
from ..sensor import OLI

CLEAR, FIRE, NO_DATA = 0, 1, 255


def mask_geotiff(detection: Detection) -> bytes:
    classes = detection.unjudged.view(np.uint8) * np.uint8(NO_DATA)
    classes.ravel()[detection.fire_pixels] = FIRE
    tags = _tags(detection.frame) | {"STATUS": detection.status}
    return geotiff(classes[None], detection.frame.grid, tags, nodata=NO_DATA, zlevel=1, blockysize=64)


def frame_geotiff(frame: Frame, compress: str = "deflate") -> bytes:
    """A frame as one file, which `read_frame` reads back unchanged."""
    names = tuple(f"B{number}" for number in frame.band_numbers)
    options = {"zlevel": 1, "zstd_level": 1, "predictor": 2} if compress != "none" else {}
    return geotiff(
        frame.counts, frame.grid, _tags(frame), names, compress, interleave="band", blockysize=64, **options
    )


def geotiff(
    bands: NDArray[Any],
    grid: Grid,
    tags: dict[str, str],
    names: tuple[str, ...] = (),
    compress: str = "deflate",
    **options: object,
) -> bytes:
    count, height, width = bands.shape
    with MemoryFile() as memory:
        size = {"count": count, "height": height, "width": width, "dtype": bands.dtype}
        with memory.open(driver="GTiff", compress=compress, **size, **grid.profile, **options) as raster:
            raster.update_tags(**tags)
            if names:
                raster.descriptions = names
            raster.write(bands)
        return bytes(memory.read())


def _tags(frame: Frame) -> dict[str, str]:
    tags = {
        "ACQUIRED": iso_8601(frame.acquired),
        "SUN_ELEVATION": frame.sun_elevation_deg,
        "SIMULATED": 1 if frame.simulated else None,
        "SENSOR_ID": None if frame.sensor == OLI else frame.sensor,
    }
    return {key: str(value) for key, value in tags.items() if value is not None}
