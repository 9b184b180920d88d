import numpy as np
import pytest
from affine import Affine

from ..imagery import GRASS, NORTH_UP, counts_of, frame_of, ground


def with_band(counts, band, value, rows=slice(None)):
    counts[band - 1, rows] = value
    return frame_of(counts)


DOUBTFUL = {
    "sun down": (lambda fires: frame_of(ground(fires=fires), sun_elevation_deg=-20), "night"),
    "dark": (lambda fires: frame_of(ground(fires=fires, spectrum=GRASS / 300)), "night"),
    "coarse": (
        lambda fires: frame_of(ground(fires=fires), transform=NORTH_UP @ Affine.scale(3)),
        "pixel_size",
    ),
    "fine": (
        lambda fires: frame_of(ground(fires=fires), transform=NORTH_UP @ Affine.scale(1 / 3)),
        "pixel_size",
    ),
    "ETM+": (lambda fires: frame_of(ground(fires=fires), sensor="LANDSAT_7 ETM"), "other_sensor"),
    **{
        f"B{n} zeros": (lambda fires, n=n: with_band(ground(fires=fires), n, 0), "dead_band")
        for n in range(2, 6)
    },
    "B5 stuck": (lambda fires: with_band(ground(fires=fires), 5, 50_000), "dead_band"),
    "B4 saturated": (lambda fires: with_band(ground(fires=fires), 4, 65535), "dead_band"),
    "B7 half gone": (lambda fires: with_band(ground(fires=fires), 7, 0, slice(60, None)), "dead_band"),
}


@pytest.mark.verifies("FSW-6")
@pytest.mark.parametrize(("make", "cause"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_doubtful_frame_is_never_clear_and_its_fires_go_to_review(detector, make, cause):
    empty, burning = detector.detect(make([])), detector.detect(make([(40, 50)]))
    assert (empty.status, [doubt.cause for doubt in empty.doubts], empty.alerts) == (
        "cannot_tell",
        [cause],
        [],
    )
    assert (empty.classes() == 255).all()
    assert burning.status == "cannot_tell"
    assert [(alert.row, alert.column, alert.tier) for alert in burning.alerts] == [(40, 50, "review")]


@pytest.mark.verifies("FSW-7")
@pytest.mark.parametrize("band", [6, 7])
@pytest.mark.parametrize("value", [0, 30_000, 65535, "noise"])
def test_a_dead_infrared_band_is_named_and_raises_no_alert(detector, band, value):
    noise = np.random.default_rng(0).integers(4980, 5020, (96, 128))
    detection = detector.detect(
        with_band(ground(fires=[(40, 50)]), band, noise if value == "noise" else value)
    )
    assert [doubt.detail for doubt in detection.doubts] == [f"band {band} is dead"]
    assert not detection.alerts


@pytest.mark.verifies("FSW-6")
def test_a_frame_of_fill_has_no_data(detector):
    assert [doubt.cause for doubt in detector.detect(frame_of(ground() * 0)).doubts] == ["no_data"]


@pytest.mark.verifies("FSW-8")
def test_a_scene_s_last_corner_is_still_judged(detector):
    counts = np.pad(ground((12, 12), [(6, 6)]), ((0, 0), (0, 900), (0, 900)))
    assert detector.detect(frame_of(counts)).status == "fire"


@pytest.mark.verifies("FSW-8")
@pytest.mark.parametrize(
    "frame",
    [
        with_band(ground(), 1, 0),
        frame_of(ground(spectrum=GRASS / 8), sun_elevation_deg=5),
        frame_of(ground(spectrum=[0.1, 0.08, 0.04, 0.02, 0.008, 0.001, 0.0005])),
        frame_of(np.tile(counts_of(GRASS)[:, None, None], (1, 50, 50))),
    ],
    ids=["band 1 dead", "low sun", "clear ocean", "no texture"],
)
def test_what_the_model_can_judge_is_not_doubted(detector, frame):
    assert detector.detect(frame).status == "clear"
