"""Measures detectors on the same real pixels: injected fires, real fires and false alarms."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from math import prod

import numpy as np
from scipy import ndimage

from emberwatch_flightsw import Alert, Detector, Frame
from emberwatch_flightsw.arrays import Mask

from .corpus import Crop
from .published import ALGORITHMS
from .simulation.canvas import Canvas
from .simulation.fires import ANY_FLAME_K, Blaze, nearest_fires
from .simulation.imager import Imager
from .simulation.scenes import Scene, set_alight
from .truth import ON_FIRE_PX, groups_of, match

MODEL, REFERENCE = "Emberwatch", "Schroeder"
OVERSHOOT_PX = 6.0
"""MLSR1: every mask pixel of a fire is nearer to it than this."""
POSITION_M = 200.0
"""REQ-SAFE-ER-1"""
LEAST_FOUND = 0.99
_STREAM = 2  # keeps these random numbers apart from training's, whatever the seeds


@dataclass
class Tally:
    injected_found: int = 0
    """Of those that meet the Schroeder conditions; likewise `real_found`."""
    weaker_found: int = 0
    real_found: int = 0
    real_weaker_found: int = 0
    false_alarms: dict[str, int] = field(default_factory=dict)


@dataclass
class Evaluation:
    tallies: dict[str, Tally] = field(
        default_factory=lambda: {name: Tally() for name in (MODEL, *ALGORITHMS)}
    )
    injected: int = 0
    weaker: int = 0
    real: int = 0
    real_weaker: int = 0
    background_pixels: int = 0
    worst_overshoot_px: float = 0.0
    worst_position_m: float = 0.0

    def summary(self) -> dict[str, object]:
        return {"checks": self.checks} | asdict(self)

    @property
    def checks(self) -> dict[str, bool | None]:
        """None where the corpus has nothing to check by."""
        model, injected = self.tallies[MODEL], self.injected > 0
        false_alarms = (sum(self.tallies[name].false_alarms.values()) for name in (MODEL, REFERENCE))
        return {
            f"At least {LEAST_FOUND:.0%} of injected fires that meet the Schroeder conditions are found": (
                model.injected_found >= LEAST_FOUND * self.injected if injected else None
            ),
            "Every boxed real fire that meets them is found": model.real_found == self.real
            if self.real
            else None,
            f"No mask pixel is {OVERSHOOT_PX:g} pixels or more from its injected fire": (
                self.worst_overshoot_px < OVERSHOOT_PX if model.injected_found else None
            ),
            f"Every alert is within {POSITION_M:g} m of its injected fire": (
                self.worst_position_m <= POSITION_M if model.injected_found else None
            ),
            "No more false alarms than Schroeder's algorithm": next(false_alarms) <= next(false_alarms),
        }


def evaluate(detector: Detector, crops: Iterable[Crop], seed: int, rounds: int) -> Evaluation:
    """Each round fills each fire-free crop with fires."""
    evaluation = Evaluation()
    for number, crop in enumerate(crops):
        masks, _ = _run_all(detector, crop.frame)
        if crop.entry.fires:
            _count_real_fires(evaluation, crop, masks)
        else:
            _count_false_alarms(evaluation, crop, masks)
            for scene in _injected_scenes(crop, [_STREAM, seed, number], rounds):
                _count_injected_fires(evaluation, detector, scene, masks)
    return evaluation


def _run_all(detector: Detector, frame: Frame) -> tuple[dict[str, Mask], list[Alert]]:
    detection = detector.detect(frame)
    return {MODEL: detection.mask} | {
        name: find(frame) for name, find in ALGORITHMS.items()
    }, detection.alerts


def _count_real_fires(evaluation: Evaluation, crop: Crop, masks: Mapping[str, Mask]) -> None:
    for top, bottom, left, right in crop.entry.fires:
        found = {name: bool(mask[top:bottom, left:right].any()) for name, mask in masks.items()}
        evaluation.real += found[REFERENCE]
        evaluation.real_weaker += not found[REFERENCE]
        for name, tally in evaluation.tallies.items():
            tally.real_found += found[name] and found[REFERENCE]
            tally.real_weaker_found += found[name] and not found[REFERENCE]


def _count_false_alarms(evaluation: Evaluation, crop: Crop, masks: Mapping[str, Mask]) -> None:
    counted = ~crop.unsure
    evaluation.background_pixels += int((counted & crop.frame.bands.all(axis=0)).sum())
    for name, mask in masks.items():
        evaluation.tallies[name].false_alarms[crop.name] = len(np.unique(groups_of(mask & counted)[2]))


def _injected_scenes(crop: Crop, entropy: list[int], rounds: int) -> Iterator[Scene]:
    """Footprints from 100 m² to 3 ha, at any heat, from under the Schroeder conditions to far over."""
    near_unsure = ndimage.maximum_filter(crop.unsure, 41)
    for turn in range(rounds):
        rng = np.random.default_rng([*entropy, turn])
        canvas = Canvas.over(crop.frame, Imager.draw(rng))
        canvas.clearness[near_unsure] = 0  # no fire is put there
        yield set_alight(
            rng,
            canvas,
            (Blaze.draw(rng, flame_k=ANY_FLAME_K, strength=(0.1, 12)) for _ in range(prod(canvas.shape))),
        )


def _count_injected_fires(
    evaluation: Evaluation, detector: Detector, scene: Scene, before: Mapping[str, Mask]
) -> None:
    if not scene.fires:
        return
    masks, alerts = _run_all(detector, scene.frame)
    distance, owner = nearest_fires(scene.fires, scene.frame.shape)
    on_fire = distance <= ON_FIRE_PX
    # What was flagged before the fire was there does not count as finding it.
    found = {name: set(owner[mask & on_fire & ~before[name]].tolist()) for name, mask in masks.items()}
    evaluation.injected += len(found[REFERENCE])
    evaluation.weaker += len(scene.fires) - len(found[REFERENCE])
    for name, tally in evaluation.tallies.items():
        tally.injected_found += len(found[name] & found[REFERENCE])
        tally.weaker_found += len(found[name] - found[REFERENCE])

    footprints = [(fire.rows, fire.columns) for fire in scene.fires]
    matched = match(masks[MODEL], alerts, scene.frame.grid, footprints, OVERSHOOT_PX)
    evaluation.worst_overshoot_px = max(evaluation.worst_overshoot_px, float(matched.overshoot_px.max()))
    evaluation.worst_position_m = max(evaluation.worst_position_m, float(matched.position_m.max()))
