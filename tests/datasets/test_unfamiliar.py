import subprocess
import sys

import numpy as np
import pytest
from scipy import ndimage, stats

from emberwatch_datasets.simulation import fires, unfamiliar
from emberwatch_datasets.simulation.canvas import Canvas
from emberwatch_datasets.simulation.imager import Imager

from ..imagery import frame_of, ground

pytestmark = pytest.mark.verifies("DATA-18")


def canvas_of(rng):
    return Canvas.over(frame_of(ground()), Imager.draw(rng))


def middle_of(emission):
    start = emission.shape[-1] // 2 - 3
    return emission[:, start : start + 7, start : start + 7]


def test_it_gives_about_planck_s_light_in_another_colour_and_blur():
    rng, figures = np.random.default_rng(0), []
    for paint in (fires.paint_fire, unfamiliar.paint_fire):
        spots = [
            paint(rng, canvas_of(rng), (40, 40), fires.Blaze("spot", 25, 4, 950)).emission for _ in range(40)
        ]
        swir1, swir2 = np.mean([middle_of(spot) for spot in spots], axis=0)[-2:]
        assert swir2.sum() == pytest.approx(4 * 0.103, rel=0.15)
        figures.append((swir1.sum() / swir2.sum(), swir2[3, 5] / swir2.max()))
    (colour, skirt), (other_colour, other_skirt) = figures
    assert other_colour > 1.1 * colour
    assert other_skirt > 2 * abs(skirt)


@pytest.mark.parametrize("centre", [(48, 64), (0, 127)])
def test_its_light_lies_on_its_true_footprint(centre):
    rng = np.random.default_rng(1)
    for _ in range(10):
        canvas, burning = canvas_of(rng), np.zeros((96, 128), bool)
        before = canvas.light[-1].copy()
        fire = unfamiliar.paint_fire(rng, canvas, centre, fires.Blaze.draw(rng))
        burning[fire.rows, fire.columns] = True
        added = canvas.light[-1] - before
        assert fire.footprint_m2 == pytest.approx(fire.blaze.footprint_m2, abs=18)
        assert added[ndimage.maximum_filter(burning, 3)].sum() > 0.9 * added.sum() > 0


def test_its_noise_has_heavy_tails_and_stripes():
    rng = np.random.default_rng(0)
    canvas = canvas_of(rng)
    before = canvas.light.copy()
    unfamiliar.add_noise(rng, canvas)
    noise = canvas.light - before
    stripes = noise.mean(axis=1, keepdims=True)
    assert stripes.std() > 3 * noise.mean(axis=2).std()
    assert stats.kurtosis(noise - stripes, axis=None) > 2


def test_training_never_loads_it():
    script = "import sys, emberwatch_datasets.training.recipe; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert fires.__name__ in loaded
    assert unfamiliar.__name__ not in loaded
