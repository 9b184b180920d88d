"""Fits what the monitor needs to know of one network: its coverage, and how hard to sample it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from emberwatch_flightsw import Detection, Detector, Frame
from emberwatch_flightsw.arrays import Floats, Mask
from emberwatch_flightsw.detection.doubts import Sample
from emberwatch_flightsw.monitor.covariates import measure_covariates
from emberwatch_flightsw.monitor.coverage import COVERAGE_KEY
from emberwatch_flightsw.monitor.routing import DROPOUT_KEY, SURE_SCORE_KEY
from emberwatch_flightsw.monitor.uncertainty import Sampler

from ..corpus import Crop
from ..effort import Stage, counted, scaled
from ..training.examples import draw_canvas
from .density import fit_coverage
from .trials import FAMILIAR, burn, draw_real_scene, draw_scene, false_alarms

_TRAINING_SCENES, _BURNS, _FALSE_ALARMS = 6000, 900, 100
_SUN_UNKNOWN = 0.15  # the share of scenes whose sun is withheld, as a frame's may be
_DROPOUTS = np.arange(1, 13) / 20
# The aims leave room over FSW-34's limits, for real imagery and for look-alikes that training lacks.
_LEAST_CERTAIN, _ENOUGH_DOUBTED = 0.98, 0.9
_CONDITIONS, _FIRES, _LOOK_ALIKES = range(3)


def calibrate(
    detector: Detector, backgrounds: Sequence[Crop], entropy: list[int], effort: float, stage: Stage
) -> dict[str, object]:
    """Metadata for the detector's model file. `backgrounds` are those that it was trained on."""
    samplers = [Sampler(detector.network, dropout) for dropout in _DROPOUTS.tolist()]
    training, tried, tallies, fires, scores, verdicts = [], [], [], [], [], []
    for number in counted(stage, "Measuring training's conditions", scaled(_TRAINING_SCENES, effort, 50)):
        rng = np.random.default_rng([*entropy, _CONDITIONS, number])
        frame = draw_canvas(rng, list(backgrounds), town=rng.random() < 0.2)[0].record(rng)
        training += _covariates(
            replace(frame, sun_elevation_deg=None) if rng.random() < _SUN_UNKNOWN else frame
        )
    for number in counted(stage, "Trying the network on fires", scaled(_BURNS, effort, 6)):
        rng = np.random.default_rng([*entropy, _FIRES, number])
        trial = burn(
            rng, detector, draw_real_scene(rng, backgrounds) if number % 3 == 2 else draw_scene(rng)[1]
        )
        if not trial.detection.doubts:
            tried += _covariates(trial.detection.frame)
            tallies.append((trial.fires, len(trial.found)))
            certain, uncertainty = _certain(trial.detection, samplers), trial.detection.uncertainty
            fires += [certain[:, fire.alerts].any(axis=1) for fire in trial.found]
            scores += uncertainty.peaks.scores[uncertainty.sampled].tolist()
            verdicts += list(certain.T[uncertainty.sampled])
    wanted, alarms = scaled(_FALSE_ALARMS, effort), []
    advance = stage("Trying it on look-alikes", wanted)
    for alarm in false_alarms([*entropy, _LOOK_ALIKES], detector, FAMILIAR, wanted):
        alarms.append(_certain(alarm.detection, samplers)[:, alarm.alerts[0]])
        advance()

    chosen = choose_dropout(*(np.array(cases, bool).reshape(-1, len(samplers)) for cases in (fires, alarms)))
    doubted = sum(not verdict[chosen] for verdict in verdicts)
    rng = np.random.default_rng(entropy)
    return {
        COVERAGE_KEY: fit_coverage(
            rng, np.array(training), np.array(tried), *np.transpose(tallies)
        ).to_json(),
        DROPOUT_KEY: _DROPOUTS[chosen],
        # The score that doubts as many of the sampled fires as sampling did.
        SURE_SCORE_KEY: round(sorted([*scores, 1.0])[doubted], 6),
    }


def choose_dropout(fires: Mask, alarms: Mask) -> int:
    """The least that doubts enough false alarms, or else the most that leaves enough fires certain.

    Each array tells whether a case was certain, as (case, dropout). At the slight dropout that trains a
    network best, its samples hardly differ, and most false alarms would be certain.
    """
    affordable = np.logical_and.accumulate(fires.sum(axis=0) >= _LEAST_CERTAIN * len(fires)).nonzero()[0]
    if not len(affordable):
        return 0
    enough = (~alarms).sum(axis=0)[affordable] >= _ENOUGH_DOUBTED * max(len(alarms), 1)
    return int(affordable[enough.argmax() if enough.any() else -1])


def _certain(detection: Detection, samplers: list[Sampler]) -> Mask:
    """As (sampler, alert). Alerts that are too strong to be sampled count as certain."""
    sampled = (sampler.sample(detection.view, detection.uncertainty.peaks) for sampler in samplers)
    return np.array([uncertainty.certain(detection.network.fire_threshold, 0) for uncertainty in sampled])


def _covariates(frame: Frame) -> list[Floats]:
    """Empty for a frame of fill."""
    sample = Sample.of(frame.bands)
    return [measure_covariates(sample, frame.sun_elevation_deg)] if len(sample.pixels) else []
