"""Writes simulated frames, each with the truth about its fires."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from emberwatch_flightsw import read_frame
from emberwatch_flightsw.outputs.rasters import frame_geotiff
from emberwatch_flightsw.outputs.whole import write_whole

from .conditions import Conditions
from .scenes import Scene, simulate_scene


def write_scenes(
    out: Path, frames: int, seed: int, fires: int, background: Path | Mapping[str, str]
) -> Iterator[list[str]]:
    """`background` is a real frame, or the conditions to hold fixed. Yields name, fires and ground."""
    real = read_frame(background) if isinstance(background, Path) else None
    for number in range(1, frames + 1):
        rng = np.random.default_rng([seed, number])
        conditions = Conditions.draw(rng)
        if isinstance(background, Path):
            ground = {"frame": background.name}
        else:
            fixed = {factor: type(getattr(conditions, factor))(value) for factor, value in background.items()}
            conditions = replace(conditions, **fixed)
            ground = asdict(conditions)
        scene = simulate_scene(rng, real or conditions, fires)
        name = f"{background.stem if isinstance(background, Path) else 'frame'}-seed{seed}-{number:04d}"
        truth = json.dumps({"seed": seed, "background": ground, "fires": _truth(scene)}).encode()
        write_whole({out / "truth" / f"{name}.json": truth, out / f"{name}.tif": frame_geotiff(scene.frame)})
        yield [f"{name}.tif", str(len(scene.fires)), ", ".join(ground.values())]


def _truth(scene: Scene) -> list[dict[str, object]]:
    records = []
    for fire in scene.fires:
        longitude, latitude = scene.frame.grid.lonlat(*(np.array([at + 0.5]) for at in fire.centre))
        place = {"latitude": latitude.item(), "longitude": longitude.item()}
        records.append(
            place | asdict(fire.blaze) | {"rows": fire.rows.tolist(), "columns": fire.columns.tolist()}
        )
    return records
