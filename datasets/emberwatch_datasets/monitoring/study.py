"""The monitor's part of `emberwatch evaluate`: the measurements, and the checks on them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from emberwatch_flightsw import Detector
from emberwatch_flightsw.monitor.health import HEALTH_KEY, health_network
from emberwatch_flightsw.monitor.uncertainty import DEVIATIONS as FLOWN_DEVIATIONS

from ..corpus import Crop
from ..effort import Stage
from .health_study import JUMBLED, MILD, ORBIT, Record, study_health
from .routing_study import DEVIATIONS, RoutingStudy, study_routing
from .runs import WITHIN_FRAMES

LEAST_AUTO, LEAST_REVIEWED = 0.95, 0.8
"""FSW-34"""
LEAST_CAUGHT, MOST_EVENTS_PER_FRAME = 0.95, 1e-3
"""FSW-35"""
FORECAST_TOLERANCE = 0.02
# With fewer cases than these, a check has no evidence.
_LEAST_FIRES, _LEAST_ALARMS, _LEAST_RUNS, _LEAST_FRAMES = 300, 200, 60, 3000
_ROUTING_STREAM, _HEALTH_STREAM = 32, 33  # apart from those that fit the monitor, whatever the seeds


@dataclass(frozen=True)
class MonitorStudy:
    routing: RoutingStudy
    health: dict[str, Record]
    flown: str
    """The name of the health model that flies."""

    @property
    def checks(self) -> dict[str, bool | None]:
        """None where there are too few cases to check by."""
        checks: dict[str, bool | None] = {}
        for grade in ("simulated", "injected"):
            fires = self.routing.fires[grade]
            checks[f"At least {LEAST_AUTO:.0%} of {grade} in-scope fires that are found stay auto"] = (
                fires.auto >= LEAST_AUTO * fires.count if fires.count >= _LEAST_FIRES else None
            )
        count, auto = (
            sum(getattr(one, key) for one in self.routing.false_alarms.values()) for key in ("count", "auto")
        )
        checks[f"At least {LEAST_REVIEWED:.0%} of simulated false alarms go to review"] = (
            count - auto >= LEAST_REVIEWED * count if count >= _LEAST_ALARMS else None
        )
        forecasts = [one for one in self.routing.forecasts.values() if one.fires >= _LEAST_FIRES]
        errors = [abs(one.expected - one.found) / one.fires for one in forecasts]
        checks[f"Detection rates are within {FORECAST_TOLERANCE:.0%} of those expected"] = (
            max(errors) <= FORECAST_TOLERANCE if errors else None
        )
        record = self.health[self.flown]
        for kind, caught in record.faults.items():
            checks[f"{LEAST_CAUGHT:.0%} of imager faults are caught in {WITHIN_FRAMES} frames: {kind}"] = (
                caught.in_time >= LEAST_CAUGHT * caught.runs if caught.runs >= _LEAST_RUNS else None
            )
        frames, events = (
            sum(getattr(record.healthy[name], key) for name in (ORBIT, JUMBLED))
            for key in ("frames", "events")
        )
        checks[f"At most one imager event in {1 / MOST_EVENTS_PER_FRAME:,.0f} simulated healthy frames"] = (
            events <= MOST_EVENTS_PER_FRAME * frames if frames >= _LEAST_FRAMES else None
        )
        return checks

    def summary(self) -> dict[str, object]:
        """The value of `monitor` in report.json, which the template monitor.html shows."""
        setting = {"deviations": DEVIATIONS, "flown_deviations": FLOWN_DEVIATIONS, "mild_severity": MILD}
        return asdict(self) | setting | {"within_frames": WITHIN_FRAMES}


def study_monitor(
    detector: Detector, crops: Sequence[Crop], seed: int, effort: float, stage: Stage
) -> MonitorStudy:
    """`crops` must be scenes that the model never saw. An `effort` of 1 gives every check enough cases."""
    return MonitorStudy(
        study_routing(detector, crops, [_ROUTING_STREAM, seed], effort, stage),
        study_health(detector, crops, [_HEALTH_STREAM, seed], effort, stage),
        health_network(detector.network).facts[HEALTH_KEY],
    )
