from dataclasses import astuple

import numpy as np
import pytest
from scipy import special

from emberwatch_datasets.evaluation.estimates import Estimate, Share, half_areas, poisson_rate

RUNGS_M2 = np.geomspace(1, 64, 13)


@pytest.mark.verifies("DATA-14")
def test_the_area_found_half_the_time_is_recovered_from_known_curves():
    rungs, ranks = np.divmod(np.arange(400 * len(RUNGS_M2)), 400)
    chances = special.expit(3 * np.log(RUNGS_M2[rungs, None] / [2.5, 9.5, 0.01, 1000]))
    small, large, always, never = map(
        Estimate.resampled, half_areas(RUNGS_M2, rungs, ranks[:, None] + 0.5 < 400 * chances).T
    )
    for estimate, true_m2 in ((small, 2.5), (large, 9.5)):
        assert estimate.value == pytest.approx(true_m2, rel=0.01)
        assert 0.93 < estimate.low / true_m2 < 0.98 < 1.02 < estimate.high / true_m2 < 1.07
    assert astuple(always) == (1, 1, 1)
    assert astuple(never) == (None, None, None)


@pytest.mark.verifies("DATA-15")
def test_intervals_are_those_of_the_tables():
    assert astuple(poisson_rate(0)) == pytest.approx((0, 0, 3.689), abs=1e-3)
    assert astuple(poisson_rate(6, 2)) == pytest.approx((3, 2.202 / 2, 13.059 / 2), abs=1e-3)
    assert astuple(Share.found(np.arange(10) < 8)) == pytest.approx((0.8, 0.4439, 0.9748, 8, 10), abs=1e-4)
