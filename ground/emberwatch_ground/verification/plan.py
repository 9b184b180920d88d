"""Which cases a sweep runs. All of it is fixed before any detector is seen."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import get_args

from emberwatch_datasets.labelled import Labelled
from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.table import Clouds, Land, Season, Time
from emberwatch_flightsw.sensor import FRAME_SHAPE
from emberwatch_requirements import Factor, FactorValue

FACTORS: tuple[Factor, ...] = get_args(Factor)
Table = tuple[FactorValue, ...]


@dataclass(frozen=True)
class Sizes:
    frames: int
    """For each combination of land, clouds, time and season. 0 takes one for each of clouds and season."""
    fires: int
    """In each frame, for each size and intensity."""
    out_of_scope_frames: int
    """For each such value of a scene's factors."""
    out_of_scope_fires: int
    injected_rounds: int
    """Shared among the real frames."""
    real_frames: int | None = None
    """The most that are read, if there is a most."""
    shape: tuple[int, int] = FRAME_SHAPE


# 6 × 10 gives a cell the 59 fires that can show 95%. A land type gets 360 frames, of which 3 may be false.
FULL = Sizes(frames=6, fires=10, out_of_scope_frames=10, out_of_scope_fires=1, injected_rounds=80)
QUICK = Sizes(0, fires=10, out_of_scope_frames=1, out_of_scope_fires=1, injected_rounds=8, real_frames=24)


@dataclass(frozen=True)
class Simulated:
    """A synthetic frame, judged first with no fire and then with fires of each size and intensity."""

    number: int
    conditions: Conditions

    @property
    def name(self) -> str:
        return f"simulated-{self.number}"


@dataclass(frozen=True)
class Real:
    """A real frame, judged as it is and then, if it is free of fire, with rounds of fires put in."""

    number: int
    frame: Labelled
    rounds: int

    @property
    def name(self) -> str:
        return f"real-{self.number}"


Case = Simulated | Real


def values_of(table: Table, factor: Factor, in_scope: bool = True) -> list[str]:
    return [row.value for row in table if row.factor == factor and row.in_scope == in_scope]


def out_of_scope(table: Table) -> set[tuple[str, str]]:
    """As factor and value."""
    return {(row.factor, row.value) for row in table if not row.in_scope}


def simulated_cases(table: Table, sizes: Sizes) -> list[Simulated]:
    factors: tuple[Factor, ...] = ("land", "clouds", "time", "season")
    lands, clouds, times, seasons = (values_of(table, factor) for factor in factors)
    few = [
        (lands[(c + s) % len(lands)], cloud, times[(c - s) % len(times)], season)
        for (c, cloud), (s, season) in product(enumerate(clouds), enumerate(seasons))
    ]
    scenes: list[tuple[str, ...]] = [*product(lands, clouds, times, seasons)]
    scenes = scenes * sizes.frames or [*few]
    for place, factor in enumerate(factors):
        for value in values_of(table, factor, in_scope=False):
            for turn in range(sizes.out_of_scope_frames):
                others = few[turn * 7 % len(few)]  # a step that goes through them all, with no factor stuck
                scenes.append((*others[:place], value, *others[place + 1 :]))
    return [
        Simulated(number, Conditions(Land(land), Clouds(cloud), Time(time), Season(season)))
        for number, (land, cloud, time, season) in enumerate(scenes, 1)
    ]


def real_cases(frames: list[Labelled], sizes: Sizes) -> list[Real]:
    """The rounds of injected fires are spread evenly over the frames that have no label of fire."""
    backgrounds = [at for at, frame in enumerate(frames) if not (frame.entry.fires or frame.mask)]
    turns = range(sizes.injected_rounds if backgrounds else 0)
    rounds = Counter(backgrounds[turn * len(backgrounds) // len(turns)] for turn in turns)
    return [Real(at + 1, frame, rounds[at]) for at, frame in enumerate(frames)]
