import shutil
from dataclasses import replace

import pytest

from emberwatch_requirements import SHIPPED, item_files

from . import campaigns
from .campaigns import SMALL, TINY, campaign_of, failing, report_of, verdicts_of


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return report_of(campaign_of(), tmp_path_factory.mktemp("sound"))


@pytest.mark.verifies("VER-5")
def test_the_flight_detector_fails_nothing(sound):
    assert not failing(sound)
    assert [verdicts_of(sound)[name] for name in ("MLSR1", "MLSR2", "MLSR4")] == [
        "pass",
        "pass",
        "insufficient",
    ]


@pytest.mark.verifies("VER-5")
@pytest.mark.parametrize(
    ("fault", "sizes", "requirements"),
    [
        (campaigns.overshoots, TINY, {"MLSR1", "REQ-SAFE-ER-1"}),
        (campaigns.drops_one_in_ten, SMALL, {"MLSR2", "REQ-SAFE-ER-3"}),
        (campaigns.fires_on_empty_frames, TINY, {"MLSR3", "REQ-SAFE-ER-4"}),
    ],
)
def test_a_fault_fails_its_own_requirement(fault, sizes, requirements, tmp_path):
    assert failing(report_of(campaign_of(sizes, fault), tmp_path)) == {"MLSR4", *requirements}
    assert "data:image/png" in (tmp_path / "report.html").read_text()


@pytest.mark.verifies("VER-3")
def test_alerts_in_the_wrong_place_fail_er_1_though_the_mask_is_right(tmp_path):
    campaign = replace(campaign_of(TINY), make_detector=campaigns.SwapsLatitudeAndLongitude)
    assert failing(report_of(campaign, tmp_path)) == {"REQ-SAFE-ER-1"}


@pytest.mark.verifies("VER-5")
def test_blindness_in_heavy_winter_cloud_fails_mlsr4_and_is_named(tmp_path):
    report = report_of(campaign_of(fault=campaigns.is_blind_in_heavy_winter_cloud), tmp_path)
    assert failing(report) == {"MLSR4"}
    named = "MLSR2 at clouds high × season winter"
    assert named in report["requirements"]["MLSR4"]["summary"]
    assert named in (tmp_path / "report.html").read_text()


@pytest.mark.verifies("VER-4")
def test_blindness_at_night_is_reported_and_not_judged(sound, tmp_path):
    report = report_of(campaign_of(fault=campaigns.is_blind_out_of_scope), tmp_path)
    (night,) = (value for value in report["values"] if value["factors"] == {"time": "night"})
    assert (night["missed"], night["verdict"]) == (night["fires"], None)
    assert night["fires"] == 6 * SMALL.fires
    assert report["requirements"] == sound["requirements"]


@pytest.mark.verifies("VER-6")
@pytest.mark.parametrize(
    ("name", "line", "edited", "verdict"),
    [
        ("MLSR1", "overshoot_px: 6", "overshoot_px: 1", "fail"),
        ("MLSR2", "found_share: 95%", "found_share: 99.9%", "insufficient"),
        ("MLSR3", "false_frames_per_month: 52", "false_frames_per_month: 1000", "pass"),
        ("REQ-SAFE-ER-1", "position_m: 200", "position_m: 20", "fail"),
        ("REQ-SAFE-ER-3", "identified_share: 95%", "identified_share: 99.9%", "insufficient"),
        ("FRAME-1", "frame_budget_s: 5", "frame_budget_s: 0.00001", "fail"),
    ],
)
def test_editing_a_limit_changes_its_verdict(sound, name, line, edited, verdict, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "requirements")
    file = item_files(folder)[name]
    file.write_text(file.read_text().replace(line, edited))
    report = report_of(campaign_of(TINY, requirements=folder), tmp_path)
    before = "insufficient" if name == "MLSR3" else "pass"
    assert (verdicts_of(sound)[name], verdicts_of(report)[name]) == (before, verdict)
    assert report["hashes"]["requirements"] != sound["hashes"]["requirements"]


@pytest.mark.verifies("VER-6")
def test_the_profile_gives_the_frames_a_month(tmp_path):
    (tmp_path / "mission.toml").write_text('name = "<b>Few</b>"\nframes_per_month = 200\n')
    report = report_of(campaign_of(TINY, profile=tmp_path / "mission.toml"), tmp_path)
    assert verdicts_of(report)["MLSR3"] == "pass"
    assert "&lt;b&gt;Few" in (tmp_path / "report.html").read_text()
