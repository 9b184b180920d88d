"""Measures the health models side by side, on the same passes and the same faults."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from emberwatch_flightsw import Detector, Frame
from emberwatch_flightsw.arrays import Scores
from emberwatch_flightsw.monitor.health import HealthModel
from emberwatch_flightsw.monitor.watch import telemetry_of
from emberwatch_flightsw.monitor.window import WINDOW_FRAMES

from ..corpus import Crop
from ..effort import Stage, counted, scaled
from .faults import GRADUAL, KINDS
from .passes import healthy_pass
from .runs import WITHIN_FRAMES, Run, Telemetry, events
from .scoring import MODELS

ORBIT, JUMBLED, REAL = "Passes (simulated)", "Unrelated frames (simulated)", "Test frames as they are (real)"
MILD = 1 / 3
"""The severity of faults that show where a model's reach ends."""
DECIMATIONS = (1, 2, 4)
_PASSES, _PASS_FRAMES, _ONSETS = 150, 48, (14, 34)
_JUMBLED_PASSES, _DECIMATED_PASSES = 20, 30


@dataclass
class Caught:
    runs: int = 0
    in_time: int = 0
    """Within `WITHIN_FRAMES` frames."""
    in_samples: int = 0
    """Within as many samples of telemetry, which take longer when it is decimated."""
    band_named: int = 0
    """Of those in time."""

    def add(self, model: HealthModel, run: Run, every: int = 1) -> None:
        self.runs += 1
        if event := run.decimated(every).event(model):
            samples, anomaly = event
            in_time = samples * every <= WITHIN_FRAMES
            self.in_time += in_time
            self.in_samples += samples <= WITHIN_FRAMES
            self.band_named += in_time and anomaly.band in run.bands


@dataclass
class Quiet:
    frames: int = 0
    events: int = 0

    def add(self, model: HealthModel, telemetry: Telemetry, every: int = 1) -> None:
        self.frames += len(telemetry)
        self.events += len(events(model, telemetry[::every]))


@dataclass
class Record:
    """Of one health model."""

    faults: dict[str, Caught] = field(default_factory=lambda: {kind: Caught() for kind in KINDS})
    mild_faults: dict[str, Caught] = field(default_factory=lambda: {kind: Caught() for kind in GRADUAL})
    healthy: dict[str, Quiet] = field(
        default_factory=lambda: {name: Quiet() for name in (ORBIT, JUMBLED, REAL)}
    )
    decimated_faults: dict[int, Caught] = field(default_factory=lambda: {n: Caught() for n in DECIMATIONS})
    decimated_healthy: dict[int, Quiet] = field(default_factory=lambda: {n: Quiet() for n in DECIMATIONS})


def study_health(
    detector: Detector, crops: Sequence[Crop], entropy: list[int], effort: float, stage: Stage
) -> dict[str, Record]:
    """The telemetry is what a `Watch` would take, behind this detector."""

    def measure(frame: Frame) -> Scores | None:
        return telemetry_of(detector.detect(frame))

    records = {name: Record() for name in MODELS}
    pairs = [(HealthModel.of(detector.network, name), record) for name, record in records.items()]
    for number in counted(stage, "Injecting imager faults", scaled(_PASSES, effort)):
        rng = np.random.default_rng([*entropy, 0, number])
        frames = healthy_pass(rng, _PASS_FRAMES)
        healthy = list(map(measure, frames))
        stretches = [(healthy[:onset], frames[onset : onset + WITHIN_FRAMES]) for onset in _ONSETS]
        runs = [(kind, Run.of(rng, kind, *stretch, measure)) for stretch in stretches for kind in KINDS]
        mild = [(kind, Run.of(rng, kind, *stretches[0], measure, MILD)) for kind in GRADUAL]
        for model, record in pairs:
            record.healthy[ORBIT].add(model, healthy)
            for tally, struck in ((record.faults, runs), (record.mild_faults, mild)):
                for kind, run in struck:
                    tally[kind].add(model, run)

    for number in counted(stage, "Decimating telemetry", scaled(_DECIMATED_PASSES, effort)):
        rng, onset = np.random.default_rng([*entropy, 1, number]), WINDOW_FRAMES * max(DECIMATIONS)
        frames = healthy_pass(rng, onset + WITHIN_FRAMES * max(DECIMATIONS))
        healthy = list(map(measure, frames))
        faulty = [Run.of(rng, kind, healthy[:onset], frames[onset:], measure) for kind in KINDS]
        for model, record in pairs:
            for every in DECIMATIONS:
                record.decimated_healthy[every].add(model, healthy, every)
                for run in faulty:
                    record.decimated_faults[every].add(model, run, every)

    rngs = (np.random.default_rng([*entropy, 2, number]) for number in range(scaled(_JUMBLED_PASSES, effort)))
    jumbled = [list(map(measure, healthy_pass(rng, _PASS_FRAMES, jumbled=True))) for rng in rngs]
    real = [measure(crop.frame) for crop in crops]
    for model, record in pairs:
        for telemetry in jumbled:
            record.healthy[JUMBLED].add(model, telemetry)
        # Each frame fills a window by itself, which is the hardest that it can be. It still counts once.
        record.healthy[REAL] = Quiet(
            len(real), sum(len(events(model, [one] * WINDOW_FRAMES)) for one in real)
        )
    return records
