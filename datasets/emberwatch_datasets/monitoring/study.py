"""The monitor's part of `emberwatch evaluate`: the measurements, and the checks on them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from emberwatch_flightsw import Detector
from emberwatch_flightsw.monitor.health import HEALTH_KEY, health_network
from emberwatch_flightsw.monitor.uncertainty import DEVIATIONS as FLOWN_DEVIATIONS

from ..corpus import Crop
from ..effort import Stage
from ..evaluation.checks import Check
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
    def checks(self) -> list[Check]:
        """A check with too few cases has no evidence."""
        checks = []
        for grade in ("simulated", "injected"):
            fires, target = self.routing.fires[grade], f"{grade} in-scope fires that are found stay auto"
            checks.append(_at_least(LEAST_AUTO, target, fires.auto, fires.count, _LEAST_FIRES))
        count, auto = (
            sum(getattr(one, key) for one in self.routing.false_alarms.values()) for key in ("count", "auto")
        )
        target = "simulated false alarms go to review"
        checks.append(_at_least(LEAST_REVIEWED, target, count - auto, count, _LEAST_ALARMS))
        forecasts = [one for one in self.routing.forecasts.values() if one.fires >= _LEAST_FIRES]
        worst = max((abs(one.expected - one.found) / one.fires for one in forecasts), default=0)
        target = f"Detection rates are within {FORECAST_TOLERANCE:.0%} of those expected"
        checks.append(
            Check(target, f"{worst:.1%} at worst", worst <= FORECAST_TOLERANCE if forecasts else None)
        )
        record = self.health[self.flown]
        for kind, caught in record.faults.items():
            target = f"imager faults are caught in {WITHIN_FRAMES} frames: {kind}"
            checks.append(_at_least(LEAST_CAUGHT, target, caught.in_time, caught.runs, _LEAST_RUNS))
        frames, events = (
            sum(getattr(record.healthy[name], key) for name in (ORBIT, JUMBLED))
            for key in ("frames", "events")
        )
        target = f"At most one imager event in {1 / MOST_EVENTS_PER_FRAME:,.0f} simulated healthy frames"
        met = events <= MOST_EVENTS_PER_FRAME * frames if frames >= _LEAST_FRAMES else None
        return [*checks, Check(target, f"{events} in {frames:,}", met)]

    def summary(self) -> dict[str, object]:
        """The value of `monitor` in report.json, which the template monitor.html shows."""
        setting = {"deviations": DEVIATIONS, "flown_deviations": FLOWN_DEVIATIONS, "mild_severity": MILD}
        return asdict(self) | setting | {"within_frames": WITHIN_FRAMES}


def _at_least(share: float, target: str, count: int, total: int, least_total: int) -> Check:
    met = count >= share * total if total >= least_total else None
    return Check(f"At least {share:.0%} of {target}", f"{count:,} of {total:,}", met)


def study_monitor(
    detector: Detector, crops: Sequence[Crop], seed: int, effort: float, stage: Stage
) -> MonitorStudy:
    """`crops` must be scenes that the model never saw. An `effort` of 1 gives every check enough cases."""
    return MonitorStudy(
        study_routing(detector, crops, [_ROUTING_STREAM, seed], effort, stage),
        study_health(detector, crops, [_HEALTH_STREAM, seed], effort, stage),
        health_network(detector.network).facts[HEALTH_KEY],
    )
