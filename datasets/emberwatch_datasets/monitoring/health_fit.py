"""Fits the health models to healthy telemetry alone, sets their limits, and picks the one to fly."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from emberwatch_flightsw import Frame
from emberwatch_flightsw.arrays import Floats, Scores
from emberwatch_flightsw.detection.doubts import Sample
from emberwatch_flightsw.monitor.health import HealthModel
from emberwatch_flightsw.monitor.telemetry import measure_telemetry
from emberwatch_flightsw.monitor.window import WINDOW_FRAMES, summarise

from ..corpus import Crop
from ..effort import Stage, counted, scaled
from .faults import KINDS
from .passes import healthy_pass, piece_of
from .runs import WITHIN_FRAMES, Run
from .scoring import BIGAN, FAMILIES, MODELS, PLAIN, Healthy, export_health

_PASSES, _PASS_FRAMES, _JUMBLED_EVERY = 400, 32, 8
_REAL_PASSES, _CHOOSING_PASSES, _BIGAN_STEPS, _FOLDS = 120, 100, 1500, 4
_EVENTS_PER_FRAME = 5e-4  # allowed on passes that a model has not seen: half of FSW-35's limit
_USUAL = 0.98  # of passes; the families' limits are in proportion to this quantile of their worst scores
_LEAST_USUAL = {"flaws": 3.0}  # which healthy frames almost never show
_REAL_MARGIN = 1.05  # over the worst score of a real scene that a model has not seen
_SYNTHETIC, _REAL, _CHOOSING = range(3)
_NO_PIXELS = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Fold:
    """Summaries of windows. No real scene is in two folds."""

    synthetic: list[Scores]
    """By pass."""
    varied: list[Scores]
    """From real scenes with their light, haze and cloud changed."""
    real: list[Scores]
    """From the same scenes as they are. They only set the limits."""


def gather_folds(crops: Sequence[Crop], entropy: list[int], effort: float, stage: Stage) -> list[Fold]:
    scenes, folds = sorted({crop.entry.scene for crop in crops}), [Fold([], [], []) for _ in range(_FOLDS)]
    for number in counted(stage, "Simulating a healthy imager", scaled(_PASSES, effort, _FOLDS)):
        rng = np.random.default_rng([*entropy, _SYNTHETIC, number])
        frames = healthy_pass(rng, _PASS_FRAMES, jumbled=number // _FOLDS % _JUMBLED_EVERY == 1)
        folds[number % _FOLDS].synthetic.extend(_summaries(frames))
    for number, fold in enumerate(folds):
        rng = np.random.default_rng([*entropy, _REAL, number])
        own = [
            [crop.frame for crop in crops if crop.entry.scene == scene] for scene in scenes[number::_FOLDS]
        ]
        for turn in range(scaled(_REAL_PASSES // _FOLDS, effort) if own else 0):
            # One frame of each scene, so that a scene of many crops counts no more than any other.
            frames = [scene[turn % len(scene)] for scene in own]
            fold.varied.extend(_summaries(healthy_pass(rng, _PASS_FRAMES, frames)))
        wholes = [frame for scene in own for frame in scene]
        fold.real.extend(_summaries([frame for frame in wholes for _ in range(WINDOW_FRAMES)]))
        fold.real.extend(
            _summaries([piece_of(rng, frame) for frame in wholes for _ in range(2 * WINDOW_FRAMES)])
        )
    return folds


def fit_health(name: str, folds: list[Fold], seed: int, effort: float) -> bytes:
    """Its limits come from models of the same kind, each scoring a fold that it was fitted without."""
    tests = 1 if name == PLAIN else len(FAMILIES)
    worst, worst_real = [], np.zeros(tests)
    for fold in folds:
        export = _fit(name, [other for other in folds if other is not fold], seed, effort)
        alone = [HealthModel(export(limits)) for limits in np.where(np.eye(tests), 1, np.inf)]
        worst += [_worst(alone, windows) for windows in fold.synthetic]
        worst_real = np.vstack([worst_real, *(_worst(alone, windows) for windows in fold.real)]).max(axis=0)
    usual = np.maximum(np.quantile(worst, _USUAL, axis=0), [_LEAST_USUAL.get(f, 1) for f in FAMILIES[:tests]])
    allowed = int(_EVENTS_PER_FRAME * sum(len(windows) for fold in folds for windows in fold.synthetic))
    limits = usual * max(np.sort((np.array(worst) / usual).max(axis=1))[-1 - allowed], 1)
    return _fit(name, folds, seed, effort)(np.maximum(limits, _REAL_MARGIN * worst_real))


def choosing_runs(entropy: list[int], effort: float) -> list[Run]:
    """Faults of each kind. They pick the model that flies, and no model or limit is fitted to them."""
    runs = []
    for number in range(scaled(_CHOOSING_PASSES, effort)):
        rng = np.random.default_rng([*entropy, _CHOOSING, number])
        frames = healthy_pass(rng, WINDOW_FRAMES + WITHIN_FRAMES)
        before = list(map(_telemetry, frames[:WINDOW_FRAMES]))
        runs += [Run.of(rng, kind, before, frames[WINDOW_FRAMES:], _telemetry) for kind in KINDS]
    return runs


def choose(models: dict[str, bytes], runs: list[Run]) -> str:
    """The one that catches most faults. Of equals, the simplest."""

    def caught(name: str) -> int:
        model = HealthModel(models[name])
        return sum(run.event(model) is not None for run in runs)

    return max(MODELS, key=caught)


def _fit(name: str, folds: list[Fold], seed: int, effort: float) -> Callable[[Floats], bytes]:
    """Returns what exports the model with given limits."""
    healthy = Healthy.of(
        np.concatenate([windows for fold in folds for windows in fold.synthetic + fold.varied])
    )
    bigan = None
    if name == BIGAN:
        from .bigan import train_bigan  # here, so that nothing else needs PyTorch

        bigan = train_bigan(healthy.standard, seed, scaled(_BIGAN_STEPS, effort))
    return lambda limits: export_health(healthy, limits, bigan)


def _worst(models: list[HealthModel], windows: Scores) -> Floats:
    return np.array([model.run(windows)[0].max() for model in models], float)


def _telemetry(frame: Frame) -> Scores | None:
    """With no detector, so that the health models are the same whatever the network."""
    return measure_telemetry(frame.bands, Sample.of(frame.bands), _NO_PIXELS)


def _summaries(frames: Sequence[Frame]) -> list[Scores]:
    """Those of every whole window, as one array. No array if there is none."""
    telemetry = [frame for frame in map(_telemetry, frames) if frame is not None]
    if len(telemetry) < WINDOW_FRAMES:
        return []
    return [summarise(np.moveaxis(sliding_window_view(np.array(telemetry), WINDOW_FRAMES, axis=0), -1, 1))]
