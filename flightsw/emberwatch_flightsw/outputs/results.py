"""The set of files that one input gives, under a name that no other input has taken."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from ..detection.detector import Detection
from ..readers import ARCHIVE_SUFFIXES
from .geojson import feature_collection
from .rasters import mask_geotiff
from .whole import write_whole

_HEADER_BYTES = 256


def write_results(detection: Detection, source: Path, folder: Path, picture: bool = False) -> str:
    """Writes NAME.mask.tif, NAME.markers.geojson, perhaps NAME.png, and last NAME.alerts.geojson.

    Returns NAME: the input's name without its extension, plus -2, -3… if another input's results have it.
    """
    # A hash tells inputs apart without putting the user's folders into files that get passed on.
    source_id = hashlib.blake2b(os.fsencode(source.resolve()), digest_size=8).hexdigest()
    source = Path(os.path.normpath(source.absolute()))
    origin = {"source_id": source_id, "source": source.name}
    files = {
        "mask.tif": mask_geotiff(detection),
        "markers.geojson": feature_collection(detection, detection.markers, origin),
    }
    if picture:
        from .picture import picture_png  # Pillow is slow to import

        files["png"] = picture_png(detection, source_id)
    files["alerts.geojson"] = feature_collection(detection, detection.alerts, origin)
    folder.mkdir(parents=True, exist_ok=True)
    with _alone_in(folder):
        name = _free_name(folder, _stem(source), source_id)
        write_whole({folder / f"{name}.{suffix}": content for suffix, content in files.items()})
        earlier_picture = folder / f"{name}.png"
        if not picture and earlier_picture.is_file() and _is_from(earlier_picture, source_id):
            earlier_picture.unlink()  # it would contradict the new alerts
    return name


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Keeps calls that run side by side from taking one name, where a folder can be locked."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # NFS refuses
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _stem(source: Path) -> str:
    if source.is_dir():
        return source.name
    suffix = next((s for s in ARCHIVE_SUFFIXES if source.name.lower().endswith(s)), source.suffix)
    return source.name[: len(source.name) - len(suffix)] or source.name


def _free_name(folder: Path, stem: str, source_id: str) -> str:
    def is_free(name: str) -> bool:
        alerts = folder / f"{name}.alerts.geojson"
        return not alerts.exists() or _is_from(alerts, source_id)

    return next(filter(is_free, chain([stem], (f"{stem}-{n}" for n in count(2)))))


def _is_from(result: Path, source_id: str) -> bool:
    with result.open("rb") as stream:
        return source_id.encode() in stream.read(_HEADER_BYTES)
