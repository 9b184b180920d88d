"""What the health models see of the last frames' telemetry: where it stands, and where it is heading."""

import numpy as np

from ..arrays import Scores
from .telemetry import STATISTICS

WINDOW_FRAMES, RECENT_FRAMES = 10, 3
_NAMES = list(STATISTICS)
_GROUPS, _PATTERN = slice(_NAMES.index("texture")), slice(_NAMES.index("own"), _NAMES.index("grain"))
TRENDED = _NAMES[: _NAMES.index("own")]
_LIT = slice(_NAMES.index("middle"), _NAMES.index("texture"))
_LAGS = np.subtract.outer(*[np.arange(WINDOW_FRAMES, dtype=np.float32)] * 2)
_ALIKE = 0.1  # the root mean square difference under which two frames are of much the same ground and sky


def summarise(windows: Scores) -> Scores:
    """From (window, frame, statistic, band), oldest frame first, to (window, feature, band).

    The features are each statistic's recent mean, the trends of those in `TRENDED`, and last the trend that
    the brighter groups share, as they would if a gain were drifting.

    A trend rests most on pairs of frames that look alike in ways that no gain changes, so that a new
    landscape gives little.
    """
    spectra = windows[:, :, _GROUPS]
    contrasts = spectra - spectra.sum(axis=2, keepdims=True) / spectra.shape[2]
    looks = np.concatenate([contrasts, 0.7 * windows[:, :, _PATTERN]], axis=2).reshape(
        len(windows), WINDOW_FRAMES, -1
    )
    apart = looks[:, :, None] - looks[:, None]
    likeness = 1 / (1 + np.vecdot(apart, apart) / (looks.shape[2] * _ALIKE**2))
    weights = (likeness * likeness * _LAGS).sum(axis=2)
    # Dividing by the root gives a slope in units of its own error, which is large where no frames are alike.
    weights /= np.sqrt(weights @ _LAGS[:, :1] * WINDOW_FRAMES) + 1e-6
    trends = np.einsum("wf,wfsb->wsb", weights, windows[:, :, : len(TRENDED)])
    gain = trends[:, _LIT].sum(axis=1, keepdims=True) / (_LIT.stop - _LIT.start)
    return np.concatenate([windows[:, -RECENT_FRAMES:].sum(axis=1) / RECENT_FRAMES, trends, gain], axis=1)
