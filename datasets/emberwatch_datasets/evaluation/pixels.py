"""Precision, recall and F of masks, pixel by pixel."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from emberwatch_flightsw.arrays import Mask


@dataclass
class PixelTally:
    burning: int = 0
    flagged: Counter[str] = field(default_factory=Counter)
    rightly_flagged: Counter[str] = field(default_factory=Counter)

    def add(self, masks: Mapping[str, Mask], burning: Mask, counted: Mask) -> None:
        self.burning += int(np.count_nonzero(burning & counted))
        for name, mask in masks.items():
            self.flagged[name] += int(np.count_nonzero(mask & counted))
            self.rightly_flagged[name] += int(np.count_nonzero(mask & counted & burning))

    def scores(self) -> dict[str, dict[str, float | None]]:
        """By algorithm, and empty if nothing burns. One that flags nothing has no precision."""
        return {
            name: {
                "precision": right / self.flagged[name] if self.flagged[name] else None,
                "recall": right / self.burning,
                "f": 2 * right / (self.flagged[name] + self.burning),
            }
            for name, right in self.rightly_flagged.items()
            if self.burning
        }
