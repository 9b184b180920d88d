"""Labelled chips for training: what the flight screen passes in many small, varied scenes."""

from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw.arrays import Counts, Mask, Reflectance, Scores
from emberwatch_flightsw.detection.network import Network
from emberwatch_flightsw.detection.view import View
from emberwatch_flightsw.sensor import (
    BANDS,
    FILL,
    GREEN,
    REQUIRED_BANDS,
    SWIR1,
    SWIR2,
    to_counts,
    to_reflectance,
)

from ..corpus import Crop
from ..published import schroeder
from ..simulation import confusers
from ..simulation.canvas import Canvas, Place
from ..simulation.chance import log_uniform, pick
from ..simulation.conditions import Conditions
from ..simulation.fires import ANY_FLAME_K, TYPICAL_FLAME_K, Blaze, Fire, nearest_fires, paint_fire
from ..simulation.imager import Imager
from ..simulation.radiometry import HAZE, emission_per_m2
from ..simulation.scenes import fire_sites, synthetic_canvas
from ..simulation.sky import OPAQUE, paint_clouds
from ..simulation.table import Clouds, Land, Season, Time

HALO = 2
_SCENE_PX = 128
_SITE_SPACING_PX, _TOWN_SPACING_PX = 16, 10
_TOWN_CONFUSERS = (
    *[confusers.dullest_glint] * 8,
    *[confusers.roof_glint] * 10,
    *[confusers.metal_roof] * 7,
    *[confusers.radiation_hit] * 2,
    confusers.sun_glint,
)
_LANDS = (*Land, Land.URBAN, Land.INDUSTRIAL)
_TOWN_LANDS = (*Land, *[Land.URBAN, Land.INDUSTRIAL] * 5, *[Land.AGRICULTURAL] * 7, *[Land.GRASSLAND] * 2)
_CONFUSERS = (
    *[confusers.roof_glint] * 6,
    *[confusers.weathered_roof] * 5,
    *[confusers.metal_roof] * 4,
    confusers.bright_soil,
    confusers.cold_scar,
    confusers.sun_glint,
    confusers.radiation_hit,
)
# What a fire adds to band 7: a pixel is fire from the first, and clear under the second.
_FIRE_HEAT, _CLEAR_HEAT = 0.04, 0.008
_FAINT_FLAME_K = (700.0, 1150.0)
_PIXELS_PER_FIRE = 8
_CLEAR_PIXELS, _CLEAR_PIXELS_AMONG_FIRES = 1000, 160
# What a mistake costs. A frame of a city has hundreds of roofs, and one false alarm spoils it.
_CLEAR_WEIGHT, _TOWN_WEIGHT = 3, 40
_REQUIRED_WEIGHT, _WEAKER_WEIGHT = 60, 3
# One pixel is enough to find a fire, so the others are worth at most this share of its hottest.
_OTHER_PIXELS = 0.05
# A weaker fire is worth less as its peak sinks into the ground's texture, or its colour nears a glint's.
_WORTH_BY_PEAK, _WORTH_BY_KELVIN = ((0.05, 0.09), (0.05, 1)), ((1100, 1300), (1, 0.2))
# The chance of keeping an example for each unit of the scout's weighted error, and the least chances.
_KEPT_PER_ERROR, _LEAST_KEPT_CLEAR, _LEAST_KEPT_FIRE = 8, 0.012, 0.1


@dataclass(frozen=True)
class Examples:
    chips: Counts
    """As (example, band, row, column). The label is the centre pixel's."""
    labels: Scores
    weights: Scores
    stands_for: Scores
    """How many examples like it were drawn for this one to be kept."""

    @classmethod
    def join(cls, parts: list["Examples"]) -> "Examples":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def thinned(self, rng: Generator, scout: Network) -> "Examples":
        """Those that an earlier model finds hard, and a fair sample of the rest."""
        if not len(self.labels):
            return self
        error = abs(scout.run(to_reflectance(self.chips)).ravel() - self.labels) * self.weights
        least = np.where(self.labels > 0, _LEAST_KEPT_FIRE, _LEAST_KEPT_CLEAR)
        chance = np.clip(_KEPT_PER_ERROR * error, least, 1, dtype=np.float32)
        kept = rng.random(len(chance)) < chance
        return Examples(
            self.chips[kept], self.labels[kept], self.weights[kept], (self.stands_for / chance)[kept]
        )


def draw_examples(rng: Generator, backgrounds: list[Crop], town: bool) -> Examples:
    """From one scene. `backgrounds` must be free of fire. A `town` has no fire, and is packed with roofs."""
    canvas, unsure = draw_canvas(rng, backgrounds, town)
    if town:
        sites, fires = fire_sites(rng, canvas, _TOWN_SPACING_PX, OPAQUE), []
        for site in sites:
            pick(rng, _TOWN_CONFUSERS)(rng, canvas, site)
    else:
        sites = fire_sites(rng, canvas, _SITE_SPACING_PX, OPAQUE)
        for site in sites[16:40]:
            _paint_confusers(rng, canvas, site)
        fires = [_paint_any_fire(rng, canvas, site) for site in sites[:16]]
    if rng.random() < 0.12:
        confusers.scene_edge(rng, canvas, pick(rng, sites or [(0, 0)]))
    frame = canvas.record(rng)
    required = schroeder(frame) if fires else np.zeros(canvas.shape, np.bool_)
    live = np.ones(len(REQUIRED_BANDS), np.bool_)
    if not town and rng.random() < 0.06:
        dead = rng.integers(len(REQUIRED_BANDS) - 2)
        live[dead], frame.bands[dead] = False, FILL
    examples = _label(rng, View.of(frame.bands, live), canvas, fires, unsure, required)
    return replace(examples, weights=np.full_like(examples.weights, _TOWN_WEIGHT)) if town else examples


def draw_canvas(rng: Generator, backgrounds: list[Crop], town: bool) -> tuple[Canvas, Mask]:
    """Real or synthetic ground, and where it may hold a real fire. A town's is mostly built up or farmed."""
    imager = Imager.draw(rng)
    if not town and rng.random() < 0.35:  # wider than OLI, so that the network does not learn one by heart
        imager = replace(
            imager, blur_px=rng.uniform(0.33, 0.8), offsets_px=imager.offsets_px * rng.uniform(0, 1.8)
        )
    if rng.random() < (0.25 if town else 0.55):
        pieces = [_real_canvas(rng, pick(rng, backgrounds), imager) for _ in range(4 if town else 1)]
        return max(pieces, key=lambda piece: _built_up(piece[0]))
    conditions = Conditions(
        pick(rng, _TOWN_LANDS if town else _LANDS),
        pick(rng, [Clouds.NONE, Clouds.NONE, *Clouds]),
        Time.NIGHT if rng.random() < 0.03 else pick(rng, [Time.EARLY_MORNING, Time.MIDDAY]),
        pick(rng, list(Season)),
    )
    canvas = synthetic_canvas(rng, conditions, imager, (_SCENE_PX, _SCENE_PX))
    return canvas, np.zeros(canvas.shape, np.bool_)


def _built_up(canvas: Canvas) -> float:
    """Streets and roofs change the green band from each pixel to the next, as fields and forest do not."""
    return float(np.median(abs(np.diff(canvas.light[GREEN])))) / canvas.sun


def _real_canvas(rng: Generator, crop: Crop, imager: Imager) -> tuple[Canvas, Mask]:
    """A piece of a real frame, changed in the ways that one place and day differs from another."""
    top, left = rng.integers(np.maximum(np.subtract(crop.frame.shape, _SCENE_PX), 0) + 1)
    piece = np.s_[top : top + _SCENE_PX, left : left + _SCENE_PX]
    canvas = Canvas.over(replace(crop.frame, counts=crop.frame.bands[:, *piece]), imager)
    if rng.random() < 0.7:
        gains = rng.lognormal(0, 0.12, len(BANDS)) * log_uniform(rng, 0.75, 1.6)
        # Bands 6 and 7 keep nearly their ratio, which is what tells a real glint from a fire.
        gains[SWIR2] = gains[SWIR1] * rng.uniform(0.92, 1.1)
        offsets = HAZE * rng.uniform(-0.7, 0.8) * canvas.sun
        if rng.random() < 0.3:  # drier ground, which also lets more real texture through the screen
            offsets[SWIR1:] += rng.uniform(0, 0.15) + np.array([0, rng.uniform(0, 0.07)])
        canvas.light = canvas.light * canvas.spectrum(gains) + canvas.spectrum(offsets)
    if rng.random() < 0.3:
        canvas.relight(rng.uniform(5, 50))
    if rng.random() < 0.1:
        paint_clouds(rng, canvas, rng.uniform(0.05, 0.6))
    return canvas, crop.unsure[piece]


def _paint_confusers(rng: Generator, canvas: Canvas, site: Place) -> None:
    """Roofs come in villages as often as alone."""
    pick(rng, _CONFUSERS)(rng, canvas, site)
    while rng.random() < 0.3:
        row, column = np.clip(site + rng.integers(-3, 4, 2), 0, np.subtract(canvas.shape, 1)).tolist()
        pick(rng, _CONFUSERS)(rng, canvas, (row, column))


def _paint_any_fire(rng: Generator, canvas: Canvas, site: Place) -> Fire:
    flame_k = ANY_FLAME_K if rng.random() < 0.7 else TYPICAL_FLAME_K
    kind = rng.random()
    if kind < 0.08:
        return _paint_block(rng, canvas, site)
    if kind < 0.33:
        blaze = Blaze.draw(rng, (25, 400), _FAINT_FLAME_K, (0.1, 0.6))
    elif kind < 0.7:
        blaze = Blaze.draw(rng, (25, 900), flame_k, (0.12, 4))
    elif kind < 0.95:
        blaze = Blaze.draw(rng, (900, 12_000), flame_k, (0.15, 15))
    else:
        blaze = Blaze.draw(rng, (400, 40_000), flame_k, (10, 200))
    return paint_fire(rng, canvas, site, blaze)


def _paint_block(rng: Generator, canvas: Canvas, site: Place) -> Fire:
    """Whole pixels evenly alight with no blur, as nearest-neighbour resampling or a sharper imager gives."""
    shape = np.zeros((9, 9), np.float32)
    height, width = (int(log_uniform(rng, 1, 10)) for _ in range(2))
    shape[4 - height // 2 :, 4 - width // 2 :][:height, :width] = 1
    flame_k = rng.uniform(750 if shape.sum() < 3 else 600, 1300)
    spectrum = emission_per_m2(flame_k)
    flame_m2 = log_uniform(rng, 0.3, 40 if rng.random() < 0.4 else 2) / spectrum[SWIR2]
    spectrum[:SWIR1] *= rng.random()
    emission = (spectrum * flame_m2).astype(np.float32)[:, None, None] * shape
    canvas.add(site, emission)
    on_canvas, part = canvas.window(site, len(shape))
    rows, columns = shape[part].nonzero()
    blaze = Blaze("spot", 900 * height * width, flame_m2 * height * width, flame_k)
    rows, columns = rows + on_canvas[0].start, columns + on_canvas[1].start
    return Fire(blaze, site, rows, columns, emission, blaze.footprint_m2)


def _label(
    rng: Generator, view: View, canvas: Canvas, fires: list[Fire], unsure: Mask, required: Mask
) -> Examples:
    """A fire's faint fringe is left unlabelled. Each fire weighs about the same, whatever its size."""
    heat: Reflectance = np.zeros(canvas.shape, np.float32)
    for fire in fires:
        on_canvas, part = canvas.window(fire.centre, fire.emission.shape[-1])
        heat[on_canvas] += fire.emission[SWIR2][part] * canvas.clearness[on_canvas]
    maps = heat, *nearest_fires(fires, canvas.shape), required
    heats, distances, owners, meets = (values.take(view.candidates) for values in maps)

    clear = ((distances > 4) | ((heats < _CLEAR_HEAT) & (distances > 2))) & ~unsure.take(view.candidates)
    chosen = [rng.permutation(clear.nonzero()[0])[: _CLEAR_PIXELS_AMONG_FIRES if fires else _CLEAR_PIXELS]]
    weights = [np.full(len(chosen[0]), float(_CLEAR_WEIGHT))]
    for number, fire in enumerate(fires):
        own = ((owners == number) & (heats >= _FIRE_HEAT) & (distances <= 2)).nonzero()[0]
        if len(own):
            hottest = own[heats[own].argmax()]
            worth = np.interp(heats[hottest], *_WORTH_BY_PEAK) * np.interp(
                fire.blaze.flame_k, *_WORTH_BY_KELVIN
            )
            weight = _REQUIRED_WEIGHT if meets[own].any() else _WEAKER_WEIGHT * worth
            own = np.append(hottest, rng.permutation(own[own != hottest])[: _PIXELS_PER_FIRE - 1])
            weights.append(weight * np.where(own == hottest, 1, _OTHER_PIXELS * heats[own] / heats[hottest]))
            chosen.append(own)
    picked = np.concatenate(chosen)
    rows, columns = np.divmod(view.candidates[picked], canvas.shape[1])
    chips = to_counts(view.chips(rows - HALO, columns - HALO, 2 * HALO + 1))
    labels = (~clear[picked]).astype(np.float32)
    return Examples(chips, labels, np.concatenate(weights).astype(np.float32), np.ones_like(labels))
