"""The speed rows. Each is a ratio of two measurements from the same run, on the CPU."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from math import prod
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar

import rasterio

from emberwatch_datasets.simulation.scenes import all_candidates
from emberwatch_flightsw import Detector, Frame, read_frame
from emberwatch_flightsw.cores import usable_cores
from emberwatch_flightsw.outputs.rasters import frame_geotiff
from emberwatch_flightsw.outputs.results import write_results

from .frames import FIRES, SCENE_SHAPE, burning_frames, tiled
from .rows import Row
from .unet import UNetLight, tunings

_T = TypeVar("_T")
# GDAL's default is interleaved pixels in one-row strips. Its plain read is fastest on tall strips.
LAYOUTS: dict[str, dict[str, object]] = {
    "uncompressed, tall strips": {"interleave": "band", "blockysize": 64},
    "uncompressed, GDAL's default layout": {"interleave": "pixel"},
    "zstd, tiled": {"compress": "zstd", "zstd_level": 1, "predictor": 2, "tiled": True},
    "deflate, GDAL's default layout": {"compress": "deflate", "zlevel": 1, "predictor": 2},
}
ROWS = 4 + len(LAYOUTS)
# "Linear" is taken as at most this much more time for each pixel of a scene than of a frame.
_LINEAR = 1.25


def measure(corpus: Path | None, quick: bool) -> Iterator[Row]:
    """The frames are taken in turn, and together are several times the size of any cache."""
    frames, rounds = burning_frames(3 if quick else 8, corpus), 3 if quick else 9
    detector = Detector("cpu")
    trials = {
        t: _median_ms(UNetLight(t).segment, frames[:1], 1, warm=False) for t in tunings(usable_cores(), quick)
    }
    best = min(trials, key=trials.__getitem__)
    peer = f"U-Net-Light, batch {best.batch}, {best.threads} threads"
    peer_ms = min(trials[best], _median_ms(UNetLight(best).segment, frames[:3], 1, warm=False))

    frame_ms = _median_ms(detector.detect, frames, 3 * rounds)
    yield Row(f"{FIRES} fires, memory to alerts", frame_ms, peer, peer_ms, "ms", "faster", 200)
    crowded_ms = _median_ms(detector.detect, [all_candidates(frame) for frame in frames[:3]], 1, warm=False)
    yield Row("Every pixel passes the screen", crowded_ms, peer, peer_ms, "ms", "faster", 1)
    with TemporaryDirectory(prefix="emberwatch-") as scratch:
        for layout in LAYOUTS:
            yield _from_file(detector, frames[:4], Path(scratch), layout, rounds)
        yield from _whole_scene(detector, frames, Path(scratch), rounds)


def _from_file(detector: Detector, frames: list[Frame], folder: Path, layout: str, rounds: int) -> Row:
    paths = [folder / f"frame-{number}.tif" for number in range(len(frames))]
    for path, frame in zip(paths, frames, strict=True):
        path.write_bytes(frame_geotiff(frame, **LAYOUTS[layout]))

    ours_ms = _median_ms(
        lambda path: write_results(detector.detect(read_frame(path, band_1=False)), path, folder),
        paths,
        rounds,
    )
    name = f"File to alerts on disk, {layout}"
    return Row(
        name, ours_ms, "a plain rasterio read", _median_ms(plain_read, paths, rounds), "ms", "at most", 2
    )


def plain_read(path: Path) -> None:
    with rasterio.open(path) as raster:
        raster.read()


def _whole_scene(detector: Detector, frames: list[Frame], folder: Path, rounds: int) -> Iterator[Row]:
    scene = tiled(frames[0], SCENE_SHAPE)
    name, frames_worth = "7,800 × 7,700 scene", prod(SCENE_SHAPE) / prod(frames[0].shape)
    scene_ms, frame_ms = [], []
    for _ in range(rounds):  # in turn, so that the scene pushes the frame out of cache
        scene_ms.append(_median_ms(detector.detect, [scene], 1, warm=False))
        frame_ms.append(_median_ms(detector.detect, frames[:1], 1, warm=False))
    against = f"{frames_worth:.1f} frames of the same ground"
    yield Row(
        f"{name}, memory to alerts",
        median(scene_ms),
        against,
        frames_worth * median(frame_ms),
        "ms",
        "at most",
        _LINEAR,
    )

    path, allowed_mb = folder / "scene.tif", 1.5 * scene.counts.nbytes / 1e6 + 300
    path.write_bytes(frame_geotiff(scene, **LAYOUTS["zstd, tiled"]))
    del scene
    command = [sys.executable, "-m", f"{__package__}.process", str(path), str(folder)]
    peak = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[-1]
    if peak.isdecimal():
        yield Row(
            f"{name}, peak memory", int(peak) / 1e6, "1.5× its bands + 300 MB", allowed_mb, "MB", "at most", 1
        )


def _median_ms(work: Callable[[_T], object], inputs: Sequence[_T], rounds: int, warm: bool = True) -> float:
    times = []
    for item in list(inputs) * (rounds + warm):
        started = perf_counter()
        work(item)
        times.append(perf_counter() - started)
    return 1e3 * median(times[len(inputs) * warm :])
