import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import ndimage

from emberwatch_datasets.corpus import read_corpus
from emberwatch_datasets.evaluation import evaluate


@pytest.mark.verifies("FSW-27")
def test_the_shipped_model_meets_every_check_on_the_real_test_scenes(corpus, detector):
    """It takes 10,000 fires to measure a share near 99% to a tenth of a point."""
    evaluation = evaluate(detector, read_corpus(corpus, "test"), seed=0, rounds=30)
    assert evaluation.injected > 10_000
    assert set(evaluation.checks.values()) == {True}, evaluation


@pytest.mark.verifies("FSW-27")
def test_the_real_zeroed_cores_of_corumba_are_fire(corpus, detector):
    (crop,) = (crop for crop in read_corpus(corpus, "test") if crop.name == "corumba-2019-08-25")
    zeros = (crop.frame.counts[-2:] == 0).any(axis=0)
    assert zeros.sum() > 50
    assert detector.detect(crop.frame).mask[zeros].all()


def speck(mask):
    return mask | (np.arange(mask.size).reshape(mask.shape) == mask.size - 1)


@pytest.mark.verifies("DATA-8")
@pytest.mark.parametrize(
    ("spoil_mask", "north_deg", "failing"),
    [
        (lambda mask: mask, 0, []),
        (lambda mask: mask & (np.indices(mask.shape)[0] < 120), 0, ["At least 99%"]),
        (lambda mask: mask & (np.indices(mask.shape)[0] > 30), 0, ["At least 99%", "Every boxed"]),
        (
            lambda mask: ndimage.maximum_filter(mask & (np.indices(mask.shape)[0] > 9), 13),
            0,
            ["No mask pixel"],
        ),
        (lambda mask: mask, 0.005, ["Every alert"]),
        (speck, 0, ["No more false"]),
    ],
)
def test_each_check_fails_for_a_detector_with_that_fault(
    small_corpus, detector, spoil_mask, north_deg, failing
):
    def detect(frame):
        detection = detector.detect(frame)
        alerts = [replace(alert, latitude=alert.latitude + north_deg) for alert in detection.alerts]
        return SimpleNamespace(mask=spoil_mask(detection.mask), alerts=alerts)

    checks = evaluate(
        SimpleNamespace(detect=detect), read_corpus(small_corpus, "test"), seed=1, rounds=6
    ).checks
    failed = [check for check, met in checks.items() if not met]
    assert len(failed) == len(failing), failed
    assert all(map(str.startswith, failed, failing))


@pytest.mark.verifies("DATA-8")
def test_evaluate_writes_its_report_and_keeps_names_as_text(emberwatch, small_corpus, tmp_path):
    index = small_corpus / "index.json"
    (small_corpus / "test.tif").rename(small_corpus / "a&b.tif")
    index.write_text(index.read_text().replace("test.tif", "a&b.tif"), "utf-8-sig")
    assert (
        emberwatch(
            "evaluate", "--corpus", small_corpus, "--out", tmp_path, "--rounds", 2, "--monitor-effort", 0
        ).exit_code
        == 0
    )
    assert json.loads((tmp_path / "report.json").read_text())["tallies"]["Emberwatch"]["false_alarms"] == {
        "a&b": 0
    }
    assert "a&amp;b" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.verifies("DATA-9")
@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ("[{", "Invalid JSON"),
        ('[{"file": "test.tif", "split": "dev"}]', "entry 1: split"),
        ('[{"file": "test.tif", "split": "test", "fires": [[9, 3, 0, 5]]}]', "start before its end"),
        ('[{"file": "test.tif", "split": "test", "unsure": [[900, 905, 0, 5]]}]', "outside the frame"),
        (
            json.dumps([{"file": split, "split": split, "product": "P"} for split in ("test", "train")]),
            "both splits",
        ),
        ("[]", "no test frame"),
    ],
)
def test_a_wrong_index_is_refused_with_the_cause(emberwatch, small_corpus, tmp_path, index, cause):
    (small_corpus / "index.json").write_text(index)
    result = emberwatch("evaluate", "--corpus", small_corpus, "--out", tmp_path)
    assert result.exit_code == 2
    assert cause in result.stderr
