"""Simulated fires in real fire-free ground, and which algorithms find each."""

from dataclasses import dataclass, field
from itertools import compress, count

from numpy.random import Generator
from scipy import ndimage

from emberwatch_flightsw import Detector

from ..corpus import Crop
from ..simulation import unfamiliar
from ..simulation.canvas import Canvas
from ..simulation.fires import Blaze, Fire, nearest_fires, paint_fire
from ..simulation.imager import Imager
from ..simulation.scenes import set_alight
from ..truth import ON_FIRE_PX, match
from . import OVERSHOOT_PX
from .contest import MODEL, NAMES, REFERENCE, Contest, Disagreement
from .pixels import PixelTally
from .series import Series

_UNSURE_REACH_PX = 20
_MOST_PICTURES = 30


@dataclass
class InjectedResults:
    series: Series
    blazes: list[Blaze] = field(default_factory=list)
    fires: list[list[bool]] = field(default_factory=list)
    """For each blaze, whether each of `NAMES` found it."""
    pixels: PixelTally = field(default_factory=PixelTally)
    worst_overshoot_px: float = 0.0
    worst_position_m: float = 0.0
    pictured: list[Disagreement] = field(default_factory=list)
    """The first fires that meet the Schroeder conditions and that the model missed."""

    def add_round(self, rng: Generator, detector: Detector, crop: Crop, before: Contest) -> None:
        """Fills the crop with fires. What was flagged `before` they were there does not find them."""
        canvas, paint = Canvas.over(crop.frame, Imager.draw(rng)), paint_fire
        if crop.entry.unsure:
            canvas.clearness[ndimage.maximum_filter(crop.unsure, 2 * _UNSURE_REACH_PX + 1)] = 0
        if self.series.unfamiliar:
            unfamiliar.add_noise(rng, canvas)
            before, paint = Contest.on(detector, crop.name, canvas.record(rng)), unfamiliar.paint_fire
        scene = set_alight(rng, canvas, (self.series.draw(rng) for _ in count()), paint)
        if not scene.fires:
            return
        contest = Contest.on(detector, crop.name, scene.frame)
        distance, owner = nearest_fires(scene.fires, canvas.shape)
        on_fire = distance <= ON_FIRE_PX
        found = [
            set(owner[mask & on_fire & ~before.masks[name]].tolist()) for name, mask in contest.masks.items()
        ]
        for number, fire in enumerate(scene.fires):
            self._add_fire(contest, fire, [number in numbers for numbers in found])
        self.pixels.add(contest.masks, distance == 0, ~crop.unsure)

        footprints = [(fire.rows, fire.columns) for fire in scene.fires]
        matched = match(
            contest.masks[MODEL], contest.detection.alerts, scene.frame.grid, footprints, OVERSHOOT_PX
        )
        self.worst_overshoot_px = max(self.worst_overshoot_px, float(matched.overshoot_px.max()))
        self.worst_position_m = max(self.worst_position_m, float(matched.position_m.max()))

    def _add_fire(self, contest: Contest, fire: Fire, found: list[bool]) -> None:
        self.blazes.append(fire.blaze)
        self.fires.append(found)
        flagged_by = list(compress(NAMES, found))
        if REFERENCE in flagged_by and MODEL not in flagged_by and len(self.pictured) < _MOST_PICTURES:
            truth = f"{fire.blaze.flame_m2:,.0f} m² at {fire.blaze.flame_k:,.0f} K"
            self.pictured.append(contest.disagreement(*fire.centre, truth, flagged_by))
