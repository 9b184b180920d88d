"""Real imagery as it is: its fires, its false alarms, and where the algorithms disagree."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from emberwatch_flightsw.arrays import Mask

from ..corpus import Crop, Split
from ..truth import Footprint, count_groups, groups_of
from .contest import NAMES, Contest, Disagreement
from .pixels import PixelTally

_MOST_PICTURES = 400


@dataclass
class Background:
    """The fire-free frames of one scene."""

    split: Split
    frames: list[str] = field(default_factory=list)
    pixels: int = 0
    false_alarms: dict[str, int] = field(default_factory=lambda: dict.fromkeys(NAMES, 0))


@dataclass
class RealResults:
    fires: list[list[bool]] = field(default_factory=list)
    """For each labelled fire, whether each of `NAMES` found it."""
    backgrounds: dict[str, Background] = field(default_factory=dict)
    pixels: PixelTally = field(default_factory=PixelTally)
    disagreements: int = 0
    pictured: list[Disagreement] = field(default_factory=list)

    def add_burning(self, crop: Crop, contest: Contest, fires: list[Footprint], masked: bool) -> None:
        """Boxes are not `masked`: they do not tell which pixels burn."""
        burning = np.zeros(crop.frame.shape, np.bool_)
        for fire in fires:
            burning[fire] = True
            self.fires.append([bool(mask[fire].any()) for mask in contest.masks.values()])
        if masked:
            self.pixels.add(contest.masks, burning, ~crop.unsure)
        for place, flagged_by in _disputed(contest, ~crop.unsure):
            self._picture(contest, place, "Fire" if burning[place].any() else "Not labelled", flagged_by)

    def add_fire_free(self, crop: Crop, contest: Contest, masked: bool) -> None:
        counted = ~crop.unsure
        background = self.backgrounds.setdefault(crop.entry.scene, Background(crop.entry.split))
        background.frames.append(crop.name)
        background.pixels += int((counted & crop.frame.bands.all(axis=0)).sum())
        for name, mask in contest.masks.items():
            background.false_alarms[name] += count_groups(mask & counted)
        if masked:
            self.pixels.add(contest.masks, np.zeros_like(counted), counted)
        for place, flagged_by in _disputed(contest, counted):
            self._picture(contest, place, "No fire", flagged_by)

    def _picture(self, contest: Contest, place: Footprint, truth: str, flagged_by: list[str]) -> None:
        self.disagreements += 1
        if len(self.pictured) < _MOST_PICTURES:
            row, column = (int(along[len(along) // 2]) for along in place)
            self.pictured.append(contest.disagreement(row, column, truth, flagged_by))


def _disputed(contest: Contest, counted: Mask) -> Iterator[tuple[Footprint, list[str]]]:
    """Each group of flagged pixels that some algorithm has no part in, with those that have."""
    rows, columns, groups = groups_of(np.logical_or.reduce(list(contest.masks.values())) & counted)
    for group in np.unique(groups):
        place = rows[groups == group], columns[groups == group]
        flagged_by = [name for name, mask in contest.masks.items() if mask[place].any()]
        if len(flagged_by) < len(NAMES):
            yield place, flagged_by
