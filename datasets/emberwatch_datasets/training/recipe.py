"""The whole of training: simulate, fit, export."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from emberwatch_flightsw.cores import usable_cores

from ..corpus import CorpusError, Crop, fire_free
from .examples import Examples, draw_examples
from .export import export

FIRE_THRESHOLD, MARKER_THRESHOLD = 0.5, 0.2
_SCENES_PER_TASK = 50
_STREAM = 1  # keeps these random numbers apart from evaluation's, whatever the seeds
_backgrounds: list[Crop] = []

Stage = Callable[[str, int], Callable[[], None]]
"""Starts a named stage of so many steps, and returns what to call after each."""


def train(crops: list[Crop], seed: int, scenes: int, steps: int, stage: Stage) -> bytes:
    """An ONNX model. The same arguments give the same bytes with the same libraries and kind of processor."""
    backgrounds = fire_free(crops)
    examples = simulate_examples(backgrounds, seed, scenes, stage)
    if examples.labels.all() or not examples.labels.any():
        raise CorpusError(
            "the scenes gave no examples of fire or none of clear ground; simulate more of them"
        )
    from .fit import DROPOUT, fit  # here, so that the simulating processes do not load PyTorch

    layers = fit(examples, seed, steps, stage("Fitting", steps))
    facts = {"fire_threshold": FIRE_THRESHOLD, "marker_threshold": MARKER_THRESHOLD, "dropout": DROPOUT}
    recipe = {"seed": seed, "scenes": scenes, "steps": steps, "examples": len(examples.labels)}
    return export(layers, facts | recipe | {"backgrounds": " ".join(crop.name for crop in backgrounds)})


def simulate_examples(backgrounds: list[Crop], seed: int, scenes: int, stage: Stage) -> Examples:
    """Each scene has a seed of its own, so the number of processes does not matter."""
    tasks = [
        range(start, min(start + _SCENES_PER_TASK, scenes)) for start in range(0, scenes, _SCENES_PER_TASK)
    ]
    advance, parts = stage("Simulating", len(tasks)), []
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which already fill the cores
    workers = min(usable_cores(), len(tasks), 8)
    with ProcessPoolExecutor(workers, get_context("spawn"), _remember, (backgrounds,)) as pool:
        for part in pool.map(_simulate, [seed] * len(tasks), tasks):
            parts.append(part)
            advance()
    return Examples.join(parts)


def _remember(backgrounds: list[Crop]) -> None:
    _backgrounds.extend(backgrounds)


def _simulate(seed: int, scenes: range) -> Examples:
    return Examples.join(
        [draw_examples(np.random.default_rng([_STREAM, seed, n]), _backgrounds) for n in scenes]
    )
