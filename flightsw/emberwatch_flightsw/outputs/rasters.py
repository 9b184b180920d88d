"""Masks and frames as GeoTIFF bytes."""

from rasterio.io import MemoryFile
from rasterio.windows import Window

from ..cores import STRIP_PIXELS
from ..detection.detector import UNJUDGED, Detection
from ..frame import Frame, iso_8601
from ..sensor import OLI


def mask_geotiff(detection: Detection) -> bytes:
    """PackBits, which every TIFF reader knows, takes a fifth of deflate's time."""
    height, width = detection.frame.shape
    rows = -(-STRIP_PIXELS // width)
    layout = {"count": 1, "dtype": "uint8", "nodata": UNJUDGED, "compress": "packbits", "blockysize": rows}
    with MemoryFile() as memory:
        with memory.open("GTiff", width, height, **layout, **detection.frame.grid.profile) as raster:
            raster.update_tags(**_tags(detection.frame), STATUS=detection.status)
            for top in range(0, height, rows):
                classes = detection.classes(top, top + rows)
                raster.write(classes[None], window=Window(0, top, width, len(classes)))
        return bytes(memory.read())


def frame_geotiff(frame: Frame, **options: object) -> bytes:
    """A frame as one file, which `read_frame` reads back unchanged. `options` are GDAL's, to create it."""
    count, height, width = frame.counts.shape
    layout = options or {
        "compress": "deflate",
        "zlevel": 1,
        "predictor": 2,
        "interleave": "band",
        "blockysize": 64,
    }
    with MemoryFile() as memory:
        with memory.open(
            "GTiff", width, height, count, dtype="uint16", **layout, **frame.grid.profile
        ) as raster:
            raster.update_tags(**_tags(frame))
            raster.descriptions = [f"B{number}" for number in frame.band_numbers]
            raster.write(frame.counts)
        return bytes(memory.read())


def _tags(frame: Frame) -> dict[str, str]:
    tags = {
        "ACQUIRED": iso_8601(frame.acquired),
        "SUN_ELEVATION": frame.sun_elevation_deg,
        "SIMULATED": 1 if frame.simulated else None,
        "SENSOR_ID": None if frame.sensor == OLI else frame.sensor,
    }
    return {key: str(value) for key, value in tags.items() if value is not None}
