from dataclasses import replace

import numpy as np
import pytest
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st
from rasterio.control import GroundControlPoint
from scipy import ndimage

from emberwatch_datasets.simulation.canvas import cut_frame
from emberwatch_datasets.truth import match
from emberwatch_flightsw import Grid
from emberwatch_flightsw.detection.alerts import Fires, raise_alerts

from ..imagery import UTM, frame_of, ground

pytestmark = pytest.mark.verifies("VER-3")
FRAME = frame_of(ground((40, 40)))
FIRE = np.array([10]), np.array([10])
places = st.lists(st.tuples(st.integers(0, 39), st.integers(0, 39)), min_size=1, max_size=25)


def matched(pixels, fires=(FIRE,), frame=FRAME, change=lambda alerts: alerts, **more):
    mask = np.zeros(frame.shape, bool)
    mask[tuple(np.transpose(pixels))] = True
    flat = np.flatnonzero(mask)
    alerts = raise_alerts(
        frame, Fires.of(flat, frame.shape[1]), np.ones(len(flat), np.float32), "auto", 900.0
    )
    return match(mask, change(alerts), frame.grid, fires, 6, **more)


def test_a_group_that_reaches_a_fire_is_judged_by_its_farthest_pixel():
    result = matched([(10, 10), (10, 13), (10, 16), (30, 30)])
    assert (result.found[0], result.overshoot_px[0], result.strays) == (True, 6, [(30, 30)])
    assert result.overshoot_m[0] == pytest.approx(180, abs=0.2)


@pytest.mark.parametrize(
    ("pixel", "found", "overshoot"), [((11, 11), True, 2**0.5), ((13, 14), False, 5), ((10, 16), False, -1)]
)
def test_only_a_pixel_on_or_beside_a_fire_finds_it(pixel, found, overshoot):
    result = matched([pixel])
    assert (result.found[0], result.overshoot_px[0], len(result.strays)) == (found, overshoot, overshoot < 0)


def test_a_fire_is_not_found_by_an_earlier_false_alarm_or_without_an_alert():
    assert not matched([(10, 10)], before=np.ones(FRAME.shape, bool)).found[0]
    assert not matched([(10, 10)], change=lambda alerts: []).found[0]


def test_an_alert_off_the_mask_is_a_false_alarm():
    assert matched([(10, 10)], change=lambda found: [*found, replace(found[0], row=30)]).strays == [(30, 10)]


def test_metres_are_on_the_ellipsoid_and_not_on_the_map():
    """At 60° north, 0.001° of longitude is 55.80 m and of latitude 111.41 m."""
    frame = frame_of(FRAME.counts, UTM.from_epsg(4326), Affine(0.001, 0, 10, 0, -0.001, 60.0105))
    assert matched([(10, 11)], frame=frame).overshoot_m[0] == pytest.approx(55.80, abs=0.01)
    moved = matched([(10, 10)], frame=frame, change=lambda found: [replace(found[0], latitude=60.002)])
    assert moved.position_m[0] == pytest.approx(222.82, abs=0.02)


@given(places, places)
def test_overshoot_and_strays_agree_with_a_dense_calculation(pixels, burning):
    mask, truth = np.zeros((2, 40, 40), bool)
    mask[tuple(np.transpose(pixels))] = truth[tuple(np.transpose(burning))] = True
    distance = ndimage.distance_transform_edt(~truth)
    groups, count = ndimage.label(ndimage.maximum_filter(mask, 3), np.ones((3, 3)))
    near = np.unique(groups[mask & (distance < 6)])
    result = matched(pixels, [truth.nonzero()])
    assert result.overshoot_px[0] == pytest.approx(distance[mask & np.isin(groups, near)].max(initial=-1))
    assert len(result.strays) == count - len(near)


@pytest.mark.parametrize("by_points", [False, True])
def test_a_piece_of_a_frame_keeps_its_place_on_the_earth(by_points):
    corners = [GroundControlPoint(r, c, 6e5 + 30 * c, 49e5 - 30 * r) for r, c in ((0, 0), (0, 40), (40, 0))]
    frame = replace(FRAME, grid=Grid(UTM, control_points=tuple(corners))) if by_points else FRAME
    piece = cut_frame(frame, slice(5, 20), slice(12, 30))
    np.testing.assert_allclose(piece.grid.lonlat([1.5], [2.5]), FRAME.grid.lonlat([6.5], [14.5]), atol=1e-8)
