"""Numbers that other packages keep a copy of."""

import pytest

from emberwatch_datasets import evaluation
from emberwatch_datasets.simulation.table import Clouds, Land, Season, Time
from emberwatch_flightsw.detection.doubts import LOWEST_SUN_DEG
from emberwatch_flightsw.timing import FRAME_BUDGET_S


@pytest.mark.verifies("FSW-25")
def test_flight_s_budget_and_lowest_sun_are_those_of_the_requirements(shipped):
    assert shipped.limits.frame_budget_s == FRAME_BUDGET_S
    assert shipped.limits.lowest_sun_deg == LOWEST_SUN_DEG


@pytest.mark.verifies("DATA-8")
def test_evaluate_s_limits_are_those_of_the_requirements(shipped):
    assert shipped.limits.overshoot_px == evaluation.OVERSHOOT_PX
    assert shipped.limits.position_m == evaluation.POSITION_M


@pytest.mark.verifies("DATA-3")
@pytest.mark.parametrize("values", [Land, Clouds, Time, Season])
def test_the_simulator_has_every_value_of_table_1_and_no_other(shipped, values):
    assert {row.value for row in shipped.table if row.factor == values.__name__.lower()} == set(values)
