"""Small frames with known fires or known look-alikes, and what the detector and monitor made of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from emberwatch_flightsw import Detection, Detector
from emberwatch_flightsw.arrays import Integers, Mask
from emberwatch_flightsw.detection.alerts import Fires
from emberwatch_flightsw.detection.schedule import score
from emberwatch_flightsw.detection.view import View

from ..corpus import Crop
from ..published import schroeder
from ..simulation import confusers
from ..simulation.canvas import Canvas, cut_frame
from ..simulation.chance import pick
from ..simulation.conditions import Conditions
from ..simulation.fires import ANY_FLAME_K, Blaze, nearest_fires, paint_fire
from ..simulation.imager import Imager
from ..simulation.scenes import fire_sites, synthetic_canvas
from ..simulation.sky import OPAQUE
from ..truth import ON_FIRE_PX
from . import withheld
from .passes import draw_piece

SIDE_PX = 256
IN_SCOPE_M2 = (900.0, 40_000.0)
"""Table 1's footprints, from the least that is in scope."""
_STRENGTHS = (0.08, 80.0)  # from under the Schroeder conditions to far over
_FIRE_SPACING_PX, _PLOT_PX = 64, 16
_MOST_FROM_ONE_BACKGROUND, _BACKGROUNDS_PER_ALARM = 3, 25
_ROOFS = (confusers.dullest_glint, confusers.weathered_roof, confusers.roof_glint)


@dataclass(frozen=True)
class Source:
    """Of false alarms."""

    name: str
    quota: int
    """Each source gives a set number, so that none outweighs the rest by fooling the detector often."""
    confusers: tuple[confusers.Confuser, ...]
    changes: tuple[withheld.Change, ...] = ()


FAMILIAR = Source("Roofs, as in training", 120, _ROOFS)
SOURCES = (
    FAMILIAR,
    Source("Roofs under dust or smoke, or on salt or lava", 120, _ROOFS, withheld.GROUNDS + withheld.SKIES),
    Source("Solar farms", 40, (withheld.solar_farm,)),
    Source("Flashes from moving things", 40, (withheld.passing_flash,)),
    Source("Particle tracks", 40, (withheld.particle_track,)),
)


@dataclass(frozen=True, eq=False)
class Judged:
    """A fire or a look-alike that raised alerts."""

    detection: Detection
    alerts: Integers
    """Which of the frame's lie on it. One that is `auto` reaches the services."""

    @property
    def auto(self) -> bool:
        return any(self.detection.alerts[number].tier == "auto" for number in self.alerts)

    def auto_if(self, certain: Mask) -> bool:
        """Had these of the frame's alerts been the certain ones."""
        return bool(certain[self.alerts].any()) and not self.detection.reliability.reasons


@dataclass(frozen=True, eq=False)
class Burn:
    """A frame with fires."""

    detection: Detection
    fires: int
    """Those that are in scope: large enough, visible, and meeting the Schroeder conditions."""
    found: list[Judged]


def draw_scene(rng: Generator) -> tuple[Conditions, Canvas]:
    """Any cell of Table 1 that is in scope."""
    conditions = Conditions.draw(rng)
    return conditions, synthetic_canvas(rng, conditions, Imager.draw(rng), (SIDE_PX, SIDE_PX))


def draw_real_scene(rng: Generator, backgrounds: Sequence[Crop]) -> Canvas:
    """A piece of a fire-free frame, as often as not under another sun. No fire is put near an unsure box."""
    crop = pick(rng, backgrounds)
    piece = draw_piece(rng, crop.frame, SIDE_PX)
    canvas = Canvas.over(cut_frame(crop.frame, *piece), Imager.draw(rng))
    if rng.random() < 0.5:
        canvas.relight(Conditions.draw(rng).draw_moment(rng)[1])
    canvas.clearness[ndimage.maximum_filter(crop.unsure[piece], _FIRE_SPACING_PX // 2)] = 0
    return canvas


def burn(rng: Generator, detector: Detector, canvas: Canvas) -> Burn:
    """Paints from 1 to 16 fires on the canvas, so that some frames have more than are sampled."""
    sites = fire_sites(rng, canvas, _FIRE_SPACING_PX, OPAQUE)[: rng.integers(1, 17)]
    fires = [
        paint_fire(rng, canvas, at, Blaze.draw(rng, IN_SCOPE_M2, ANY_FLAME_K, _STRENGTHS)) for at in sites
    ]
    frame = canvas.record(rng)
    detection = detector.detect(frame)
    distance, owner = nearest_fires(fires, frame.shape)
    owner[distance > ON_FIRE_PX] = -1
    in_scope = np.unique(owner[schroeder(frame, owner >= 0)])
    alerts, owners = Fires.of(detection.fire_pixels, frame.shape[1]).labels, owner.take(detection.fire_pixels)
    on_each = (np.unique(alerts[owners == fire]) for fire in in_scope)
    return Burn(detection, len(in_scope), [Judged(detection, on_it) for on_it in on_each if len(on_it)])


def mislead(rng: Generator, detector: Detector, source: Source) -> list[Judged]:
    """False alarms on one background, each in a frame of its own.

    Few do, so hundreds are scored side by side, and each likely one is then given the background to itself.
    """
    _, background = draw_scene(rng)
    change = pick(rng, source.changes) if source.changes else None
    if change in withheld.GROUNDS:
        change(rng, background)
    crowded = background.cut((SIDE_PX // 2, SIDE_PX // 2), SIDE_PX)
    middles = range(_PLOT_PX // 2, SIDE_PX, _PLOT_PX)
    for site in product(middles, middles):
        if background.clearness[site] > OPAQUE:
            pick(rng, source.confusers)(rng, crowded, site)
    seed, frames = rng.integers(2**63), []
    for canvas in (background, crowded):
        same = np.random.default_rng(seed)
        if change in withheld.SKIES:
            change(same, canvas)
        frames.append(canvas.record(same))
    plain, packed = frames

    view = View.of(packed.bands, np.ones(len(packed.bands), np.bool_))
    likely = view.candidates[score(view, detector.network) >= detector.network.marker_threshold]
    plots = np.unique(np.column_stack(np.divmod(likely, SIDE_PX)) // _PLOT_PX * _PLOT_PX, axis=0)
    alarms = []
    for top, left in rng.permutation(plots).tolist():
        plot, counts = np.s_[:, top : top + _PLOT_PX, left : left + _PLOT_PX], plain.counts.copy()
        counts[plot] = packed.counts[plot]
        detection = detector.detect(replace(plain, counts=counts))
        for number, alert in enumerate(detection.alerts):
            if 0 <= alert.row - top < _PLOT_PX and 0 <= alert.column - left < _PLOT_PX:
                alarms.append(Judged(detection, np.array([number])))
        if len(alarms) >= _MOST_FROM_ONE_BACKGROUND:
            break
    return alarms


def false_alarms(entropy: list[int], detector: Detector, source: Source, wanted: int) -> Iterator[Judged]:
    """Fewer than `wanted` if the detector is too seldom fooled."""
    rngs = (np.random.default_rng([*entropy, number]) for number in range(_BACKGROUNDS_PER_ALARM * wanted))
    return islice((alarm for rng in rngs for alarm in mislead(rng, detector, source)), wanted)
