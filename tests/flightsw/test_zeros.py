"""A count of 0 is either the heart of a fire or no data."""

import numpy as np
import pytest

from emberwatch_flightsw import read_frame

from ..imagery import counts_of, frame_of, ground, write_raster


def with_folded_core(width, bands, top=30):
    counts = ground((160, 160))
    counts[5:, max(top - 1, 0) : top + width + 1, 29 : 31 + width] = counts_of([[[0.35]], [[0.95]]])
    core = np.s_[top : top + width, 30 : 30 + width]
    counts[5:, *core] = 65535
    counts[bands, *core] = 0
    return counts, core


@pytest.mark.verifies("FSW-14")
@pytest.mark.parametrize("nodata", [None, 0])
@pytest.mark.parametrize("bands", [[5], [6], [5, 6]], ids=["B6", "B7", "both"])
@pytest.mark.parametrize("width", [1, 5, 100])
@pytest.mark.parametrize("top", [0, 30], ids=["at the border", "inside"])
def test_zeros_that_touch_heat_are_fire_however_wide(tmp_path, detector, nodata, bands, width, top):
    counts, core = with_folded_core(width, bands, top)
    detection = detector.detect(read_frame(write_raster(tmp_path / "f.tif", counts, nodata=nodata)))
    assert detection.mask[core].all()
    assert not (detection.classes() == 255).any()
    assert (detection.status, len(detection.alerts)) == ("fire", 1)


@pytest.mark.verifies("FSW-14")
def test_saturation_is_fire_even_where_it_is_tagged_as_nodata(tmp_path, detector):
    counts, core = with_folded_core(9, [])
    assert (
        detector.detect(read_frame(write_raster(tmp_path / "f.tif", counts, nodata=65535))).mask[core].all()
    )


@pytest.mark.verifies("FSW-15")
@pytest.mark.parametrize("bands", [[5], [6], [5, 6], [4], [3]])
def test_zeros_in_cold_ground_are_no_data(detector, bands):
    counts = ground()
    counts[bands, 30:36, 30:36] = 0
    detection = detector.detect(frame_of(counts))
    assert detection.status == "clear"
    assert ((detection.classes() == 255) == (counts == 0).any(axis=0)).all()


@pytest.mark.verifies("FSW-15")
def test_zeros_that_join_the_fill_are_no_data_and_the_fire_beside_them_is_still_found(detector):
    counts, core = with_folded_core(8, [5, 6])
    counts[:, :, :30] = 0
    detection = detector.detect(frame_of(counts))
    assert (detection.classes()[core] == 255).all()
    assert not detection.mask[core].any()
    assert detection.alerts


@pytest.mark.verifies("FSW-15")
def test_a_dropped_line_through_a_fire_does_not_catch_fire(detector):
    counts = ground(fires=[(40, 50), (41, 50)])
    counts[6, 42] = 0
    detection = detector.detect(frame_of(counts))
    assert detection.alerts
    assert (detection.classes()[42] == 255).all()


@pytest.mark.verifies("FSW-15")
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(
    "spectrum", [[0.11, 0.09, 0.08, 0.07, 0.24, 0.19, 0.11], [0.18, 0.2, 0.27, 0.38, 0.48, 0.62, 0.58]]
)
def test_bands_that_end_at_different_pixels_are_no_data_and_never_fire(detector, seed, spectrum):
    counts = ground(spectrum=spectrum)
    rows, columns = np.indices(counts.shape[1:])
    for band, end in enumerate(np.random.default_rng(seed).integers(20, 27, 7)):
        counts[band][columns < end + rows / 4] = 0
    detection = detector.detect(frame_of(counts))
    assert detection.status == "clear"
    assert ((detection.classes() == 255) == (counts[1:] == 0).any(axis=0)).all()
