"""Passes as telemetry, healthy and with each kind of fault, and what a health model makes of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from numpy.random import Generator

from emberwatch_flightsw import Frame
from emberwatch_flightsw.arrays import Scores
from emberwatch_flightsw.monitor.health import Health, HealthModel
from emberwatch_flightsw.monitor.reliability import Anomaly

from .faults import draw_fault

WITHIN_FRAMES = 10
"""FSW-35: a fault is to be caught in so many frames."""

Telemetry = list[Scores | None]


Measure = Callable[[Frame], Scores | None]


@dataclass(frozen=True, eq=False)
class Run:
    """A fault that strikes in the middle of a pass."""

    bands: tuple[int, ...]
    before: Telemetry
    after: Telemetry

    @classmethod
    def of(
        cls,
        rng: Generator,
        kind: str,
        before: Telemetry,
        frames: Sequence[Frame],
        measure: Measure,
        severity: float = 1.0,
    ) -> "Run":
        """`before` is the pass so far, and `frames` are the healthy ones that the fault then strikes."""
        fault = draw_fault(rng, kind, frames[0].shape, severity)
        return cls(
            fault.bands, before, [measure(fault.strike(frame, age)) for age, frame in enumerate(frames, 1)]
        )

    def decimated(self, every: int) -> "Run":
        """With one frame's telemetry kept in `every`, the last frame before the fault among them."""
        return Run(self.bands, self.before[::-every][::-1], self.after[every - 1 :: every])

    def event(self, model: HealthModel) -> tuple[int, Anomaly] | None:
        """The first new event after the fault struck, and how many samples of telemetry that took."""
        raised = events(model, self.before + self.after)
        return next(
            ((at + 1 - len(self.before), event) for at, event in raised if at >= len(self.before)), None
        )


def events(model: HealthModel, telemetry: Iterable[Scores | None]) -> list[tuple[int, Anomaly]]:
    health, raised = Health(), []
    for at, frame in enumerate(telemetry):
        health = health.after(frame, model)
        if health.anomaly and health.anomaly.new:
            raised.append((at, health.anomaly))
    return raised
