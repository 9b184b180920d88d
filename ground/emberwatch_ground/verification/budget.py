"""Times whole frames, from the file to alerts on disk, on this machine."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.scenes import all_candidates, simulate_scene
from emberwatch_datasets.simulation.table import Clouds, Land, Season, Time
from emberwatch_flightsw import read_frame
from emberwatch_flightsw.outputs.rasters import frame_geotiff
from emberwatch_flightsw.outputs.results import write_results

from .findings import Finding
from .trials import Detects, Rules

_STREAM = 5
_FIRES = 200
_BUSIEST = Conditions(Land.INDUSTRIAL, Clouds.NONE, Time.MIDDAY, Season.SUMMER)


def time_frames(detector: Detects, rules: Rules) -> dict[str, float]:
    """Seconds for each frame's first run, so with nothing warmed up."""
    rng = np.random.default_rng([_STREAM, rules.seed])
    busy = simulate_scene(rng, _BUSIEST, _FIRES, rules.sizes.shape)
    frames = {
        f"{len(busy.fires)} fires in sunlit industrial land": busy.frame,
        "every pixel passes the screen": all_candidates(busy.frame),
    }
    seconds = {}
    with TemporaryDirectory(prefix="emberwatch-") as folder:
        path = Path(folder) / "frame.tif"
        for name, frame in frames.items():
            path.write_bytes(frame_geotiff(frame))
            started = perf_counter()
            write_results(detector.detect(read_frame(path, band_1=False)), path, path.parent)
            seconds[name] = round(perf_counter() - started, 3)
    return seconds


def judge_budget(seconds: dict[str, float], budget_s: float) -> Finding:
    late = sum(taken > budget_s for taken in seconds.values())
    summary = f"{late} of {len(seconds)} heavy frames took over {budget_s:g} s here, from file to alerts."
    return Finding("fail" if late else "pass", summary, counts={"frames": len(seconds), "late": late})
