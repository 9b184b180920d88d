"""The speed rows. Each is a ratio of two measurements from the same run, on the CPU."""

import platform
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from math import prod
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, Literal, TypeVar

import rasterio

from emberwatch_datasets.simulation.scenes import all_candidates
from emberwatch_flightsw import Detector, Frame, read_frame
from emberwatch_flightsw.cores import usable_cores
from emberwatch_flightsw.detection.devices import onnxruntime
from emberwatch_flightsw.outputs.rasters import frame_geotiff
from emberwatch_flightsw.outputs.results import write_results

from .frames import FIRES, SCENE_SHAPE, burning_frames, tiled
from .unet import UNetLight, tunings

_T = TypeVar("_T")
# GDAL's default is interleaved pixels in one-row strips. Its plain read is fastest on tall strips.
_LAYOUTS: dict[str, dict[str, object]] = {
    "uncompressed, tall strips": {"interleave": "band", "blockysize": 64},
    "uncompressed, GDAL's default layout": {"interleave": "pixel"},
    "zstd, tiled": {"compress": "zstd", "zstd_level": 1, "predictor": 2, "tiled": True},
    "deflate, GDAL's default layout": {"compress": "deflate", "zlevel": 1, "predictor": 2},
}
ROWS = 4 + len(_LAYOUTS)
# "Linear" is taken as at most this much more time for each pixel of a scene than of a frame.
_LINEAR = 1.25


@dataclass(frozen=True)
class Row:
    name: str
    value: float
    against: str
    reference: float
    unit: str
    sense: Literal["faster", "at most"]
    """The ratio is reference / value and must reach `target`, or value / reference and must not pass it."""
    target: float

    @property
    def ratio(self) -> float:
        return self.reference / self.value if self.sense == "faster" else self.value / self.reference

    @property
    def met(self) -> bool:
        return self.ratio >= self.target if self.sense == "faster" else self.ratio <= self.target

    def summary(self) -> dict[str, Any]:
        ratio, target = (f"{self.ratio:.3g}", f"{self.target:g}")
        wording = "{}× faster" if self.sense == "faster" else "{}×"
        bound = "at least" if self.sense == "faster" else "at most"
        words = {"result": wording.format(ratio), "goal": f"{bound} {target}×"}
        return asdict(self) | {"ratio": self.ratio, "met": self.met} | words


def machine() -> dict[str, object]:
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "cores": usable_cores(),
        "python": platform.python_version(),
        "onnxruntime": onnxruntime.__version__,
    }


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
        for layout in _LAYOUTS:
            yield _from_file(detector, frames[:4], Path(scratch), layout, rounds)
        yield from _whole_scene(detector, frames, Path(scratch), rounds)


def _from_file(detector: Detector, frames: list[Frame], folder: Path, layout: str, rounds: int) -> Row:
    paths = [folder / f"frame-{number}.tif" for number in range(len(frames))]
    for path, frame in zip(paths, frames, strict=True):
        path.write_bytes(frame_geotiff(frame, **_LAYOUTS[layout]))

    def plain_read(path: Path) -> None:
        with rasterio.open(path) as raster:
            raster.read()

    ours_ms = _median_ms(
        lambda path: write_results(detector.detect(read_frame(path, band_1=False)), path, folder),
        paths,
        rounds,
    )
    name = f"File to alerts on disk, {layout}"
    return Row(
        name, ours_ms, "a plain rasterio read", _median_ms(plain_read, paths, rounds), "ms", "at most", 2
    )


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
    path.write_bytes(frame_geotiff(scene, **_LAYOUTS["zstd, tiled"]))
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
