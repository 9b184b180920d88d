import json
from copy import deepcopy
from importlib.util import find_spec

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberwatch_datasets.corpus import read_corpus
from emberwatch_datasets.monitoring import study
from emberwatch_datasets.monitoring.calibration import choose_dropout
from emberwatch_datasets.monitoring.density import fit_coverage
from emberwatch_datasets.monitoring.faults import KINDS, draw_fault
from emberwatch_datasets.monitoring.health_fit import Fold, choose, choosing_runs, fit_health
from emberwatch_datasets.monitoring.health_study import ORBIT, Caught, Quiet, Record
from emberwatch_datasets.monitoring.recipe import with_facts
from emberwatch_datasets.monitoring.routing_study import Forecast, Routed, RoutingStudy, study_routing
from emberwatch_datasets.monitoring.runs import Run
from emberwatch_datasets.monitoring.scoring import BIGAN, BY_BAND, MODELS, PLAIN, Healthy, export_health
from emberwatch_datasets.monitoring.trials import SOURCES, burn, draw_scene, false_alarms
from emberwatch_flightsw import Detector, Watch
from emberwatch_flightsw.models import SHIPPED_MODEL
from emberwatch_flightsw.monitor.covariates import COVARIATES
from emberwatch_flightsw.monitor.coverage import CoverageModel
from emberwatch_flightsw.monitor.health import HealthModel, unpack
from emberwatch_flightsw.sensor import to_reflectance
from emberwatch_requirements import load_requirements

from ..imagery import frame_of, ground

needs_torch = pytest.mark.skipif(find_spec("torch") is None, reason="absent: the train extra")
SUMMARY = (20, 6)


def no_progress(name, steps):
    return lambda: None


@pytest.mark.verifies("DATA-20")
@needs_torch
def test_train_refits_the_monitor_of_a_given_network_and_leaves_the_network(
    emberwatch, small_corpus, tmp_path
):
    (small_corpus / "test.tif").unlink()
    options = "--corpus", small_corpus, "--network", SHIPPED_MODEL, "--scenes", 30
    assert emberwatch("train", *options, "--out", tmp_path / "m.onnx").exit_code == 0
    assert onnx.load(tmp_path / "m.onnx").graph == onnx.load(SHIPPED_MODEL).graph
    refitted, shipped = Detector("cpu", tmp_path / "m.onnx"), Detector("cpu")
    for key in ("coverage", *(f"health_{name}" for name in MODELS)):
        assert refitted.network.facts[key] != shipped.network.facts[key]
    assert refitted.network.training_scenes == shipped.network.training_scenes | {"train.tif"}
    assert Watch(refitted).detect(frame_of(ground(fires=[(40, 50)]))).status == "fire"


@pytest.mark.verifies("DATA-20")
def test_the_shipped_file_has_the_monitor_s_models_at_full_size(detector):
    facts = detector.network.facts
    assert (float(facts["monitor_effort"]), int(facts["monitor_seed"])) == (1, 0)
    assert facts["health"] in MODELS


@pytest.mark.verifies("DATA-21")
def test_coverage_ranks_by_density_and_each_condition_has_its_own_rate():
    rng = np.random.default_rng(0)
    easy = rng.random(3000) < 0.5
    scenes = rng.normal(size=(3000, len(COVARIATES))) + 10 * easy[:, None]
    fitted = fit_coverage(rng, scenes[:2000], scenes[:2000], np.full(2000, 50), np.where(easy[:2000], 49, 30))
    model = CoverageModel.from_json(fitted.to_json())
    coverage, rate = np.transpose([model.assess(scene) for scene in scenes[2000:]])
    assert np.quantile(coverage, [0.1, 0.5, 0.9]) == pytest.approx([0.1, 0.5, 0.9], abs=0.06)
    assert (rate[easy[2000:]].mean(), rate[~easy[2000:]].mean()) == pytest.approx((0.98, 0.6), abs=0.01)
    assert model.assess(np.resize([5.0, -5.0], len(COVARIATES)))[0] == 0


@pytest.mark.verifies("DATA-21")
@pytest.mark.parametrize(
    ("fires", "alarms", "chosen"),
    [
        ([100, 99, 99, 80], [60, 5, 0, 0], 1),
        ([100, 99, 99, 80], [60, 50, 40, 0], 2),
        ([100, 90, 99, 99], [60, 50, 5, 0], 0),
        ([90, 80, 70, 60], [60, 5, 0, 0], 0),
    ],
)
def test_the_dropout_is_the_least_that_doubts_enough_and_never_too_costly(fires, alarms, chosen):
    assert choose_dropout(*(np.arange(100)[:, None] < certain for certain in (fires, alarms))) == chosen


@pytest.mark.verifies("DATA-22")
@given(st.sampled_from(KINDS), st.integers(0, 10**6))
def test_a_fault_strikes_only_its_bands_as_its_name_says(kind, seed):
    frame = frame_of(ground((256, 256)))
    fault = draw_fault(np.random.default_rng(seed), kind, frame.shape)
    early, late = (to_reflectance(fault.strike(frame, age).counts) for age in (1, 5))
    healthy, band = to_reflectance(frame.counts), fault.bands[0] - 1
    assert set((late != healthy).any(axis=(1, 2)).nonzero()[0] + 1) == set(fault.bands)
    was, first, now = healthy[band], early[band], late[band]
    gains = now / was
    holds = {
        "dead": lambda: now.max() < 0.002,
        "stuck": lambda: np.ptp(now[:, :128]) == 0,
        "drifting": lambda: abs(now - was).mean() > 3 * abs(first - was).mean(),
        "striped": lambda: gains.std() > 0.07 and min(gains.std(axis=axis).max() for axis in (0, 1)) < 0.001,
        "swapped": lambda: (now == healthy[fault.bands[1] - 1]).all(),
        "misregistered": lambda: (
            abs(now.mean() / was.mean() - 1) < 0.001 and np.corrcoef(now.flat, was.flat)[0, 1] < 0.9
        ),
        "hot pixels": lambda: (
            (now == first).all() and 0 < (now > was + 0.39).sum() == (now != was).sum() < 400
        ),
    }
    assert holds[kind]()


@pytest.mark.verifies("DATA-24")
def test_the_plain_baseline_is_the_mahalanobis_distance():
    rng = np.random.default_rng(0)
    summaries = (rng.normal(size=(2000, 120)) @ rng.normal(size=(120, 120))).astype(np.float32)
    healthy = Healthy.of(summaries.reshape(-1, *SUMMARY))
    covariance = np.cov(summaries.T, bias=True) + np.diag((healthy.slack * healthy.spread) ** 2)
    offsets = summaries[:5] - summaries.mean(axis=0)
    distances = np.sqrt((offsets * np.linalg.solve(covariance, offsets.T).T).sum(axis=1))
    scores, _ = HealthModel(export_health(healthy, np.array([2.0]))).run(summaries[:5].reshape(-1, *SUMMARY))
    np.testing.assert_allclose(scores, distances / 2, rtol=1e-3)


@pytest.mark.verifies("DATA-24")
@pytest.mark.parametrize("name", [PLAIN, BY_BAND, pytest.param(BIGAN, marks=needs_torch)])
def test_a_model_s_limit_admits_unseen_healthy_and_real_windows_but_no_fault(name):
    def windows(count):
        return rng.normal(size=(count, *SUMMARY)).astype(np.float32)

    rng = np.random.default_rng(0)
    odd, faulty = windows(1), windows(1)
    odd[0, 2, 1], faulty[0, 2, 3] = 12, 40
    folds = [Fold([windows(20) for _ in range(30)], [], [odd] * (fold == 0)) for fold in range(4)]
    model = HealthModel(fit_health(name, folds, 0, 0.05))
    assert (model.run(windows(1000))[0] > 1).mean() < 0.01
    assert 0.8 < model.run(odd)[0] < 1 < model.run(faulty)[0]
    assert model.run(faulty)[1].argmax() == 3


@pytest.mark.verifies("DATA-24")
@pytest.mark.parametrize("best", MODELS)
def test_the_model_that_catches_most_flies(detector, best):
    blind = export_health(Healthy.of(np.zeros((2, *SUMMARY), np.float32)), np.array([1e9]))
    models = dict.fromkeys(MODELS, blind) | {best: unpack(detector.network.facts[f"health_{BY_BAND}"])}
    assert choose(models, choosing_runs([0], 0.01)) == best


@pytest.mark.verifies("DATA-23")
def test_decimation_keeps_the_fault_s_onset():
    run = Run((2,), list(range(-9, 1)), list(range(1, 11))).decimated(4)
    assert (run.before, run.after) == ([-8, -4, 0], [4, 8])


PASSING = study.MonitorStudy(
    RoutingStudy(
        {"simulated": Routed(1000, 950), "injected": Routed(1000, 950)},
        {"one": Routed(100, 40), "other": Routed(100, 0)},
        Routed(),
        {"all": Forecast(100, 0, 1000, 970, 989.0)},
        {},
    ),
    {PLAIN: Record(), BIGAN: Record(faults={kind: Caught(100, 95) for kind in KINDS})},
    BIGAN,
)
PASSING.health[BIGAN].healthy[ORBIT] = Quiet(5000, 5)


@pytest.mark.verifies("DATA-23")
@pytest.mark.parametrize(
    ("tally", "field", "words"),
    [
        (lambda s: s.routing.fires["simulated"], "auto", "simulated in-scope"),
        (lambda s: s.routing.fires["injected"], "auto", "injected in-scope"),
        (lambda s: s.routing.false_alarms["one"], "count", "false alarms"),
        (lambda s: s.routing.forecasts["all"], "found", "Detection rates"),
        (lambda s: s.health[BIGAN].faults["striped"], "in_time", "striped"),
        (lambda s: s.health[BIGAN].healthy[ORBIT], "frames", "healthy frames"),
    ],
)
def test_each_check_stops_passing_just_past_its_limit(tally, field, words):
    assert {check.met for check in PASSING.checks} == {True}
    spoilt = deepcopy(PASSING)
    setattr(tally(spoilt), field, getattr(tally(spoilt), field) - 2)
    ((check, met),) = [(check.target, check.met) for check in spoilt.checks if not check.met]
    assert words in check
    assert met is (None if field == "count" else False)  # under 200 false alarms are no evidence


@pytest.mark.verifies("DATA-23")
def test_the_checks_hold_the_requirements_own_limits():
    routing, health = (" ".join(load_requirements().items[id].text.split()) for id in ("FSW-34", "FSW-35"))
    assert f"{study.LEAST_REVIEWED:.0%} of false" in routing
    assert f"{study.LEAST_AUTO:.0%} of true" in routing
    assert f"{study.WITHIN_FRAMES} frames in {study.LEAST_CAUGHT:.0%}" in health
    assert f"one false event in {1 / study.MOST_EVENTS_PER_FRAME:,.0f}" in health


@pytest.mark.verifies("DATA-23")
def test_the_study_sees_a_monitor_that_doubts_everything(small_corpus, tmp_path):
    (tmp_path / "m.onnx").write_bytes(with_facts(SHIPPED_MODEL.read_bytes(), {"sampling_dropout": 0.97}))
    harsh = Detector("cpu", tmp_path / "m.onnx")
    fires = study_routing(harsh, read_corpus(small_corpus, "test"), [0], 0.004, no_progress).fires[
        "simulated"
    ]
    assert fires.auto < 0.8 * fires.count


@pytest.mark.verifies("DATA-23")
def test_evaluate_reports_the_monitor(emberwatch, small_corpus, tmp_path):
    emberwatch(
        "evaluate", "--corpus", small_corpus, "--out", tmp_path, "--rounds", 1, "--monitor-effort", 0.015
    )
    report = json.loads((tmp_path / "report.json").read_text())
    fires = report["monitor"]["routing"]["fires"]["simulated"]
    curve = dict(zip(report["monitor"]["deviations"], fires["auto_by_deviations"], strict=True))
    assert curve[3] == fires["auto"] > 0
    assert list(curve.values()) == sorted(curve.values(), reverse=True)
    assert list(report["monitor"]["health"]) == list(MODELS)
    met = {check["target"]: check["met"] for check in report["checks"]}
    assert {met[check.target] for check in PASSING.checks} == {None}
    assert "Decimated telemetry" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.verifies("FSW-34")
def test_true_fires_stay_auto_and_most_false_alarms_do_not(detector):
    """A small sample, so the share of false alarms has room; `evaluate` holds it to the requirement."""
    rngs = [np.random.default_rng([7, number]) for number in range(60)]
    fires = [fire.auto for rng in rngs for fire in burn(rng, detector, draw_scene(rng)[1]).found]
    alarms = [alarm.auto for source in SOURCES[1:4] for alarm in false_alarms([7], detector, source, 10)]
    assert (len(fires) > 300, len(alarms) > 20) == (True, True)
    assert np.mean(fires) >= 0.95
    assert np.mean(alarms) <= 0.3
