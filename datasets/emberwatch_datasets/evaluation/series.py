"""The series of fires that are put into real ground."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.sensor import SWIR2

from ..simulation.fires import ANY_FLAME_K, Blaze
from ..simulation.radiometry import emission_per_m2

TARGET_K = 950.0
_RUNGS_M2 = np.geomspace(0.5, 64, 15)  # at `TARGET_K`
_FOOTPRINT_PER_FLAME = 4


@dataclass(frozen=True)
class Series:
    flame_k: float | None = None
    """With one, a ladder: spots of bare flame, each on one of `rungs_m2`. With none, fires of every kind."""
    unfamiliar: bool = False
    """Whether the fire model is the one that training never sees."""

    @property
    def rungs_m2(self) -> Floats:
        """At every temperature, a rung adds the same to band 7."""
        at_target, own = (emission_per_m2(kelvin)[SWIR2] for kelvin in (TARGET_K, self.flame_k or TARGET_K))
        rungs: Floats = _RUNGS_M2 * (at_target / own)
        return rungs

    def draw(self, rng: Generator) -> Blaze:
        if self.flame_k is None:  # 100 m² to 3 ha, from under the Schroeder conditions to far over
            return Blaze.draw(rng, flame_k=ANY_FLAME_K, strength=(0.1, 12))
        flame_m2 = float(rng.choice(self.rungs_m2))
        return Blaze("spot", _FOOTPRINT_PER_FLAME * flame_m2, flame_m2, self.flame_k)

    def rounds(self, most: int) -> int:
        """A ladder that no target rests on gets fewer."""
        return most if self.flame_k in (None, TARGET_K) else -(-most // 4)


SERIES = (
    Series(),
    *(Series(flame_k) for flame_k in (600.0, 750.0, TARGET_K, 1200.0)),
    Series(unfamiliar=True),
    Series(TARGET_K, unfamiliar=True),
)
