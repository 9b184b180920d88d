import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberwatch_flightsw.detection.clutter import look_alikes_per_megapixel, weigh

from ..imagery import counts_of, frame_of, ground

pytestmark = pytest.mark.verifies("FSW-36")
SHAPE = (1575, 2100)


def odds_at(place, others, score_of_others):
    """Of a candidate that the network gives even odds."""
    rows, columns = np.transpose([place, *others])
    pixels, order = np.unique(rows * SHAPE[1] + columns, return_index=True)
    scores = np.where(order == 0, 0.5, score_of_others).astype(np.float32)
    score = weigh(pixels, scores, SHAPE)[order == 0].item()
    return score / (1 - score)


def test_only_rejected_specks_nearby_lower_the_odds():
    city = [(row, column) for row in range(0, 640, 40) for column in range(0, 640, 40)]
    assert odds_at((300, 300), [], 0) == pytest.approx(1.5)
    assert odds_at((300, 300), city, 0) == pytest.approx(1 / 20)
    assert odds_at((300, 300), city, 0.99) == pytest.approx(1.5)
    assert odds_at((300, 1500), city, 0) == pytest.approx(1.5)
    # 24 in a window of 640 × 640 pixels are 58.6 a megapixel.
    assert odds_at((300, 300), city[:24], 0) == pytest.approx(1.5 / (1 + 58.6 / 10), rel=1e-3)


@given(st.integers(0, 2**32), st.integers(1, 700), st.integers(1, 700))
def test_density_is_the_count_in_each_window_and_rounding_cannot_move_it(seed, height, width):
    rng = np.random.default_rng(seed)
    pixels = np.unique(rng.integers(height * width, size=60))
    scores = rng.choice(np.float32([0, 1e-3, 0.9]), len(pixels))
    rows, columns = np.divmod(pixels, width)
    blocks = rows // 8 * 1000 + columns // 8
    rejected = ~np.isin(blocks, blocks[scores > 0])
    density = look_alikes_per_megapixel(pixels, scores, (height, width))
    top, left = (max(along[0] // 128 - 2, 0) * 128 for along in (rows, columns))
    bottom, right = min((rows[0] // 128 + 3) * 128, height), min((columns[0] // 128 + 3) * 128, width)
    inside = (rows >= top) & (rows < bottom) & (columns >= left) & (columns < right)
    area = max((bottom - top) * (right - left), 256**2)
    assert density[0] == pytest.approx(1e6 * len(set(blocks[rejected & inside])) / area)
    nudged = weigh(pixels, scores * np.float32(1 - 2e-6), (height, width))
    np.testing.assert_allclose(nudged, weigh(pixels, scores, (height, width)), atol=1e-4)


def test_a_frame_of_one_very_long_row_is_weighed():
    assert weigh(np.array([5]), np.float32([0.5]), (1, 50_000_000)) == pytest.approx([0.6])


def test_a_plain_fire_among_many_roofs_is_found(detector):
    counts = ground((300, 300), [(150, 150)], strength=1.5)
    counts[:, 10::20, 20::20] = counts_of([0.4, 0.4, 0.4, 0.4, 0.45, 0.6, 0.75])[:, None, None]
    detection = detector.detect(frame_of(counts))
    assert look_alikes_per_megapixel(detection.view.candidates, detection.scores, (300, 300)).min() > 1000
    assert [(alert.row, alert.column) for alert in detection.alerts] == [(150, 150)]
