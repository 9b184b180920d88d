import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberwatch_datasets.corpus import read_corpus
from emberwatch_datasets.monitoring.recipe import with_facts
from emberwatch_flightsw import Detector, EmberwatchError, Reason, Reliability, Watch
from emberwatch_flightsw.models import SHIPPED_MODEL
from emberwatch_flightsw.monitor.reasons import in_words
from emberwatch_flightsw.monitor.reliability import LEAST_COVERAGE, Hysteresis, State, best_state
from emberwatch_flightsw.monitor.uncertainty import MOST_SAMPLED, Peaks, Uncertainty

from ..imagery import frame_of, ground, write_raster

PURPLE = np.array([0.2, 0.2, 0.05, 0.3, 0.03, 0.2, 0.1])  # no ground on Earth


def ramp(strengths, **options):
    return frame_of(np.hstack([ground((20, 40), [(10, 20)], strength=s, **options) for s in strengths]))


@pytest.fixture(scope="module")
def faintest(detector):
    """The strength of a fire that only just raises an alert."""
    return next(s for s in np.geomspace(0.03, 2, 300) if detector.detect(ramp([s])).alerts)


def model_with(tmp_path, **facts):
    (tmp_path / "m.onnx").write_bytes(with_facts(SHIPPED_MODEL.read_bytes(), facts))
    return tmp_path / "m.onnx"


@pytest.mark.verifies("FSW-50")
def test_a_plain_fire_on_familiar_ground_is_auto(detector):
    detection = detector.detect(frame_of(ground(fires=[(40, 50)])))
    assert [(alert.tier, alert.reasons) for alert in detection.alerts] == [("auto", 0)]
    assert detection.reliability.state is State.CONFIDENT
    assert detection.reliability.expected_detection_rate > 0.95


@pytest.mark.verifies("FSW-51")
def test_an_uncertain_fire_goes_to_review_and_its_certain_neighbour_does_not(detector, faintest):
    alerts = detector.detect(ramp([1.02 * faintest, 3])).alerts
    assert [(alert.tier, alert.reasons) for alert in alerts] == [("review", Reason.UNCERTAIN), ("auto", 0)]


@pytest.mark.verifies("FSW-51")
def test_a_frame_of_mostly_uncertain_fires_loses_reliability(detector, faintest):
    detection = detector.detect(ramp([1.05 * faintest] * 30 + [3]))
    assert detection.reliability.state is State.NO_CONFIDENCE
    assert detection.alerts[-1].reasons == Reason.UNCERTAIN_FRAME


@pytest.mark.verifies("FSW-51")
def test_the_monitor_changes_no_pixel_and_removes_no_alert(detector, faintest, tmp_path):
    frame = ramp(np.geomspace(faintest, 3, 12))
    usual = detector.detect(frame)
    harsh = Detector("cpu", model_with(tmp_path, sampling_dropout=0.97, sure_score=1)).detect(frame)
    assert [alert.tier for alert in usual.alerts] != [alert.tier for alert in harsh.alerts]
    assert (harsh.mask == usual.mask).all()
    bare = [[replace(a, tier="auto", reasons=0) for a in detection.alerts] for detection in (usual, harsh)]
    assert bare[0] == bare[1]


@pytest.mark.verifies("FSW-51")
def test_every_reason_fits_a_byte_and_has_words_of_its_own():
    assert sum(Reason) < 256
    assert len({in_words(reason) for reason in Reason} - {""}) == len(Reason)
    assert in_words(0) == ""


@pytest.mark.verifies("FSW-51", "FSW-53")
def test_the_geojson_gives_reasons_and_the_frame_s_reliability(emberwatch, faintest, tmp_path):
    counts = ramp([1.02 * faintest] + [3] * (MOST_SAMPLED + 1)).counts
    result = emberwatch("detect", write_raster(tmp_path / "f.tif", counts), "--out", tmp_path)
    assert "1 for review" in result.stdout
    collection = json.loads((tmp_path / "f.alerts.geojson").read_text())
    reasons = [feature["properties"]["reason"] for feature in collection["features"]]
    assert reasons == [in_words(Reason.UNCERTAIN)] + [None] * (MOST_SAMPLED + 1)
    assert collection["reliability"]["fires_judged_without_sampling"] == 2
    assert collection["reliability"]["state"] == "confident"


@pytest.mark.verifies("FSW-52")
@pytest.mark.parametrize("sun_deg", [None, 2])
def test_a_weaker_candidate_is_a_marker_whatever_the_reliability(detector, tmp_path, faintest, sun_deg):
    frame = replace(ramp([1.02 * faintest]), sun_elevation_deg=sun_deg)
    (alert,) = detector.detect(frame).alerts
    detection = Detector("cpu", model_with(tmp_path, fire_threshold=(1 + alert.confidence) / 2)).detect(frame)
    assert (detection.reliability.state is State.NO_CONFIDENCE) == bool(sun_deg)
    assert not detection.alerts
    assert [(marker.tier, marker.reasons, marker.row) for marker in detection.markers] == [("marker", 0, 10)]


@pytest.mark.verifies("FSW-53")
def test_certain_means_three_deviations_clear_and_the_unsampled_go_by_score():
    scores = np.float32([0.9, 0.8, 0.94, 0.96])
    peaks = Peaks(np.arange(4), scores, scores)
    uncertainty = Uncertainty(peaks, np.array([1, 0]), np.array([0.8, 0.9]), np.array([0.099, 0.134]))
    assert uncertainty.certain(0.5, sure_score=0.95).tolist() == [False, True, False, True]


@pytest.mark.verifies("FSW-53")
@given(st.lists(st.floats(1.02, 3), min_size=1, max_size=14))
def test_the_weakest_are_sampled_and_always_alike(detector, faintest, factors):
    frame = ramp(np.multiply(factors, faintest))
    detection, again = detector.detect(frame), detector.detect(frame)
    uncertainty, scores = detection.uncertainty, detection.uncertainty.peaks.scores
    assert scores[uncertainty.sampled].tolist() == sorted(scores)[:MOST_SAMPLED]
    assert detection.reliability.unsampled == max(len(detection.alerts) - MOST_SAMPLED, 0)
    assert (detection.alerts, detection.reliability) == (again.alerts, again.reliability)
    assert (uncertainty.deviations == Detector("cpu").detect(frame).uncertainty.deviations).all()


@pytest.mark.verifies("FSW-53")
def test_an_unsampled_fire_with_a_weak_score_says_so(detector, faintest):
    alerts = detector.detect(ramp([1.05 * faintest] * (MOST_SAMPLED + 1) + [3] * 9)).alerts
    weak = sorted(alert.reasons for alert in alerts if alert.reasons)
    assert weak == [Reason.UNCERTAIN] * MOST_SAMPLED + [Reason.WEAK_SCORE]


@pytest.mark.verifies("FSW-53")
def test_both_the_noise_and_the_dropout_move_a_score(detector, faintest, tmp_path):
    frame = ramp([2 * faintest])
    noise_alone = Detector("cpu", model_with(tmp_path, sampling_dropout=0)).detect(frame).uncertainty
    assert 0 < noise_alone.deviations[0] < detector.detect(frame).uncertainty.deviations[0]


@pytest.mark.verifies("FSW-53")
def test_a_wide_folded_core_is_sampled_at_its_rim(detector):
    counts = ground(fires=[(row, column) for row in range(30, 60) for column in range(30, 60)])
    counts[-2:, 32:58, 32:58] = 0
    assert [alert.tier for alert in detector.detect(frame_of(counts)).alerts] == ["auto"]


@pytest.mark.verifies("FSW-54")
def test_strange_ground_loses_reliability_and_gets_no_detection_rate(detector):
    detection = detector.detect(frame_of(ground(fires=[(40, 50)], spectrum=PURPLE)))
    assert (detection.status, detection.reliability.state) == ("fire", State.NO_CONFIDENCE)
    assert detection.reliability.expected_detection_rate is None
    assert Reason.LOW_COVERAGE in detection.alerts[0].reasons


@pytest.mark.verifies("FSW-54")
@given(st.integers(0, 10**6), st.none() | st.floats(-90, 90), st.sampled_from([1, 40, 6000, 65536]))
def test_any_frame_gets_a_coverage_or_has_no_data(detector, seed, sun_deg, highest):
    counts = np.random.default_rng(seed).integers(highest, size=(6, 33, 40)).astype(np.uint16)
    reliability = Watch(detector).detect(frame_of(counts, sun_elevation_deg=sun_deg)).reliability
    assert reliability.coverage is None if highest == 1 else 0 <= reliability.coverage <= 1


@pytest.mark.verifies("FSW-54", "FSW-56")
def test_real_frames_are_covered_and_raise_no_imager_event(detector, corpus):
    for crop in read_corpus(corpus, "train"):
        watch = Watch(detector)
        states = {watch.detect(crop.frame).reliability.state for _ in range(11)}
        assert State.NO_CONFIDENCE not in states, crop.name


def frame_with(uncertainty, coverage):
    return Reliability(best_state(uncertainty, coverage), Reason(0), uncertainty, coverage, None, 0)


def states_after(frames):
    held = Hysteresis()
    return [(held := held.after(frame_with(*frame))).state for frame in frames]


@pytest.mark.verifies("FSW-55")
def test_trust_returns_only_after_three_frames_well_inside_the_limits():
    limit = LEAST_COVERAGE[State.UNCERTAIN]
    good, edge, bad = (0, 0.5), (0, 1.1 * limit), (0, 0.9 * limit)
    assert states_after([good, edge, bad, edge, edge, edge, edge]) == [0, 1, 2, 2, 2, 2, 2]
    assert states_after([bad, good, good, edge, good, good, good]) == [2, 2, 2, 2, 2, 2, 0]
    assert states_after([(0.8, 0.5), good, (0.5, 0.5), good, good, good, good]) == [2, 2, 2, 1, 1, 1, 0]


@pytest.mark.verifies("FSW-55")
@given(st.lists(st.tuples(st.sampled_from([0, 0.2, 0.5, 0.7, 0.9]), st.sampled_from([None, 0, 0.005, 0.5]))))
def test_the_state_is_never_better_than_any_of_the_last_three_frames(frames):
    for at, state in enumerate(states_after(frames)):
        assert state >= max(best_state(*frame) for frame in frames[max(at - 2, 0) : at + 1])


def bare_model(tmp_path, dropout_inputs=True):
    model = onnx.load(SHIPPED_MODEL)
    needed = ("emberwatch_format", "halo", "fire_threshold", "marker_threshold")
    onnx.helper.set_model_props(model, {f.key: f.value for f in model.metadata_props if f.key in needed})
    if not dropout_inputs:
        del model.graph.input[1:]
    onnx.save(model, tmp_path / "bare.onnx")
    return tmp_path / "bare.onnx"


@pytest.mark.verifies("FSW-58")
@pytest.mark.parametrize("dropout_inputs", [True, False])
def test_a_file_with_only_a_network_still_routes_and_watches_the_imager(tmp_path, dropout_inputs):
    watch, counts = Watch(Detector("cpu", bare_model(tmp_path, dropout_inputs))), ground(fires=[(40, 50)])
    detection = watch.detect(frame_of(counts))
    assert ([alert.tier for alert in detection.alerts], detection.reliability.coverage) == (["auto"], None)
    counts[3] = 20_000
    assert [watch.detect(frame_of(counts)).reliability.anomaly for _ in range(3)][-1].band == 4


@pytest.mark.verifies("FSW-58")
@pytest.mark.parametrize(
    "facts",
    [
        {"coverage": "{}"},
        {"coverage": "["},
        {"sampling_dropout": 1},
        {"sure_score": "nan"},
        {"health": "other"},
    ],
    ids=str,
)
def test_a_file_whose_monitor_is_damaged_is_refused(tmp_path, facts):
    with pytest.raises(EmberwatchError, match=r"m\.onnx: not a usable model"):
        Watch(Detector("cpu", model_with(tmp_path, **facts)))


@pytest.mark.verifies("FSW-24")
@pytest.mark.parametrize(
    ("name", "heavy"),
    [("Reason", {"numpy"}), ("Reliability", {"numpy"}), ("Watch", {"scipy", "torch", "onnx"})],
)
def test_the_monitor_loads_no_more_than_it_needs(name, heavy):
    script = f"import sys; from emberwatch_flightsw import {name}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert heavy.isdisjoint(loaded.stdout.split())
