"""False-colour pictures: bands 7, 5 and 3, in which plants are green and fire is orange."""

from functools import lru_cache
from io import BytesIO
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from ..arrays import Counts
from ..detection.detector import Detection
from ..sensor import GREEN, NIR, SATURATED, SWIR1, SWIR2, count_of

_RING, _INK, _PAPER = "#ffe45c", "#f2f2f2", "#16181d"
_FIRE = (255, 48, 16)
_CLOSE_UPS = 8


def false_colour(bands: Counts, white: int | None = None) -> Image.Image:
    """`white` is the count shown at full brightness. By default it follows the light in `bands`."""
    palette = _palette(white or exposure(bands))
    return Image.merge("RGB", [Image.fromarray(palette[bands[band]]) for band in (SWIR2, NIR, GREEN)])


@lru_cache(maxsize=1)
def _palette(white: int) -> NDArray[np.uint8]:
    levels = np.clip((np.arange(SATURATED + 1) - count_of(0)) / (white - count_of(0)), 0, 1)
    return (255 * levels**0.7).astype(np.uint8)


def exposure(bands: Counts) -> int:
    brightest = np.percentile(bands[NIR, :: -(-bands.shape[1] // 64), :: -(-bands.shape[2] // 64)], 95)
    return int(np.clip(1.3 * brightest, count_of(0.15), count_of(0.6)))


def overview(detection: Detection, longest_px: int = 1400) -> Image.Image:
    """The whole frame, with the mask in red, a ring on each fire and a number on the first hundred."""
    height, width = detection.frame.shape
    zoom = min(longest_px / max(height, width), 4)
    step = max(int(1 / zoom), 1)
    size = max(round(width * zoom), 1), max(round(height * zoom), 1)
    resampling = Image.Resampling.NEAREST if zoom > 2 else Image.Resampling.BILINEAR
    colours = np.array(false_colour(detection.frame.bands[:, ::step, ::step]).resize(size, resampling))
    # Shrinking would average a small fire away, so the mask is painted on afterwards.
    rows, columns = np.divmod(detection.fire_pixels, width)
    for down, across in np.ndindex(ceil(zoom), ceil(zoom)):
        place = rows * size[1] // height + down, columns * size[0] // width + across
        colours[np.minimum(place[0], size[1] - 1), np.minimum(place[1], size[0] - 1)] = _FIRE
    picture = Image.fromarray(colours)
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(15)
    for number, alert in enumerate(detection.alerts, 1):
        x, y, radius = (alert.column + 0.5) * zoom, (alert.row + 0.5) * zoom, 9 + zoom * alert.pixels**0.5 / 2
        pen.circle((x, y), radius + 1, outline=_PAPER, width=4)
        pen.circle((x, y), radius, outline=_RING, width=2)
        if number <= 100:
            side, anchor = (-1, "rm") if x > size[0] - 60 else (1, "lm")
            label_at = x + side * (radius + 4), y
            pen.text(label_at, str(number), _RING, font, anchor, stroke_width=2, stroke_fill=_PAPER)
    return picture


def close_up(detection: Detection, row: int, column: int, side: int = 29, zoom: int = 6) -> Image.Image:
    """The pixels around one pixel, with the mask's edge drawn on them."""
    height, width = detection.frame.shape
    top, left = (max(min(at - side // 2, size - side), 0) for at, size in ((row, height), (column, width)))
    window = np.s_[top : top + side, left : left + side]
    bands, mask = detection.frame.bands[:, *window], detection.mask[window]
    # A folded count would show the heart of the fire as cold.
    restored = np.where(mask & (bands == 0), SATURATED, bands).astype(np.uint16)
    colours = (
        np.array(false_colour(restored, exposure(detection.frame.bands))).repeat(zoom, 0).repeat(zoom, 1)
    )
    fire = np.pad(mask.repeat(zoom, 0).repeat(zoom, 1), 1, "edge")
    colours[~fire[1:-1, 1:-1] & (fire[:-2, 1:-1] | fire[2:, 1:-1] | fire[1:-1, :-2] | fire[1:-1, 2:])] = 255
    return Image.fromarray(colours)


def chip_webp(bands: Counts, row: int, column: int, reach: int, white: int) -> bytes:
    """The pixels within `reach` of one pixel, which is at the centre. Beyond the frame they are black."""
    top, left, side = row - reach, column - reach, 2 * reach + 1
    window = bands[:, max(top, 0) : top + side, max(left, 0) : left + side].copy()
    window[SWIR2][(window[SWIR2] == 0) & (window[NIR] > 0)] = SATURATED  # folded over
    # A doubtful fire is a faint one. Its mark is band 7's lead over band 6, so that is drawn threefold.
    warmth = window[SWIR2].astype(float) - window[SWIR1]
    window[SWIR2] = (window[SWIR2] + 2 * (warmth - np.percentile(warmth, 90)).clip(0)).clip(0, SATURATED)
    chip = Image.new("RGB", (side, side))
    chip.paste(false_colour(window, white), (max(-left, 0), max(-top, 0)))
    stream = BytesIO()
    # WebP keeps colour at half its resolution, which would take the orange out of a one-pixel fire.
    chip.resize((2 * side, 2 * side), Image.Resampling.NEAREST).save(stream, "WEBP", quality=85, method=2)
    return stream.getvalue()


def picture_png(detection: Detection, source_id: str) -> bytes:
    """The status, the overview, and close-ups of the largest fires."""
    whole, font = overview(detection), ImageFont.load_default(16)
    count = len(detection.alerts)
    lines = [f"{count} fire{'s' * (count != 1)}"] if count or not detection.doubts else []
    # The built-in font has no multiplication sign or dash.
    lines += [
        f"Cannot tell: {doubt.detail}".replace("×", "x").replace("–", "-") for doubt in detection.doubts
    ]
    lines[0] += " (simulated)" * detection.frame.simulated
    width, top, cell = max(whole.width, 700), 22 * len(lines) + 12, 175
    largest = sorted(enumerate(detection.alerts, 1), key=lambda numbered: -numbered[1].pixels)
    sheet = Image.new("RGB", (width, top + whole.height + cell * bool(count)), _PAPER)
    sheet.paste(whole, (0, top))
    pen = ImageDraw.Draw(sheet)
    for row, line in enumerate(lines):
        pen.text((8, 7 + 22 * row), line, _INK, font)
    for place, (number, alert) in enumerate(largest[: min(_CLOSE_UPS, width // cell)]):
        x, y = place * cell, top + whole.height + 1
        sheet.paste(close_up(detection, alert.row, alert.column), (x, y))
        pen.text((x + 5, y + 3), str(number), _RING, font, stroke_width=2, stroke_fill=_PAPER)
    stream, notes = BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("source_id", source_id)
    sheet.save(stream, "PNG", compress_level=1, pnginfo=notes)
    return stream.getvalue()
