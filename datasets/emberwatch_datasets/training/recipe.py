"""The whole of training: simulate, fit, export."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from emberwatch_flightsw.cores import usable_cores
from emberwatch_flightsw.detection.network import Network

from ..corpus import CorpusError, Crop
from ..effort import Stage
from .examples import Examples, draw_examples
from .export import export
from .leaving_out import split_backgrounds

FIRE_THRESHOLD, MARKER_THRESHOLD = 0.5, 0.02
_SCOUT_SHARE = 16  # the scout gets one part in this many of the scenes and steps
_SCENES_PER_TASK = 50
_STREAM = 1  # keeps these random numbers apart from evaluation's and verification's, whatever the seeds
_backgrounds: list[Crop] = []


def train(
    crops: list[Crop], seed: int, scenes: int, steps: int, stage: Stage, leave_out: Collection[str] = ()
) -> bytes:
    """An ONNX model. The same arguments give the same bytes with the same libraries and kind of processor.

    False alarms come from one roof in many thousands, so a briefly trained scout picks out the hard examples.
    """
    from .fit import DROPOUT, fit  # here, so that the simulating processes do not load PyTorch

    backgrounds, left_out = split_backgrounds(crops, leave_out)
    facts = {"fire_threshold": FIRE_THRESHOLD, "marker_threshold": MARKER_THRESHOLD, "dropout": DROPOUT}
    early, scout_steps = max(scenes // _SCOUT_SHARE, 20), max(steps // _SCOUT_SHARE, 20)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which already fill the cores
    pool = ProcessPoolExecutor(min(usable_cores(), 8), get_context("spawn"), _remember, (backgrounds,))
    with pool, TemporaryDirectory(prefix="emberwatch-") as folder:
        examples = _simulate_all(pool, seed, range(early), None, partial(stage, "Simulating for the scout"))
        scout = Path(folder) / "scout.onnx"
        scout.write_bytes(
            export(fit(examples, seed, scout_steps, stage("Fitting the scout", scout_steps)), facts)
        )
        examples = _simulate_all(pool, seed, range(scenes), scout, partial(stage, "Simulating"))
    layers = fit(examples, seed, steps, stage("Fitting", steps))
    recipe = {"seed": seed, "scenes": scenes, "steps": steps, "examples": len(examples.labels)}
    origin = {
        "backgrounds": " ".join(crop.name for crop in backgrounds),
        "training_scenes": "\n".join(sorted({crop.entry.scene for crop in crops})),
        "left_out_scenes": "\n".join(sorted(left_out)),
    }
    return export(layers, facts | recipe | origin)


def _simulate_all(
    pool: Executor, seed: int, scenes: range, scout: Path | None, start: Callable[[int], Callable[[], None]]
) -> Examples:
    """Each scene has a seed of its own, so the number of processes does not matter."""
    tasks = [scenes[at : at + _SCENES_PER_TASK] for at in range(0, len(scenes), _SCENES_PER_TASK)]
    advance, parts = start(len(tasks)), []
    for part in pool.map(partial(_simulate, seed, scout), tasks):
        parts.append(part)
        advance()
    examples = Examples.join(parts)
    if examples.labels.all() or not examples.labels.any():
        raise CorpusError(
            "the scenes gave no examples of fire or none of clear ground; simulate more of them"
        )
    return examples


def _remember(backgrounds: list[Crop]) -> None:
    _backgrounds.extend(backgrounds)


def _simulate(seed: int, scout: Path | None, scenes: range) -> Examples:
    network, parts = scout and Network(scout, "cpu"), []
    for number in scenes:
        rng = np.random.default_rng([_STREAM, seed, number])
        examples = draw_examples(rng, _backgrounds, town=number % 2 == 1)
        parts.append(examples.thinned(rng, network) if network else examples)
    return Examples.join(parts)
