from collections import Counter
from dataclasses import asdict, replace
from itertools import groupby, product

import numpy as np
import pytest

from emberwatch_datasets.published import schroeder
from emberwatch_datasets.simulation.canvas import Canvas
from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.fires import Blaze
from emberwatch_datasets.simulation.imager import Imager
from emberwatch_datasets.simulation.scenes import synthetic_canvas
from emberwatch_datasets.simulation.specimens import light_specimen
from emberwatch_datasets.simulation.table import Clouds, Land, Season, Time
from emberwatch_flightsw import EmberwatchError
from emberwatch_ground.verification.burning import burning_frames, light_fires
from emberwatch_ground.verification.cells import Breakdown
from emberwatch_ground.verification.evidence import Evidence, Tally
from emberwatch_ground.verification.factors import bin_of, check_simulated_ranges, measure_scene
from emberwatch_ground.verification.findings import FalseAlarmLimit
from emberwatch_ground.verification.plan import FULL, simulated_cases, values_of
from emberwatch_requirements import load_requirements

from ...imagery import frame_of, ground

pytestmark = pytest.mark.verifies("VER-4")
REQUIREMENTS = load_requirements()
TABLE = REQUIREMENTS.table
OVERCAST = Conditions(Land.URBAN, Clouds.HIGH, Time.EARLY_MORNING, Season.WINTER)


def canvas_of(conditions, rng):
    return synthetic_canvas(rng, conditions, Imager.draw(rng), (300, 400))


def flawless():
    """The evidence that the full plan would give for a detector with no fault."""
    return [
        Evidence(
            case=case.name,
            grade="simulated",
            scene=case.name,
            device="cpu",
            clear_pixels=1,
            factors=asdict(case.conditions),
            fires={
                size: {name: Tally(fires=FULL.fires, outlined=FULL.fires) for name in ("medium", "high")}
                for size in values_of(TABLE, "size")
            },
        )
        for case in simulated_cases(TABLE, FULL)
    ]


def mlsr4(evidence):
    return Breakdown(evidence, TABLE, REQUIREMENTS.limits, FalseAlarmLimit(2400, 52, 0.95)).finding()


def test_the_full_plan_is_enough_to_pass_every_cell_value_and_pair():
    finding = mlsr4(flawless())
    assert finding.verdict == "pass"
    assert (finding.counts["cells_complete"], finding.counts["slices_passing"]) == (1800, 22 + 198)
    run = {value for case in simulated_cases(TABLE, FULL) for value in asdict(case.conditions).values()}
    assert {"desert", "sea", "night"} <= run


@pytest.mark.parametrize(("missed", "verdict"), [(12, "pass"), (13, "fail")])
def test_one_cell_fails_by_its_corrected_bound(missed, verdict):
    """Of 60 fires, 13 misses or more have a chance of 0.000007, and 12 of 0.00004. 5% / 1800 is 0.000028."""
    evidence = flawless()
    evidence[0].fires["large"]["high"].missed = missed
    finding = mlsr4(evidence)
    assert finding.verdict == verdict
    assert ("size large, intensity high" in finding.summary) == (verdict == "fail")


def test_a_cell_short_of_fires_is_insufficient():
    evidence = flawless()
    evidence[0].fires["large"]["high"].fires -= 2
    assert mlsr4(evidence).needs == "1 more fires in 1 cell"


def test_false_frames_fail_the_land_that_has_them():
    evidence = flawless()
    for scene in [scene for scene in evidence if scene.factors["land"] == "urban"][::15]:
        scene.false_frames = 1
    assert mlsr4(evidence).verdict == "fail"
    assert "MLSR3 at land urban" in mlsr4(evidence).summary


@pytest.mark.verifies("VER-5")
def test_the_pair_of_factors_at_fault_is_named_first():
    evidence = flawless()
    for scene in evidence:
        if (scene.factors["clouds"], scene.factors["season"]) == ("high", "winter"):
            scene.fires["large"]["high"].missed = FULL.fires
    assert "The worst: MLSR2 at clouds high × season winter;" in mlsr4(evidence).summary


def test_frames_that_could_not_be_judged_do_not_show_quiet():
    evidence = flawless()
    for scene in evidence:
        scene.clear_pixels = int(scene.factors["land"] != "urban")
    assert mlsr4(evidence).needs == "for MLSR3 at land urban, 137 more fire-free frames, with no alert"


@pytest.mark.parametrize(
    ("value", "change"), [("early-morning", {"low": 5.0}), ("low-medium", {"high": 0.4})]
)
def test_a_range_that_the_simulator_does_not_sample_is_refused(value, change):
    table = tuple(row.model_copy(update=change) if row.value == value else row for row in TABLE)
    with pytest.raises(EmberwatchError, match=f"MLSR4.yml: table, .* {value}: "):
        check_simulated_ranges(table, 5)


def test_what_is_out_of_scope_changes_no_verdict():
    evidence = flawless()
    for scene in evidence:
        scene.fires["small"] = {"high": Tally(fires=9, missed=9)}
        if scene.factors["land"] == "desert":
            scene.false_frames, scene.fires["large"]["high"].overshot = 1, 1
    assert mlsr4(evidence).verdict == "pass"


@pytest.mark.parametrize(
    ("factor", "amount", "value"),
    [
        ("clouds", 0, "none"),
        ("clouds", 0.001, "low"),
        ("clouds", 0.25, "low-medium"),
        ("clouds", 0.8, None),
        ("clouds", 0.801, "high"),
        ("size", 899, "small"),
        ("size", 900, "small-medium"),
        ("size", 8100, "large"),
        ("time", 7, "early-morning"),
        ("time", 9, "early-morning"),
        ("time", 10.25, None),
    ],
)
def test_amounts_fall_in_table_1_s_bins(factor, amount, value):
    assert bin_of(TABLE, factor, amount) == value


@pytest.mark.parametrize(
    "claim", [{"clouds": Clouds.MEDIUM_HIGH}, {"time": Time.MIDDAY}, {"season": Season.AUTUMN}]
)
def test_a_scene_that_is_not_what_was_asked_for_is_refused(claim):
    canvas = canvas_of(OVERCAST, np.random.default_rng(0))
    assert 0.8 < measure_scene(canvas, OVERCAST, TABLE, 5)["cloud_share"] < 1
    with pytest.raises(EmberwatchError, match=next(iter(claim))):
        measure_scene(canvas, replace(OVERCAST, **claim), TABLE, 5)


@pytest.mark.parametrize(
    "conditions", [OVERCAST, Conditions(Land.GRASSLAND, Clouds.NONE, Time.MIDDAY, Season.SUMMER)]
)
def test_fires_have_the_size_and_intensity_that_they_are_counted_under(conditions):
    rng = np.random.default_rng(1)
    canvas = canvas_of(conditions, rng)
    quotas = dict.fromkeys(product(("small-medium", "large"), ("low", "medium", "high")), 5)
    background = canvas.record(rng)
    fires = light_fires(rng, canvas, canvas.clearness >= 0.5, quotas, TABLE, 10)
    assert Counter((fire.size, fire.intensity) for fire in fires) == quotas
    for frame, lit in burning_frames(background, fires):
        meets = schroeder(frame)
        for fire in lit:
            rows, columns = fire.specimen.footprint
            assert meets[rows, columns].any() == (fire.intensity != "low")
            assert (fire.specimen.fire.footprint_m2 >= 8100) == (fire.size == "large")
            assert canvas.clearness[rows, columns].max() >= 0.5


def test_a_fire_is_high_from_ten_times_the_flame_that_is_just_medium():
    canvas = Canvas.over(frame_of(ground((65, 65))), Imager.draw(np.random.default_rng(0)))
    areas = np.geomspace(1, 400, 80)
    intensities = [
        light_specimen(np.random.default_rng(0), canvas, (32, 32), Blaze("spot", 2000, area, 950), 10)[1]
        for area in areas
    ]
    assert [name for name, _ in groupby(intensities)] == ["low", "medium", "high"]
    assert areas[intensities.index("high")] / areas[intensities.index("medium")] == pytest.approx(10, rel=0.1)
