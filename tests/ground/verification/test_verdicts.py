import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from emberwatch_ground.verification.bounds import Rate
from emberwatch_ground.verification.findings import (
    FRAME_PIXELS,
    FalseAlarmLimit,
    Finding,
    deciding_grade,
    found_enough,
    none_allowed,
)

DEFAULT_MISSION = FalseAlarmLimit(2400, 52, 0.95)
rates = st.integers(1, 3000).flatmap(lambda n: st.builds(Rate, st.integers(0, n), st.just(n), st.just(0.95)))


@pytest.mark.verifies("VER-1")
@given(rates)
def test_bounds_are_those_of_the_exact_binomial_test(rate):
    def interval(side):
        return stats.binomtest(rate.failures, rate.trials, alternative=side).proportion_ci(0.95)

    assert rate.upper == pytest.approx(interval("less").high, abs=1e-9)
    assert rate.lower == pytest.approx(interval("greater").low, abs=1e-9)


@pytest.mark.verifies("VER-1")
@given(rates, st.floats(0.001, 0.5))
def test_the_evidence_asked_for_is_just_enough(rate, limit):
    more = rate.more_trials(limit)
    assert Rate(rate.failures, rate.trials + more, 0.95).verdict(limit) == "pass"
    assert more == 0 or Rate(rate.failures, rate.trials + more - 1, 0.95).verdict(limit) != "pass"


@pytest.mark.verifies("VER-1")
@pytest.mark.parametrize(
    ("missed", "fires", "verdict", "needs"),
    [
        (0, 0, "insufficient", "59 more"),
        (0, 58, "insufficient", "1 more"),
        (0, 59, "pass", ""),
        (1, 59, "insufficient", "34 more"),
        (1, 93, "pass", ""),
        (9, 100, "insufficient", "211 more"),
        (10, 100, "fail", ""),
    ],
)
def test_95_percent_is_shown_by_59_fires_and_refuted_by_10_misses_in_100(missed, fires, verdict, needs):
    finding = found_enough(missed, fires, 0.95, 0.95)
    assert finding.verdict == verdict
    assert finding.needs.split(" fires")[0] == needs


@pytest.mark.verifies("VER-1")
@pytest.mark.parametrize(
    ("violations", "fires", "verdict"), [(0, 298, "insufficient"), (0, 299, "pass"), (1, 10**6, "fail")]
)
def test_one_overshoot_fails_and_299_fires_with_none_pass(violations, fires, verdict):
    assert none_allowed(violations, fires, 299, "", "").verdict == verdict


@pytest.mark.verifies("VER-1")
def test_137_clean_frames_support_the_default_mission():
    assert DEFAULT_MISSION.on_frames(0, 136).needs.startswith("1 more")
    assert DEFAULT_MISSION.on_frames(0, 137).verdict == "pass"
    assert DEFAULT_MISSION.on_frames(0, 137).counts["frames_per_month_supported"] == 2404
    assert DEFAULT_MISSION.on_frames(0, 0).verdict == "insufficient"


@pytest.mark.verifies("VER-1")
def test_crops_count_by_their_area():
    crops = DEFAULT_MISSION.on_area(0, 0, 1000 * 256 * 256)
    assert (crops.verdict, crops.needs.split()[0]) == ("insufficient", "117")
    assert DEFAULT_MISSION.on_area(0, 0, 137 * FRAME_PIXELS).verdict == "pass"
    assert DEFAULT_MISSION.on_area(1, 1, FRAME_PIXELS).verdict == "fail"
    assert DEFAULT_MISSION.on_area(1, 15, 300 * FRAME_PIXELS).verdict == "pass"


@pytest.mark.verifies("VER-2")
@pytest.mark.parametrize(
    ("real", "injected", "simulated", "grade"),
    [
        ("pass", "pass", "fail", "simulated"),
        ("fail", "pass", "fail", "real"),
        ("pass", "pass", "pass", "real"),
        ("insufficient", "pass", "pass", "injected"),
        ("insufficient", "insufficient", "pass", "simulated"),
    ],
)
def test_any_failing_grade_decides_or_else_the_strongest_with_enough(real, injected, simulated, grade):
    verdicts = {"simulated": simulated, "real": real, "injected": injected}
    assert deciding_grade({name: Finding(verdict, "") for name, verdict in verdicts.items()}) == grade
