"""Clouds, with their shadows and the coloured edges that parallax between the bands gives them."""

import numpy as np
from numpy.random import Generator

from .canvas import Canvas
from .chance import fractal, log_uniform
from .planes import shift, strips

OPAQUE = 0.1
"""Cloud that lets through no more of the ground's light than this hides any fire."""
# Water cloud is the mean of real cumulus. Ice absorbs more in bands 6 and 7.
_WATER = np.array([0.62, 0.63, 0.62, 0.64, 0.75, 0.57, 0.44])
_ICE = np.array([0.70, 0.71, 0.70, 0.72, 0.75, 0.28, 0.25])
# The order in which OLI's bands pass over a point, from -1 to 1.
LAG = np.array([-0.67, -1.0, 0.33, 0.0, -0.33, 1.0, 0.67])
# Shadow keeps the blue of the sky and little of the infrared.
_DARKENING = (0.12, 0.18, 0.3, 0.45, 0.7, 0.85, 0.85)


def paint_clouds(rng: Generator, canvas: Canvas, share: float) -> None:
    """Afterwards `share` of the canvas has a clearness under one half."""
    if share <= 0:
        return
    field = fractal(rng, canvas.shape, log_uniform(rng, 40, 400), rng.uniform(1.7, 2.1))
    rank = round((1 - share) * (field.size - 1))
    height = (field - np.partition(field, rank, axis=None)[rank]) / np.float32(log_uniform(rng, 0.15, 0.7))
    opacity = np.clip(height + 0.5, 0, 1)
    tops = np.exp(0.1 * fractal(rng, canvas.shape, 15, 1.6)) * (
        0.75 + 0.35 * np.tanh(np.maximum(height, 0) / 3)
    )
    shadow = np.roll(opacity, tuple(rng.integers(-25, 26, 2)), (0, 1))
    icy = rng.random() ** 3
    spectrum = ((1 - icy) * _WATER + icy * _ICE) * rng.uniform(0.75, 1.3) * canvas.sun
    drift = rng.normal(0, rng.uniform(0.1, 0.8), 2)
    margin = int(abs(drift).max()) + 2
    padded = np.pad(opacity, margin, "edge")
    for rows in strips(canvas.shape):
        around = padded[rows.start : rows.stop + 2 * margin]
        for band in range(-len(canvas.light), 0):
            veil = shift(around, margin, *(drift * LAG[band]).tolist())
            light = canvas.light[band, rows]
            light *= 1 - _DARKENING[band] * shadow[rows]
            light += veil * (np.float32(spectrum[band]) * tops[rows] - light)
    canvas.clearness *= 1 - opacity
