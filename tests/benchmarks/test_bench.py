import html
import json

import numpy as np
import pytest

from emberwatch_benchmarks import suite
from emberwatch_benchmarks.rows import Row
from emberwatch_benchmarks.unet import Tuning, UNetLight, unet_light
from emberwatch_datasets.simulation.scenes import all_candidates
from emberwatch_flightsw.detection.screen import screen

from ..imagery import frame_of, ground

pytestmark = pytest.mark.verifies("DATA-13")


def test_the_peer_has_the_published_size_and_covers_the_whole_frame():
    assert unet_light()[1] == 2_161_649
    assert UNetLight(Tuning(1, 3)).segment(frame_of(ground((300, 260)))).shape == (300, 260)


def test_every_pixel_of_the_worst_frame_passes_the_screen():
    counts = np.random.default_rng(0).integers(65536, size=(7, 50, 60)).astype(np.uint16)
    assert len(screen(all_candidates(frame_of(counts)).bands)) == 50 * 60


@pytest.mark.parametrize(
    ("value", "sense", "target", "met"),
    [
        (5, "faster", 200, True),
        (5.1, "faster", 200, False),
        (2000, "at most", 2, True),
        (2001, "at most", 2, False),
    ],
)
def test_a_row_can_miss_its_target(value, sense, target, met):
    assert Row("case", value, "peer", 1000, "ms", sense, target).met is met


def test_bench_reports_every_row_and_its_exit_status_follows_them(emberwatch, tmp_path, monkeypatch):
    """On small frames, where the ratios mean nothing."""
    monkeypatch.setattr(
        suite, "burning_frames", lambda count, corpus: [frame_of(ground(fires=[(9, 9)]))] * count
    )
    monkeypatch.setattr(suite, "SCENE_SHAPE", (300, 400))
    result = emberwatch("bench", "--quick", "--out", tmp_path)
    rows = json.loads((tmp_path / "report.json").read_text())["rows"]
    assert len(rows) >= suite.ROWS - 1  # peak memory is known only on Linux
    assert all(
        row["value"] > 0 and row["name"] in html.unescape((tmp_path / "report.html").read_text("utf-8"))
        for row in rows
    )
    assert result.exit_code == (not all(row["met"] for row in rows))
