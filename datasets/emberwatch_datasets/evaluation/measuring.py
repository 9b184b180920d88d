"""Chooses the frames, and takes every measurement on each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from emberwatch_flightsw import Detector

from ..corpus import INDEX, read_index
from ..labelled import Labelled, list_labelled
from .contest import Contest
from .injected import InjectedResults
from .real import RealResults
from .series import SERIES, Series

_STREAM = 2  # keeps these random numbers apart from training's, whatever the seeds


@dataclass
class Evaluation:
    real: RealResults = field(default_factory=RealResults)
    injected: dict[Series, InjectedResults] = field(
        default_factory=lambda: {series: InjectedResults(series) for series in SERIES}
    )


def frames_to_evaluate(corpus: Path, left_out_scenes: Collection[str]) -> list[Labelled]:
    """The test frames, then the fire-free train frames of the scenes that the model was not fitted to."""
    frames = [frame for frame in list_labelled(corpus) if frame.labelled]
    entries = read_index(corpus) if (corpus / INDEX).exists() else []
    return frames + [
        Labelled(corpus, entry)
        for entry in entries
        if entry.split == "train" and entry.scene in left_out_scenes and not entry.fires
    ]


def evaluate(detector: Detector, frames: Iterable[Labelled], seed: int, rounds: int) -> Evaluation:
    """Each round of each series fills each fire-free test frame with fires."""
    evaluation = Evaluation()
    for number, labelled in enumerate(frames):
        crop, fires, fire_free = labelled.open()
        contest = Contest.on(detector, crop.name, crop.frame)
        masked = not (labelled.folder / INDEX).exists()
        if fires:
            evaluation.real.add_burning(crop, contest, fires, masked)
        elif fire_free:
            evaluation.real.add_fire_free(crop, contest, masked)
        if not fire_free or crop.entry.split != "test":
            continue
        for place, (series, results) in enumerate(evaluation.injected.items()):
            for turn in range(series.rounds(rounds)):
                rng = np.random.default_rng([_STREAM, seed, number, turn, place])
                results.add_round(rng, detector, crop, contest)
    return evaluation
