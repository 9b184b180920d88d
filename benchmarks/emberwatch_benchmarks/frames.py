"""The frames that are timed."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from emberwatch_datasets.corpus import fire_free, read_corpus
from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.scenes import mosaic, simulate_scene
from emberwatch_flightsw import Frame

FIRES = 20
SCENE_SHAPE = (7700, 7800)


def burning_frames(count: int, corpus: Path | None) -> list[Frame]:
    """Fires in mosaics of the corpus's fire-free test frames, or else in synthetic ground."""
    real = [crop.frame for crop in fire_free(read_corpus(corpus, "test"))] if corpus else []
    rngs = (np.random.default_rng([FIRES, number]) for number in range(count))
    return [simulate_scene(r, mosaic(r, real) if real else Conditions.draw(r), FIRES).frame for r in rngs]


def tiled(frame: Frame, shape: tuple[int, int]) -> Frame:
    """A scene of any size with the frame's own share of fires and look-alikes."""
    padding = [(0, 0), *((0, max(size - own, 0)) for size, own in zip(shape, frame.shape, strict=True))]
    return replace(frame, counts=np.pad(frame.counts[:, : shape[0], : shape[1]], padding, "wrap"))
