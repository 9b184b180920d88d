from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch_datasets.monitoring.faults import KINDS, draw_fault
from emberwatch_datasets.monitoring.passes import SHAPE, healthy_pass, paint_large_fire
from emberwatch_datasets.monitoring.recipe import with_facts
from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.imager import Imager
from emberwatch_datasets.simulation.scenes import synthetic_canvas
from emberwatch_datasets.simulation.table import Clouds, Land, Season, Time
from emberwatch_flightsw import Detector, EmberwatchError, Reason, Watch
from emberwatch_flightsw.models import SHIPPED_MODEL
from emberwatch_flightsw.monitor.reliability import State

from ..imagery import frame_of, ground


def summer(rng, land, imager, shape=SHAPE):
    return synthetic_canvas(rng, Conditions(land, Clouds.LOW, Time.MIDDAY, Season.SUMMER), imager, shape)


@pytest.fixture(scope="module")
def frames():
    """Farmland with one plain fire in each frame."""
    rng = np.random.default_rng(0)
    imager, frames = Imager.draw(rng), []
    for _ in range(40):
        frames.append(summer(rng, Land.AGRICULTURAL, imager).record(rng))
        frames[-1].counts[:, :11, :11] = ground((11, 11), [(5, 5)])
    return frames


@pytest.fixture(scope="module")
def episode(frames):
    """Band 3 is out of register from frame 12 to frame 17."""
    shifted = [replace(frame, counts=frame.counts.copy()) for frame in frames[12:18]]
    for frame in shifted:
        frame.counts[2] = np.roll(frame.counts[2], 2, axis=1)
    return frames[:12] + shifted + frames[18:]


def outcomes(watch, frames):
    return [(detection.alerts, detection.reliability) for detection in map(watch.detect, frames)]


@pytest.mark.verifies("FSW-56", "FSW-55")
def test_a_fault_is_one_event_that_holds_every_alert_for_review_until_it_is_over(detector, episode):
    seen = outcomes(Watch(detector), episode)
    anomalies = [reliability.anomaly for _, reliability in seen]
    ((start, event),) = [(at, anomaly) for at, anomaly in enumerate(anomalies) if anomaly and anomaly.new]
    assert (12 <= start <= 14, event.band, event.score > 1) == (True, 3, True)
    end = anomalies.index(None, start)
    assert end > 18
    reasons = [alerts[0].reasons for alerts, _ in seen]
    assert reasons == [0] * start + [Reason.IMAGER_ANOMALY] * (end - start) + [Reason.RECOVERING] * 2 + [
        0
    ] * (38 - end)
    assert [alerts[0].tier == "review" for alerts, _ in seen] == list(map(bool, reasons))
    assert [reliability.state is State.NO_CONFIDENCE for _, reliability in seen] == list(map(bool, reasons))


@pytest.mark.verifies("FSW-35")
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_fault_is_caught_and_its_band_named(detector, frames, kind):
    """A few runs; `evaluate` measures the rates."""
    outcomes(before := Watch(detector), frames[:10])
    named = 0
    for seed in range(8):
        fault, watch = draw_fault(np.random.default_rng(seed), kind, SHAPE), Watch(detector, before.memory())
        struck = (fault.strike(frame, age) for age, frame in enumerate(frames[10:20], 1))
        event = next(filter(None, (watch.detect(frame).reliability.anomaly for frame in struck)), None)
        named += bool(event and event.band in fault.bands)
    assert named >= 6


@pytest.mark.verifies("FSW-35")
def test_healthy_passes_raise_hardly_an_event(detector):
    watch, rng = Watch(detector), np.random.default_rng(1)
    seen = outcomes(watch, (frame for _ in range(10) for frame in healthy_pass(rng, 40)))
    assert sum(bool(reliability.anomaly and reliability.anomaly.new) for _, reliability in seen) <= 1


@pytest.mark.verifies("FSW-56")
def test_a_new_landscape_or_a_large_fire_is_no_fault(detector):
    rng, watch = np.random.default_rng(2), Watch(detector)
    imager, burning_pixels = Imager.draw(rng), 0
    for land in Land:
        for turn in range(12):
            canvas = summer(rng, land, imager)
            if turn > 5 and land is not Land.SEA:
                paint_large_fire(rng, canvas)
            detection = watch.detect(canvas.record(rng))
            burning_pixels = max(burning_pixels, detection.mask.sum())
            assert detection.reliability.anomaly is None
    assert burning_pixels > 2000


@pytest.mark.verifies("FSW-56")
def test_a_few_dozen_hot_pixels_in_band_7_of_a_large_frame_are_caught(detector):
    rng = np.random.default_rng(3)
    frame = summer(rng, Land.GRASSLAND, Imager.draw(rng), (900, 900)).record(rng)
    assert not outcomes(watch := Watch(detector), [frame] * 3)[-1][1].anomaly
    frame.counts[-1].put(rng.integers(900 * 900, size=40), 60_000)
    assert outcomes(watch, [frame] * 3)[-1][1].anomaly.band == 7


@pytest.mark.verifies("FSW-56")
def test_frames_that_show_nothing_neither_start_nor_end_an_anomaly(detector, episode):
    blind = [
        frame_of(ground() * 0),
        frame_of(ground() // 3, sun_elevation_deg=-9),
        frame_of(ground((9, 400))),
    ] * 5
    watch = Watch(detector)
    assert not any(reliability.anomaly for _, reliability in outcomes(watch, episode[:12] + blind))
    outcomes(watch, episode[12:18])
    assert {reliability.anomaly.new for _, reliability in outcomes(watch, blind)} == {False}


@pytest.mark.verifies("FSW-57")
def test_a_restart_or_an_update_after_any_frame_changes_nothing(detector, episode):
    memory, seen, updated = b"", [], Detector("cpu")
    for frame in episode:
        watch = Watch(detector, memory)
        watch.detector = updated
        seen += outcomes(watch, [frame])
        memory = watch.memory()
        assert len(memory) < 4000
    assert seen == outcomes(Watch(detector), episode)


@pytest.mark.verifies("FSW-57")
def test_an_update_with_a_damaged_health_model_leaves_the_old_detector(detector, tmp_path):
    (tmp_path / "m.onnx").write_bytes(
        with_facts(SHIPPED_MODEL.read_bytes(), {"health": "x", "health_x": "AAAA"})
    )
    watch = Watch(detector)
    with pytest.raises(EmberwatchError, match="not a usable model"):
        watch.detector = Detector("cpu", tmp_path / "m.onnx")
    assert watch.detector is detector


@pytest.mark.verifies("FSW-57")
@settings(max_examples=25)
@given(st.integers(1, 320), st.booleans())
def test_damaged_memory_is_refused(detector, frames, place, cut):
    outcomes(watch := Watch(detector), frames[:1])
    memory = bytearray(watch.memory())
    memory[place] ^= 4
    with pytest.raises(EmberwatchError, match="memory is damaged"):
        Watch(detector, bytes(memory[:place] if cut else memory))
