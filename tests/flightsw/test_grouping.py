import numpy as np
import pytest
import shapely
from affine import Affine
from hypothesis import given, settings
from hypothesis import strategies as st
from rasterio.crs import CRS
from rasterio.features import rasterize
from scipy import ndimage

from emberwatch_flightsw.detection.alerts import Fires, raise_alerts
from emberwatch_flightsw.detection.runs import Runs

from ..imagery import frame_of, ground

pytestmark = pytest.mark.verifies("FSW-11")
DEGREES = Affine(0.00025, 0, 10, 0, -0.00025, 20)


@st.composite
def masks(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    mask = rng.random(rng.integers(1, 30, 2)) < draw(st.sampled_from([0.02, 0.1, 0.4, 0.6, 0.8, 1]))
    mask.flat[rng.integers(mask.size)] = True
    return mask


@given(masks(), st.sampled_from([0, 1, 3]))
def test_groups_are_those_that_scipy_finds(mask, reach):
    runs = Runs.of(np.flatnonzero(mask), mask.shape[1])
    ours = np.repeat(runs.groups(reach), runs.lengths)
    grown = ndimage.maximum_filter(mask, max(reach, 1), mode="constant")
    theirs = ndimage.label(grown, np.ones((3, 3)) if reach else None)[0][mask]
    assert len(set(zip(ours, theirs, strict=True))) == len(set(theirs)) == ours.max() + 1


@settings(max_examples=300)
@given(masks())
def test_outlines_are_valid_and_cover_each_mask_pixel_exactly_once(mask):
    frame = frame_of(ground(mask.shape), CRS.from_epsg(4326), DEGREES)
    pixels = np.flatnonzero(mask)
    alerts = raise_alerts(
        frame, Fires.of(pixels, frame.shape[1]), np.ones(len(pixels), np.float32), "auto", 900
    )
    covers = [rasterize([alert.outline], mask.shape, transform=DEGREES) for alert in alerts]
    assert (sum(covers) == mask).all()
    assert len({alert.id for alert in alerts}) == len(alerts)
    for alert, cover in zip(alerts, covers, strict=True):
        assert alert.outline.is_valid, shapely.is_valid_reason(alert.outline)
        assert (alert.pixels, alert.area_m2, cover[alert.row, alert.column]) == (
            cover.sum(),
            900 * cover.sum(),
            1,
        )
        for part in shapely.get_parts(alert.outline):
            assert part.exterior.is_ccw
            assert not any(hole.is_ccw for hole in part.interiors)
