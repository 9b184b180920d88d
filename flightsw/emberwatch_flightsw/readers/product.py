"""Reads a Landsat product: an MTL file, and a GeoTIFF for each band."""

import gzip
import re
import shutil
import tarfile
import zlib
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import numpy as np

from ..errors import FrameError, IncompleteFrameError
from ..frame import Frame
from ..sensor import COLLECTION_1_SURFACE, LEVEL_1, REQUIRED_BANDS, Scale
from .geotiff import MOST_PIXELS, check_on_earth, open_geotiff, read_counts, read_grid
from .level_1 import vet_level_1
from .mtl import Metadata

# Names that start with a dot are the resource forks that macOS adds.
_MTL = re.compile(r"(?!\.)(?:(.*)_)?mtl\.(?:txt|json|xml)", re.IGNORECASE)
_BAND = re.compile(r"(?!\.)(?:(.*?)_)??(b|sr_b|sr_band)([1-7])\.tiff?", re.IGNORECASE)
_MOST_ARCHIVE_BYTES = 40 * MOST_PIXELS


def read_folder(path: Path, first_band: int) -> Frame:
    """The product may be one folder further down, as unpacking often leaves it."""
    found = [f for f in path.iterdir() if _MTL.fullmatch(f.name)]
    found = sorted(found or (f for f in path.glob("*/*") if _MTL.fullmatch(f.name)))
    if not found:
        raise IncompleteFrameError(
            "it holds no Landsat MTL file; add the product's MTL, or name each GeoTIFF frame by itself"
        )
    if len(products := {(file.parent, file.stem.lower()) for file in found}) > 1:
        raise FrameError(f"it holds {len(products)} products; pass each product's MTL file")
    return read_mtl(min(found, key=lambda file: file.suffix.lower() != ".txt"), first_band)


def read_archive(path: Path, first_band: int) -> Frame:
    """Unpacks only the files needed, in one pass, since a compressed archive cannot be read out of order."""
    with TemporaryDirectory(prefix="emberwatch-") as scratch:
        try:
            with tarfile.open(path) as archive:
                for member in archive:
                    if member.offset_data + member.size > _MOST_ARCHIVE_BYTES:
                        limit = f"{_MOST_ARCHIVE_BYTES / 1e9:g} GB"
                        raise FrameError(
                            f"it unpacks to more than the size limit of {limit}; pass one product"
                        )
                    name = PurePosixPath(member.name.replace("\\", "/").replace(":", "/")).name
                    wanted = member.isfile() and (_MTL.fullmatch(name) or _BAND.fullmatch(name))
                    if wanted and (source := archive.extractfile(member)):
                        with Path(scratch, name).open("xb") as copy:
                            shutil.copyfileobj(source, copy, 1 << 20)
                if isinstance(archive.fileobj, gzip.GzipFile):
                    archive.fileobj.read(1 << 24)  # gzip checks its CRC only at the very end
        except FileExistsError as error:
            raise FrameError("it holds two files of one name; unpack it and pass each product") from error
        except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise IncompleteFrameError(
                "it is cut off, damaged or no tar archive; download it again"
            ) from error
        return read_folder(Path(scratch), first_band)


def read_mtl(path: Path, first_band: int) -> Frame:
    metadata = Metadata.read(path)
    sources = _band_files(path, metadata)[first_band - 8 :]
    with open_geotiff(sources[-1][0]) as raster:
        shape, placement = raster.shape, (raster.crs, raster.transform)
        grid = read_grid(raster)
    counts = np.empty((len(sources), *shape), np.uint16)
    for position, (file, scale) in enumerate(sources):
        with open_geotiff(file) as raster:
            # Only the older sensors, which have scales of their own, count in 8 bits.
            if raster.dtypes[0] not in ("int16", "uint16") + ("uint8",) * (scale != LEVEL_1):
                raise FrameError(
                    f"{file.name} holds {raster.dtypes[0]}, not counts; use the file as downloaded"
                )
            if raster.shape == shape:
                read_counts(raster, [1], scale, counts[position : position + 1])
            if raster.shape != shape or (raster.crs, raster.transform) != placement:
                raise FrameError(f"{file.name} is not on band 7's grid; crop and project all bands alike")
    grid = grid or metadata.grid(shape)
    check_on_earth(grid, shape)
    frame = Frame(counts, grid, metadata.acquired, metadata.sun_elevation_deg, sensor=metadata.sensor)
    if scale == LEVEL_1:
        vet_level_1(frame)
    return frame


def _band_files(mtl: Path, metadata: Metadata) -> list[tuple[Path, Scale]]:
    """The file and scale of bands 1–7, or 2–7. Files are matched by the MTL's name or its product's id."""
    numbers = metadata.band_numbers
    named = _MTL.fullmatch(mtl.name)
    prefixes = {metadata.product_id.lower(), (named[1] or "").lower() if named else "", ""}
    files = {
        (match[2].lower(), int(match[3])): file
        for file in sorted(mtl.parent.iterdir())
        if (match := _BAND.fullmatch(file.name)) and (match[1] or "").lower() in prefixes
    }
    # Collection 1 surface reflectance comes with the MTL of the Level-1 product that it was made from.
    surface = ("sr_band", 7) in files and ("b", 7) not in files
    kind = "sr_b" if metadata.is_level_2 else "sr_band" if surface else "b"
    if missing := [f"B{numbers[band]}" for band in REQUIRED_BANDS if (kind, numbers[band]) not in files]:
        raise IncompleteFrameError(
            f"band {', '.join(missing)} of {metadata.product_id} is missing; put it beside the MTL file"
        )
    return [
        (
            files[kind, n],
            metadata.without_sun_correction(COLLECTION_1_SURFACE) if surface else metadata.scale(n),
        )
        for n in numbers.values()
        if (kind, n) in files
    ]
