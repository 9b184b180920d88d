"""Puts the simulator beside a corpus's real imagery, by band ratios and by eye.

`python -m emberwatch_datasets.simulation.likeness CORPUS PICTURE.png` prints the comparison and draws it.
"""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from emberwatch_flightsw.arrays import Counts, Floats
from emberwatch_flightsw.outputs.picture import false_colour
from emberwatch_flightsw.sensor import NIR, RED, SWIR1, SWIR2, count_of, to_reflectance

from ..corpus import Crop, fire_free, read_corpus
from .canvas import Canvas, Place
from .chance import pick
from .conditions import Conditions
from .confusers import roof_glint
from .fires import Blaze, paint_fire
from .imager import Imager
from .scenes import synthetic_canvas
from .table import Clouds, Land, Season, Time

_REACH = 8
# Mostly cloud-free Level-1 ground of one kind, as (frame, rows, columns). No frame is wholly town or works.
_GROUND = {
    Land.TEMPERATE_RAINFOREST: [
        ("flathead-2015-06", 60, 300, 250, 340),
        ("borneo-2020-08", 170, 256, 90, 220),
    ],
    Land.AGRICULTURAL: [
        ("montana-plains-2014-08", 100, 400, 100, 400),
        ("fergana-2020-08-e", 0, 256, 0, 256),
    ],
    Land.URBAN: [("lahaina-2023-07", 125, 175, 85, 125)],
    Land.GRASSLAND: [("fergana-2020-08-j", 0, 200, 0, 240), ("fergana-2020-08-f", 60, 220, 80, 230)],
    Land.SEA: [("lahaina-2023-07", 250, 360, 0, 100)],
}


def hot_spots(crops: list[Crop]) -> dict[str, list[Counts]]:
    """Chips around peaks of band 7 in fire boxes and on fire-free ground, and simulated ones like them."""
    rng, backgrounds = np.random.default_rng(0), fire_free(crops)
    unsaturated = {"footprint_m2": (900, 60_000), "strength": (0.3, 2)}
    return {
        "real fires": [chip for crop in crops if crop.entry.fires for chip in _real_chips(crop)],
        "simulated fires": _painted(
            rng, backgrounds, lambda r, c, p: paint_fire(r, c, p, Blaze.draw(r, **unsaturated))
        ),
        "real roofs": [chip for crop in backgrounds for chip in _real_chips(crop)],
        "simulated roofs": _painted(rng, backgrounds, roof_glint),
    }


def excess_ratios(chips: list[Counts]) -> Floats:
    """What bands 4, 5 and 6 gain over their surroundings in each unsaturated chip, relative to band 7."""
    gains = np.array([_excess(chip) for chip in chips if chip[SWIR2, _REACH, _REACH] < count_of(1.0)])
    ratios: Floats = gains[:, [RED, NIR, SWIR1]] / gains[:, [SWIR2]]
    return ratios


def ground_reflectance(crops: list[Crop]) -> Iterator[tuple[Land, Floats, Floats]]:
    """Real, then synthetic summer ground, sun-corrected, as (10th 50th 90th percentile, bands 2–7)."""
    frames, rng = {crop.name: crop.frame for crop in crops}, np.random.default_rng(0)
    for land, windows in _GROUND.items():
        real = []
        for name, top, bottom, left, right in windows:
            canvas = Canvas.over(frames[name], Imager.draw(rng))
            real.append(
                rng.choice(canvas.light[-6:, top:bottom, left:right].reshape(6, -1), 2000, axis=1)
                / canvas.sun
            )
        conditions = Conditions(land, Clouds.NONE, Time.MIDDAY, Season.SUMMER)
        canvas = synthetic_canvas(rng, conditions, Imager.draw(rng), (600, 600))
        pixels = np.hstack(real), canvas.light[-6:].reshape(6, -1) / canvas.sun
        yield (
            land,
            np.percentile(pixels[0], [10, 50, 90], axis=1),
            np.percentile(pixels[1], [10, 50, 90], axis=1),
        )


def _excess(chip: Counts) -> Floats:
    around = to_reflectance(chip[:, _REACH - 3 : _REACH + 4, _REACH - 3 : _REACH + 4])
    excess: Floats = around[:, 3, 3] - np.median(around, axis=(1, 2))
    return excess


def _is_hot_spot(chip: Counts) -> bool:
    if chip.shape[1:] != (2 * _REACH + 1,) * 2 or not chip[:SWIR1].all():
        return False
    excess = _excess(chip)
    return bool(excess[SWIR2] > 0.2 and excess[SWIR2] > 1.1 * excess[SWIR1])


def _chip(bands: Counts, row: int, column: int) -> Counts:
    return bands[:, max(row - _REACH, 0) : row + _REACH + 1, max(column - _REACH, 0) : column + _REACH + 1]


def _real_chips(crop: Crop) -> list[Counts]:
    bands = crop.frame.bands
    wanted = np.full(crop.frame.shape, not crop.entry.fires) & ~crop.unsure
    for top, bottom, left, right in crop.entry.fires:
        wanted[top:bottom, left:right] = True
    peaks = wanted & (bands[SWIR2] == ndimage.maximum_filter(bands[SWIR2], 5)) & (bands[SWIR2] > bands[SWIR1])
    return [chip for row, column in np.argwhere(peaks) if _is_hot_spot(chip := _chip(bands, row, column))]


def _painted(
    rng: Generator, backgrounds: list[Crop], paint: Callable[[Generator, Canvas, Place], object]
) -> list[Counts]:
    chips = []
    land = [crop for crop in backgrounds if np.median(crop.frame.bands[NIR, :170, :170]) > count_of(0.15)]
    for _ in range(40):
        canvas = Canvas.over(pick(rng, land).frame, Imager.draw(rng))
        sites = [(row, column) for row in range(20, 170, 45) for column in range(20, 170, 45)]
        for site in sites:
            paint(rng, canvas, site)
        bands = canvas.record(rng).bands
        for row, column in sites:
            down, across = divmod(int(bands[SWIR2, row - 2 : row + 3, column - 2 : column + 3].argmax()), 5)
            chips.append(_chip(bands, row + down - 2, column + across - 2))
    return list(filter(_is_hot_spot, chips))


def _draw(spots: dict[str, list[Counts]], columns: int = 11, cell: int = 104) -> Image.Image:
    rng, sheet = (
        np.random.default_rng(0),
        Image.new("RGB", (columns * cell, len(spots) * (cell + 24)), "white"),
    )
    for row, (kind, chips) in enumerate(spots.items()):
        ImageDraw.Draw(sheet).text((2, row * (cell + 24) + 3), kind, "black", ImageFont.load_default(15))
        for column, chosen in enumerate(rng.permutation(len(chips))[:columns]):
            picture = false_colour(chips[chosen], count_of(0.5)).resize(
                (cell - 2,) * 2, Image.Resampling.NEAREST
            )
            sheet.paste(picture, (column * cell, row * (cell + 24) + 24))
    return sheet


def main(corpus: Path, picture: Path) -> None:
    crops = read_corpus(corpus, "train")
    spots = hot_spots(crops)
    for kind, chips in spots.items():
        ratios = excess_ratios(chips)
        print(
            f"{kind} ({len(ratios)}): quartiles of bands 4, 5, 6",
            np.percentile(ratios, [25, 50, 75], axis=0).T.round(2).tolist(),
        )
    for land, real, synthetic in ground_reflectance(crops):
        print(f"{land}: real, synthetic", np.hstack([real, synthetic]).round(3), sep="\n")
    _draw(spots).save(picture)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
